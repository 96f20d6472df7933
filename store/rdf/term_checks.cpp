#include "store/rdf/term_checks.h"

#include <algorithm>

#include "store/rdf/iri.h"
#include "store/rdf/term_text.h"
#include "store/text/ascii.h"
#include "store/text/utf8.h"

namespace ternion {

bool is_language_tag(std::string_view tag) {
  const std::string_view first = tag.substr(0, tag.find('-'));
  return !first.empty() && first.size() <= 8 && !tag.ends_with('-') &&
         tag.find("--") == std::string_view::npos && std::ranges::all_of(first, is_letter) &&
         std::ranges::all_of(tag, [](char c) { return c == '-' || is_letter_or_digit(c); });
}

std::optional<std::string> iri_problem(std::string_view iri) {
  if (!is_absolute_iri(iri)) return quoted_start(iri) + " is no absolute IRI";
  if (has_only_iri_characters(iri)) return std::nullopt;
  return quoted_start(iri) + " is no IRI: percent-encode its spaces and any of <>\"{}|^`\\";
}

// A base may build on the one before, and each IRI that is resolved repeats it.
std::optional<std::string> base_problem(std::string_view iri) {
  if (iri.size() <= 8192) return std::nullopt;
  return "this base is longer than the limit of 8 KiB";
}

std::optional<std::string> datatype_problem(std::string_view iri) {
  if (!implies_language(iri)) return iri_problem(iri);
  return "a literal gets this datatype only by having a language tag";
}

std::optional<std::string> language_problem(std::string_view tag) {
  if (is_language_tag(tag)) return std::nullopt;
  return quoted_start(tag) + " is no language tag such as en or pt-BR";
}

std::string quoted_start(std::string_view text) {
  const std::string_view start = whole_characters(text, 200);
  std::string quoted;
  append_quoted(quoted, start);
  return start.size() < text.size() ? quoted + "..." : quoted;
}

}  // namespace ternion
