#include "store/syntax/term_reader.h"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>

#include "store/control/spelling.h"
#include "store/rdf/iri.h"
#include "store/rdf/term_checks.h"
#include "store/rdf/vocabulary.h"

namespace ternion::syntax {
namespace {

/// Appends the character of the \u or \U escape that starts `text`. Returns the escape's length.
size_t append_code_point(std::string_view text, std::string& out) {
  const size_t length = text[1] == 'u' ? 6 : 10;
  const char* end = text.data() + std::min(length, text.size());
  uint32_t character = 0;
  if (text.size() < length || std::from_chars(text.data() + 2, end, character, 16).ptr != end) {
    throw Mistake(text.data(),
                  fmt::format("expected {} hexadecimal digits after \\{}", length - 2, text[1]));
  }
  if (U_IS_SURROGATE(character) || character > 0x10FFFF) {
    throw Mistake(text.data(), fmt::format("{} is not a Unicode character; one past \\uFFFF is "
                                           "written \\U and 8 digits",
                                           text.substr(0, length)));
  }
  std::array<char, U8_MAX_LENGTH> bytes{};
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, character);
  out.append(bytes.data(), size);
  return length;
}

/// The text without its escapes, in `buffer` if it had any.
std::string_view unescaped(std::string_view text, bool in_iri, std::string& buffer) {
  constexpr std::string_view escapes = "tbnrf\"'\\";
  constexpr std::string_view meanings = "\t\b\n\r\f\"'\\";
  size_t slash = text.find('\\');
  if (slash == std::string_view::npos) return text;
  for (buffer.clear(); slash != std::string_view::npos; slash = text.find('\\')) {
    buffer += text.substr(0, slash);
    text.remove_prefix(slash);
    const char code = text.size() > 1 ? text[1] : ' ';
    if (code == 'u' || code == 'U') {
      text.remove_prefix(append_code_point(text, buffer));
    } else if (const size_t at = escapes.find(code); at != std::string_view::npos && !in_iri) {
      buffer += meanings[at];
      text.remove_prefix(2);
    } else {
      throw Mistake(text.data(), in_iri ? R"(an IRI has no escapes but \u and \U)"
                                        : R"(unknown escape; a backslash itself is written \\)");
    }
  }
  return buffer += text;
}

std::string_view content_of(const Node& string, std::string& buffer) {
  const std::string_view text = string.text;
  const size_t quotes = text.size() >= 6 && text[1] == text[0] ? 3 : 1;
  return unescaped(text.substr(quotes, text.size() - 2 * quotes), false, buffer);
}

}  // namespace

std::string_view datatype_of_number(std::string_view number) {
  std::string_view datatype = xsd::integer;
  for (const char c : number) {
    if (c == 'e' || c == 'E') return xsd::float64;
    if (c == '.') datatype = xsd::decimal;
  }
  return datatype;
}

size_t TermReader::declare(const Node& directive) {
  if (directive.kind == kind::version) return 0;
  const std::string_view iri = iri_of(directive.back());
  if (directive.kind == kind::prefix) {
    declared_[std::string(prefix_of(directive[0]))] = iri;
  } else if (const auto problem = base_problem(iri)) {
    throw Mistake(directive.back(), *problem, Fault::limit);
  } else {
    base_ = iri;
  }
  return iri.size();
}

void TermReader::read(const Node& node, Term& term) {
  switch (node.kind) {
    case kind::string: return term.set_string(content_of(node, text_buffer_));
    case kind::literal: return read_qualified(node, term);
    case kind::number: return term.set_typed(node.text, datatype_of_number(node.text));
    case kind::boolean:
      return term.set_typed((node.text[0] | 32) == 't' ? "true" : "false", xsd::boolean);
    default: return term.set_iri(iri_of(node));
  }
}

const std::string& TermReader::namespace_of(const Node& name) const {
  const std::string_view prefix = prefix_of(name);
  for (const Prefixes* prefixes : {&declared_, &known_}) {
    if (const auto found = prefixes->find(prefix); found != prefixes->end()) return found->second;
  }
  std::vector<std::string> candidates;
  for (const Prefixes* prefixes : {&declared_, &known_}) {
    for (const auto& entry : *prefixes) candidates.push_back(entry.first + ':');
  }
  const std::string written = std::string(prefix) + ':';
  const std::string hint = prefix == "csi"
                               ? "; its IRIs are written in angle brackets, as in <csi:page_rank>"
                               : did_you_mean(written, candidates);
  throw Mistake(name, fmt::format("the prefix '{}' is not declared{}", written, hint));
}

std::string_view TermReader::iri_of(const Node& node) {
  if (node.kind == kind::type_keyword) return rdf::type;
  if (node.kind == kind::prefixed_name) {
    const std::string_view local = node.text.substr(node.text.find(':') + 1);
    iri_buffer_.assign(namespace_of(node)).append(local);
    if (local.find('\\') != std::string_view::npos) std::erase(iri_buffer_, '\\');
    return iri_buffer_;
  }
  const std::string_view written = node.text.substr(1, node.text.size() - 2);
  const std::string_view reference = unescaped(written, true, iri_buffer_);
  if (reference.size() != written.size() && !has_only_iri_characters(reference)) {
    throw Mistake(node, "an escape here stands for a character that an IRI cannot hold");
  }
  if (is_absolute_iri(reference)) return reference;
  if (base_.empty()) throw Mistake(node, "expected an absolute IRI");
  return iri_buffer_ = resolve_iri(base_, reference);
}

void TermReader::read_qualified(const Node& literal, Term& term) {
  const std::string_view text = content_of(literal[0], text_buffer_);
  const Node& qualifier = literal[1];
  if (qualifier.kind != kind::language) {
    const std::string_view datatype = iri_of(qualifier);
    if (implies_language(datatype)) {
      throw Mistake(qualifier, "a literal of this datatype is written with a language tag");
    }
    return term.set_typed(text, datatype);
  }
  std::string_view tag = qualifier.text.substr(1);
  std::string_view direction;
  if (const size_t dashes = tag.find("--"); dashes != std::string_view::npos) {
    direction = tag.substr(dashes + 2);
    tag = tag.substr(0, dashes);
    if (!is_direction(direction)) {
      throw Mistake(direction.data(), "expected the direction 'ltr' or 'rtl'");
    }
  }
  if (!is_language_tag(tag)) {
    throw Mistake(qualifier, "a language tag starts with at most 8 letters");
  }
  term.set_language(text, tag, direction);
}

}  // namespace ternion::syntax
