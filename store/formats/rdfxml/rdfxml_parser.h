// Turns the events of one XML parser into quads.
#pragma once

#include <optional>

#include "store/formats/rdfxml/element_stack.h"
#include "store/formats/reading/read_options.h"
#include "store/formats/xml/canonical_xml.h"

namespace ternion::store {

/// Sends XML's events to the grammar, or gathers them as the text of an XML literal or of a bad
/// element.
class RdfXmlParser final : public XmlHandler {
 public:
  /// The labels of unnamed nodes start with `blank_stem`.
  RdfXmlParser(Input& input, const ReadOptions& options, std::string blank_stem, Job& job,
               const QuadSink& sink);

  XmlParser& xml() { return xml_; }
  ElementStack& elements() { return elements_; }
  Prefixes& prefixes() { return prefixes_; }

  /// Whether it stands in rdf:RDF, whose children do not depend on each other.
  bool is_between_nodes() const { return elements_.content() == Content::nodes && !gathered_; }

  /// Gives the sink the quads that it still holds.
  void flush() { quads_.flush(); }

 private:
  using Content = ElementStack::Content;

  void on_start(const XmlName& name, std::span<const XmlAttribute> attributes) override;
  void on_end(const XmlName& name) override;
  void on_text(std::string_view text) override;
  void on_comment(std::string_view text) override;
  void on_instruction(std::string_view target, std::string_view data) override;
  void on_namespace(std::string_view prefix, std::string_view iri) override;
  void count_literal(size_t bytes);
  Error error_to_reject(const BadElement& bad) const;

  const ReadOptions& options_;
  XmlParser xml_;
  QuadBuffer quads_;
  ElementStack elements_;
  Prefixes prefixes_;
  Reservation memory_;
  size_t text_bytes_ = 0;  ///< Since the last tag.
  std::optional<CanonicalXml> gathered_;
  std::optional<Error> gathered_error_;  ///< Set while a bad element is being gathered.
};

}  // namespace ternion::store
