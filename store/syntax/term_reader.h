// From the tokens of IRIs and literals to terms, under a base and prefixes.
#pragma once

#include <string>

#include "store/rdf/quad_batch.h"
#include "store/syntax/tree.h"

namespace ternion::syntax {

/// Its methods throw a Mistake for a bad escape, an undeclared prefix and the like.
class TermReader {
 public:
  /// `known` must outlive it. With an empty base, a relative IRI is a mistake.
  TermReader(std::string base, const Prefixes& known) : base_(std::move(base)), known_(known) {}

  /// Takes in a base, prefix or version node. Returns the size of the IRI that it stands for.
  size_t declare(const Node& directive);

  /// Reads an IRI in any spelling, or a literal, into `term`, whose buffer it reuses.
  void read(const Node& node, Term& term);

  /// The IRI that a prefixed name's prefix stands for.
  const std::string& namespace_of(const Node& name) const;

  const std::string& base() const { return base_; }
  Prefixes& declared() { return declared_; }

 private:
  std::string_view iri_of(const Node& node);
  void read_qualified(const Node& literal, Term& term);

  std::string base_;
  const Prefixes& known_;
  Prefixes declared_;
  std::string iri_buffer_;
  std::string text_buffer_;
};

/// The datatype that a number's token has by its spelling.
std::string_view datatype_of_number(std::string_view number);

inline bool is_iri(const Node& node) {
  return node.kind == kind::iri || node.kind == kind::prefixed_name ||
         node.kind == kind::type_keyword;
}

inline bool is_literal(const Node& node) {
  return node.kind == kind::string || node.kind == kind::literal || node.kind == kind::number ||
         node.kind == kind::boolean;
}

/// Throws if the node is a literal or a triple term.
inline void check_data_subject(const Node& node) {
  if (is_literal(node)) throw Mistake(node, "a literal cannot be a subject");
  if (node.kind == kind::triple_term) throw Mistake(node, "a triple term cannot be a subject");
}

/// A prefixed name's prefix, without the colon.
inline std::string_view prefix_of(const Node& name) {
  return name.text.substr(0, name.text.find(':'));
}

}  // namespace ternion::syntax
