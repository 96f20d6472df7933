// What the readers of the JSON and the XML results share.
#pragma once

#include <map>

#include "sparql/federation/answer.h"

namespace ternion::sparql {

/// Checks each term, so that nothing from outside can break the output that it ends up in.
class AnswerBuilder {
 public:
  /// How deeply the markup of an answer may nest.
  static constexpr size_t deepest_nesting = 1024;

  AnswerBuilder(std::string_view url, Job& job, Reservation& memory);

  void set_boolean(bool value) { answer_.boolean = value; }
  void add_variable(std::string_view name);
  void add_row();

  /// In the last row.
  void bind(std::string_view variable, TermView term);

  Term iri(std::string_view text);
  Term blank(std::string_view label);
  Term literal(std::string_view text, std::string_view datatype, std::string_view language,
               std::string_view direction);
  Term triple(TermView subject, TermView predicate, TermView object) const;

  /// Counts what a parser holds until finish().
  void count_while_parsing(size_t bytes) {
    memory_.grow(bytes);
    while_parsing_ += bytes;
  }

  /// Counts the copies of a term's text, if it is the longest so far.
  void count_text(size_t bytes);

  [[noreturn]] void fail(std::string_view cause) const;
  Job& job() const { return job_; }
  Answer finish();

 private:
  std::string_view url_;
  Job& job_;
  Reservation& memory_;
  size_t while_parsing_ = 0;
  size_t longest_text_ = 0;
  std::map<std::string, size_t, std::less<>> columns_;
  Answer answer_;
};

void read_json_answer(std::string_view text, AnswerBuilder& builder);
void read_xml_answer(std::string_view text, AnswerBuilder& builder);

}  // namespace ternion::sparql
