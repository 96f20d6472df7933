#include "store/formats/xml/xml_parser.h"

#include <expat.h>
#include <fmt/core.h>

#include <algorithm>

#include "store/formats/bytes/encoding.h"
#include "store/text/utf8.h"

namespace ternion::store {
namespace {

/// Expat joins the parts of a name with this, which no XML text can hold.
constexpr char name_separator = '\x1F';

XmlName split_name(std::string_view joined) {
  const size_t first = joined.find(name_separator);
  if (first == std::string_view::npos) return {.local = joined};
  const size_t second = joined.find(name_separator, first + 1);
  return {joined.substr(0, first), joined.substr(first + 1, second - first - 1),
          second == std::string_view::npos ? "" : joined.substr(second + 1)};
}

std::string cause_of(XML_Error code) {
  switch (code) {
    case XML_ERROR_NOT_STANDALONE:
      return "external DTDs and parameter entities are not read; remove this, or declare "
             "standalone=\"yes\"";
    case XML_ERROR_EXTERNAL_ENTITY_HANDLING: return "external entities are not read";
    case XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
      return "entities expand to more than 100 times the document's size";
    case XML_ERROR_NO_ELEMENTS: return "the XML ends before its root element does";
    default: return fmt::format("bad XML: {}", XML_ErrorString(code));
  }
}

}  // namespace

std::string XmlName::qualified() const {
  return prefix.empty() ? std::string(local) : fmt::format("{}:{}", prefix, local);
}

XmlParser::~XmlParser() { XML_ParserFree(parser_); }

void XmlParser::parse(Job& job, MemoryBudget& budget, std::string_view start) {
  constexpr size_t least_read = 256 << 10;
  Reservation memory(budget, "a long tag");
  std::string text;
  size_t unfinished = 0;
  size_t attributes = 0;  // At most, in the unfinished tag and the text. Each takes five bytes.
  for (size_t wanted = least_read;;) {
    job.check();
    const size_t taken = std::min(wanted, start.size());
    text += start.substr(0, taken);
    start.remove_prefix(taken);
    const bool last = taken + input_.append_to(text, wanted - taken, job) < wanted;
    attributes = std::min(attributes, unfinished / 5) + std::ranges::count(text, '=');
    // Expat and the handler keep the buffers that they have grown.
    constexpr size_t copies_of_text = 6;
    constexpr size_t bytes_of_attribute = 400;
    if (unfinished + text.size() > 4 * least_read) {
      memory.grow_to(copies_of_text * (unfinished + text.size()) + bytes_of_attribute * attributes);
    }
    if (last) return feed(text, true);
    // Expat hands on text as far as it has been given, which would cut a short run of it in two.
    const size_t markup = text.rfind('<');
    const bool holds_back = markup != std::string::npos && text.size() - markup < least_read;
    const size_t size = holds_back ? markup : text.size();
    feed(std::string_view(text).substr(0, size));
    // Expat goes over an unfinished tag again with each read, so the reads grow with the tag.
    unfinished = given_ - std::max<XML_Index>(XML_GetCurrentByteIndex(parser_), 0);
    if (unfinished > longest_xml_tag) {
      throw error_here(
          fmt::format("this tag is longer than the limit of {} MiB", longest_xml_tag >> 20),
          Fault::limit);
    }
    wanted = std::max(least_read, unfinished);
    text.erase(0, size);
  }
}

void XmlParser::feed(std::string_view text, bool last) {
  if (parser_ == nullptr) create();
  given_ += text.size();
  if (XML_Parse(parser_, text.data(), text.size(), last) == XML_STATUS_OK) return;
  if (exception_) std::rethrow_exception(exception_);
  const XML_Error code = XML_GetErrorCode(parser_);
  throw error_here(cause_of(code),
                   code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH ? Fault::limit : Fault::syntax);
}

TextPosition XmlParser::position() const {
  TextPosition since = own_position();
  since.lines -= own_when_set_.lines;
  if (since.lines == 0) since.characters -= own_when_set_.characters;
  TextPosition position = set_;
  position.advance(since);
  return position;
}

void XmlParser::set_position(TextPosition position) {
  set_ = position;
  own_when_set_ = own_position();
}

TextPosition XmlParser::own_position() const {
  return {XML_GetCurrentLineNumber(parser_) - 1, XML_GetCurrentColumnNumber(parser_)};
}

Error XmlParser::error_here(const std::string& cause, Fault fault) const {
  int offset = 0;
  int size = 0;
  const char* context = XML_GetInputContext(parser_, &offset, &size);
  Location location =
      context ? position().location(input_.name(), std::string_view(context, size), offset)
              : position().location(input_.name(), "", 0);
  if (find_invalid_utf8(location.excerpt) != std::string_view::npos) location.excerpt.clear();
  return {fault, cause, std::move(location)};
}

/// No exception may pass through expat's frames.
void XmlParser::guarded(void* self, auto action) {
  auto& parser = *static_cast<XmlParser*>(self);
  try {
    if (!parser.exception_) action(parser);
  } catch (...) {
    parser.exception_ = std::current_exception();
    XML_StopParser(parser.parser_, XML_FALSE);
  }
}

// Whether the input is converted is known only after its first read.
void XmlParser::create() {
  parser_ = XML_ParserCreateNS(input_.is_converted() ? "UTF-8" : nullptr, name_separator);
  if (parser_ == nullptr) throw std::bad_alloc();
  set_handlers();
}

void XmlParser::set_handlers() {
  XML_SetUserData(parser_, this);
  XML_SetReturnNSTriplet(parser_, 1);
  XML_SetStartElementHandler(parser_, [](void* self, const char* name, const char** attributes) {
    guarded(self, [&](XmlParser& parser) { parser.start_element(name, attributes); });
  });
  XML_SetEndElementHandler(parser_, [](void* self, const char* name) {
    guarded(self, [&](XmlParser& parser) {
      --parser.depth_;
      parser.handler_.on_end(split_name(name));
    });
  });
  XML_SetCharacterDataHandler(parser_, [](void* self, const char* text, int size) {
    guarded(self,
            [&](XmlParser& parser) { parser.handler_.on_text(std::string_view(text, size)); });
  });
  XML_SetStartNamespaceDeclHandler(parser_, [](void* self, const char* prefix, const char* iri) {
    guarded(self, [&](XmlParser& parser) {
      parser.handler_.on_namespace(prefix ? prefix : "", iri ? iri : "");
    });
  });
  XML_SetCommentHandler(parser_, [](void* self, const char* text) {
    guarded(self, [&](XmlParser& parser) { parser.handler_.on_comment(text); });
  });
  XML_SetProcessingInstructionHandler(
      parser_, [](void* self, const char* target, const char* data) {
        guarded(self, [&](XmlParser& parser) { parser.handler_.on_instruction(target, data); });
      });

  // Expat follows entities that refer to each other by recursion.
  XML_SetEntityDeclHandler(parser_, [](void* self, auto... /*declaration*/) {
    guarded(self, [](XmlParser& parser) {
      if (++parser.entities_ <= most_xml_entities) return;
      throw parser.error_here(fmt::format("more than {} entities are declared", most_xml_entities),
                              Fault::limit);
    });
  });
  // Without these two, expat drops the entities that it cannot expand and says nothing.
  XML_SetExternalEntityRefHandler(parser_,
                                  [](auto... /*entity*/) -> int { return XML_STATUS_ERROR; });
  XML_SetNotStandaloneHandler(parser_, [](void* /*self*/) -> int { return XML_STATUS_ERROR; });

  XML_SetUnknownEncodingHandler(
      parser_,
      [](void* /*data*/, const char* name, XML_Encoding* encoding) -> int {
        return fill_single_byte_table(name, encoding->map) ? XML_STATUS_OK : XML_STATUS_ERROR;
      },
      nullptr);
}

void XmlParser::start_element(const char* name, const char** attributes) {
  if (++depth_ > deepest_xml_nesting) {
    throw error_here(fmt::format("elements are nested more than {} deep", deepest_xml_nesting),
                     Fault::limit);
  }
  attributes_.clear();
  for (; *attributes; attributes += 2) {
    attributes_.push_back({split_name(attributes[0]), attributes[1]});
  }
  handler_.on_start(split_name(name), attributes_);
}

}  // namespace ternion::store
