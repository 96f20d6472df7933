// Checks on the parts of terms, for syntaxes whose grammar lets any text stand for them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "store/rdf/vocabulary.h"

namespace ternion {

/// Files and queries have one limit, so that whatever a query makes reads back from a dump.
inline constexpr size_t deepest_triple_nesting = 500;

/// Letters, then any number of '-' with letters and digits. The first part has at most eight.
bool is_language_tag(std::string_view tag);

constexpr bool is_direction(std::string_view text) { return text == "ltr" || text == "rtl"; }

/// Whether a literal gets this datatype only by having a language tag.
constexpr bool implies_language(std::string_view datatype) {
  return datatype == rdf::lang_string || datatype == rdf::dir_lang_string;
}

/// Each gives the cause of an error, or none where all is well.
std::optional<std::string> iri_problem(std::string_view iri);
std::optional<std::string> base_problem(std::string_view iri);
std::optional<std::string> datatype_problem(std::string_view iri);
std::optional<std::string> language_problem(std::string_view tag);

/// The start of a document's text, in quotes and fit to stand in a message.
std::string quoted_start(std::string_view text);

}  // namespace ternion
