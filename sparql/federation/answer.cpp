#include "sparql/federation/answer.h"

#include <fmt/core.h>

#include <cctype>
#include <utility>

#include "sparql/federation/answer_builder.h"
#include "store/control/error.h"
#include "store/rdf/iri.h"
#include "store/rdf/term_checks.h"
#include "store/rdf/vocabulary.h"

namespace ternion::sparql {

AnswerBuilder::AnswerBuilder(std::string_view url, Job& job, Reservation& memory)
    : url_(url), job_(job), memory_(memory) {
  answer_.terms.intern({});
}

void AnswerBuilder::add_variable(std::string_view name) {
  if (answer_.rows > 0) fail("it declares a variable after its first result");
  constexpr size_t bytes_around_a_name = 160;
  memory_.grow(2 * name.size() + bytes_around_a_name);
  if (columns_.emplace(name, columns_.size()).second) answer_.variables.emplace_back(name);
}

void AnswerBuilder::add_row() {
  if (++answer_.rows % 1024 == 0) job_.check();
  memory_.grow(2 * columns_.size() * sizeof(uint32_t));
  answer_.cells.resize(answer_.rows * columns_.size());
}

void AnswerBuilder::bind(std::string_view variable, TermView term) {
  const auto column = columns_.find(variable);
  if (column == columns_.end()) fail("it binds the undeclared variable " + quoted_start(variable));
  if (answer_.rows == 0) fail("a binding stands outside any result");
  const size_t before = answer_.terms.bytes();
  answer_.cells[(answer_.rows - 1) * columns_.size() + column->second] = answer_.terms.intern(term);
  memory_.grow(answer_.terms.bytes() - before);
}

Term AnswerBuilder::iri(std::string_view text) {
  if (has_only_iri_characters(text)) return Term::iri(resolve_iri(url_, text));
  // Public endpoints do hold IRIs with spaces and quotes. Escaped, they name the same resources.
  count_text(3 * text.size());
  std::string escaped;
  for (const char& c : text) {
    const std::string_view byte(&c, 1);
    escaped += has_only_iri_characters(byte) ? std::string(byte) : percent_encode(byte);
  }
  return iri(escaped);
}

Term AnswerBuilder::blank(std::string_view label) {
  count_text(3 * label.size());
  // Labels such as "nodeID://b1" are common, and no syntax takes them.
  std::string plain =
      label.empty() || std::isdigit(static_cast<unsigned char>(label[0])) ? "__" : "";
  for (const unsigned char c : label) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    if (std::isalnum(c)) {
      plain += static_cast<char>(c);
    } else {
      plain += {'_', hex[c >> 4], hex[c & 15]};
    }
  }
  return Term::blank(plain);
}

Term AnswerBuilder::literal(std::string_view text, std::string_view datatype,
                            std::string_view language, std::string_view direction) {
  if (!direction.empty() && !is_direction(direction)) {
    fail(quoted_start(direction) + " is no direction");
  }
  if (!language.empty()) {
    if (!is_language_tag(language)) fail(quoted_start(language) + " is no language tag");
    return Term::language(text, language, direction);
  }
  if (implies_language(datatype)) {
    fail("a language string has no language");
  }
  return datatype.empty() ? Term::string(text) : Term::typed(text, iri(datatype).view().value());
}

Term AnswerBuilder::triple(TermView subject, TermView predicate, TermView object) const {
  if (!(subject.is_iri() || subject.is_blank()) || !predicate.is_iri() || !object) {
    fail("a triple term is no RDF triple");
  }
  job_.check();
  return Term::triple(subject, predicate, object);
}

void AnswerBuilder::count_text(size_t bytes) {
  constexpr size_t copies = 4;
  if (bytes > longest_text_)
    count_while_parsing(copies * (bytes - std::exchange(longest_text_, bytes)));
}

Answer AnswerBuilder::finish() {
  memory_.resize(memory_.bytes() - while_parsing_);
  return std::move(answer_);
}

void AnswerBuilder::fail(std::string_view cause) const {
  throw Error(Fault::remote, fmt::format("the answer of {} is no SPARQL result: {}", url_, cause));
}

Answer read_answer(std::string_view text, std::string_view media_type, std::string_view url,
                   Job& job, Reservation& memory) {
  AnswerBuilder builder(url, job, memory);
  builder.count_while_parsing(2 * text.size());
  if (media_type.ends_with("json")) {
    read_json_answer(text, builder);
  } else if (media_type.ends_with("xml")) {
    read_xml_answer(text, builder);
  } else {
    builder.fail("its media type is " + quoted_start(media_type));
  }
  return builder.finish();
}

}  // namespace ternion::sparql
