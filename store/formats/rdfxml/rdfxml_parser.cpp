#include "store/formats/rdfxml/rdfxml_parser.h"

#include "store/rdf/term_checks.h"

namespace ternion::store {

RdfXmlParser::RdfXmlParser(Input& input, const ReadOptions& options, std::string blank_stem,
                           Job& job, const QuadSink& sink)
    : options_(options),
      xml_(input, *this),
      quads_(sink),
      elements_(options.base_of(input), std::move(blank_stem), quads_, job),
      memory_(*options.memory, "a long literal") {}

void RdfXmlParser::on_start(const XmlName& name, std::span<const XmlAttribute> attributes) {
  text_bytes_ = 0;
  if (!gathered_) {
    try {
      elements_.open(name, attributes);
      if (elements_.content() == Content::xml || elements_.content() == Content::ignored) {
        gathered_.emplace();
      }
      return;
    } catch (const BadElement& bad) {
      gathered_error_ = error_to_reject(bad);
      gathered_.emplace();
    }
  }
  gathered_->on_start(name, attributes);
  count_literal(gathered_->text().size());
}

void RdfXmlParser::on_end(const XmlName& name) {
  if (gathered_ && gathered_->open_elements() > 0) {
    gathered_->on_end(name);
    if (gathered_->open_elements() > 0 || !gathered_error_) return;
    options_.reject(*gathered_error_, gathered_->text());
    gathered_error_.reset();
    gathered_.reset();
    return;
  }
  if (elements_.content() == Content::xml) elements_.text(gathered_->text());
  gathered_.reset();
  try {
    elements_.close();
  } catch (const BadElement& bad) {
    const Error error = error_to_reject(bad);
    options_.reject(error, "</" + name.qualified() + ">");
  }
}

void RdfXmlParser::on_text(std::string_view text) {
  count_literal(gathered_ ? gathered_->text().size() : text_bytes_ += text.size());
  if (gathered_) return gathered_->on_text(text);
  try {
    elements_.text(text);
  } catch (const BadElement& bad) {
    const Error error = error_to_reject(bad);
    options_.reject(error, text);
  }
}

void RdfXmlParser::on_comment(std::string_view text) {
  if (gathered_) gathered_->on_comment(text);
}

void RdfXmlParser::on_instruction(std::string_view target, std::string_view data) {
  if (gathered_) gathered_->on_instruction(target, data);
}

void RdfXmlParser::on_namespace(std::string_view prefix, std::string_view iri) {
  if (elements_.content() == Content::document && !prefix.ends_with('.') &&
      !prefix.starts_with('_') && !iri_problem(iri)) {  // Turtle must be able to write it.
    prefixes_.emplace(prefix, iri);
  }
}

/// Buffers keep their size, so the longest literal so far counts.
void RdfXmlParser::count_literal(size_t bytes) {
  constexpr size_t step = size_t{1} << 20;
  constexpr size_t copies = 4;  // The growing text, the term and the batch.
  memory_.grow_to(copies * (bytes / step * step));
}

/// Throws the error if bad statements are not being skipped.
Error RdfXmlParser::error_to_reject(const BadElement& bad) const {
  if (!options_.reject) throw xml_.error_here(bad.cause);
  return xml_.error_here(bad.cause);
}

}  // namespace ternion::store
