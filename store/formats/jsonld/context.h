// An active context of JSON-LD: what terms stand for, and how their values are read.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <forward_list>
#include <optional>

#include "store/formats/json/json.h"

namespace ternion::store {

/// A value breaks JSON-LD's rules.
struct BadJsonLd {
  const char* place;  ///< The value's.
  std::string cause;
  Fault fault = Fault::syntax;
};

inline void require(bool condition, const Json& value, const char* cause) {
  if (!condition) throw BadJsonLd{value.place, cause};
}

bool is_jsonld_keyword(std::string_view text);

/// '@' and letters, which JSON-LD keeps for later versions.
bool looks_like_keyword(std::string_view text);

/// The value of @language or @direction. Empty for null.
std::string_view checked_language(const Json& value);
std::string_view checked_direction(const Json& value);

enum Container : uint8_t {
  list_container = 1,
  set_container = 2,
  index_container = 4,
  language_container = 8,
  id_container = 16,
  type_container = 32,
  graph_container = 64,
};

struct TermDefinition {
  std::string_view name;
  std::string iri;   ///< Or a keyword or a blank node. Empty where the term is mapped to null.
  std::string type;  ///< What its values are coerced to.
  std::optional<std::string_view> language;
  std::optional<std::string_view> direction;
  std::string_view index;  ///< The property that takes the keys of its index map.
  const Json* context = nullptr;
  uint8_t containers = 0;
  bool is_reverse = false;
  bool is_prefix = false;
  bool is_protected = false;
};

/// Holds only the terms that it adds to the context below, so a scoped context costs no copy.
struct JsonLdContext {
  const JsonLdContext* below = nullptr;
  size_t depth = 0;

  /// What applies again in nested nodes, if this context does not propagate.
  const JsonLdContext* previous = nullptr;

  std::optional<std::string> base;
  std::optional<std::string> vocabulary;
  std::string_view language;
  std::string_view direction;
  bool has_protected_terms = false;

  /// A null definition hides the one below.
  boost::unordered_flat_map<std::string_view, const TermDefinition*> terms;
  std::forward_list<TermDefinition> definitions;

  const TermDefinition* find(std::string_view term) const;

  /// What an IRI may be relative to.
  enum Relative : uint8_t { to_vocabulary = 1, to_base = 2, to_either = 3 };

  /// The IRI, keyword or blank node that the text stands for. None if it is mapped to null or only
  /// looks like a keyword. What cannot be expanded comes back as it is.
  std::optional<std::string> expand(std::string_view text, Relative relative) const;
};

}  // namespace ternion::store
