// RDF terms. A term is one string of bytes, so it is hashed, compared, stored and passed from
// a parser to the dictionary without being taken apart.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace ternion {

enum class TermKind : uint8_t { none, iri, blank, literal, triple };

/// The first byte of a term. These values are part of the storage format.
enum class TermMark : char {
  iri = '<',       ///< Then the IRI.
  blank = '_',     ///< Then the label.
  string = '"',    ///< Then the text of an xsd:string.
  language = '@',  ///< Then the tag, perhaps "--ltr" or "--rtl", a NUL and the text.
  typed = '^',     ///< Then the datatype, a NUL and the lexical form.
  common = '#',    ///< Then one byte that stands for a common datatype, and the lexical form.
  triple = '(',    ///< Then two 32-bit sizes (subject, predicate) and the three terms.
};

/// A term whose bytes are held elsewhere. The default value is no term: an unbound variable, or
/// the default graph.
class TermView {
 public:
  TermView() = default;

  /// `bytes` must have come from bytes().
  static TermView from_bytes(std::string_view bytes) { return TermView(bytes); }
  std::string_view bytes() const { return bytes_; }

  explicit operator bool() const { return !bytes_.empty(); }
  TermMark mark() const { return static_cast<TermMark>(bytes_.empty() ? '\0' : bytes_[0]); }
  TermKind kind() const;
  bool is_iri() const { return mark() == TermMark::iri; }
  bool is_blank() const { return mark() == TermMark::blank; }
  bool is_literal() const { return kind() == TermKind::literal; }
  bool is_triple() const { return mark() == TermMark::triple; }

  /// The IRI, the blank node's label or the literal's lexical form. Otherwise empty.
  std::string_view value() const;

  /// A literal's datatype, xsd:string and rdf:langString included. Otherwise empty.
  std::string_view datatype() const;

  /// A literal's language tag as written, without its direction. Otherwise empty.
  std::string_view language() const;

  /// "ltr", "rtl" or empty.
  std::string_view direction() const;

  /// The subject, predicate and object of a triple term.
  std::array<TermView, 3> parts() const;

  /// XXH3 of the bytes, with language tags in lower case. Stable: the store keeps it on disk.
  uint64_t hash() const;

  /// RDF term equality: language tags compare without regard to case.
  friend bool operator==(TermView a, TermView b) {
    return a.bytes_ == b.bytes_ || (a.bytes_.size() == b.bytes_.size() && a.equals_but_for_case(b));
  }

 private:
  explicit TermView(std::string_view bytes) : bytes_(bytes) {}
  bool equals_but_for_case(TermView other) const;

  std::string_view bytes_;
};

/// A term that owns its bytes. The setters reuse its buffer, for loops that make many terms;
/// their arguments must not point into this term.
class Term {
 public:
  Term() = default;
  explicit Term(TermView view) : bytes_(view.bytes()) {}

  static Term iri(std::string_view iri);
  static Term blank(std::string_view label);
  static Term string(std::string_view text);
  static Term typed(std::string_view lexical, std::string_view datatype);
  static Term language(std::string_view text, std::string_view tag,
                       std::string_view direction = {});
  static Term triple(TermView subject, TermView predicate, TermView object);

  void set(TermView view) { bytes_ = view.bytes(); }
  void set_iri(std::string_view iri) { start(TermMark::iri).append(iri); }
  void set_blank(std::string_view label) { start(TermMark::blank).append(label); }
  void set_string(std::string_view text) { start(TermMark::string).append(text); }
  void set_typed(std::string_view lexical, std::string_view datatype);
  void set_language(std::string_view text, std::string_view tag, std::string_view direction = {});
  void set_triple(TermView subject, TermView predicate, TermView object);

  /// Adds to the end of value(), or to the bytes of a triple term's object.
  void append(std::string_view more) { bytes_.append(more); }

  TermView view() const { return TermView::from_bytes(bytes_); }
  operator TermView() const { return view(); }
  explicit operator bool() const { return !bytes_.empty(); }
  friend bool operator==(const Term& a, const Term& b) { return a.view() == b.view(); }

 private:
  std::string& start(TermMark mark) { return bytes_.assign(1, static_cast<char>(mark)); }

  std::string bytes_;
};

/// For hash maps keyed by Term or TermView.
struct TermHash {
  using is_transparent = void;
  using is_avalanching = void;
  size_t operator()(TermView term) const { return term.hash(); }
};

}  // namespace ternion
