// What all parts of the translation from the syntax tree to the algebra share.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sparql/algebra/request.h"
#include "sparql/syntax/grammar/grammar.h"
#include "store/control/memory.h"
#include "store/rdf/vocabulary.h"
#include "store/syntax/term_reader.h"

namespace ternion::sparql {

/// A variable's name without its sign.
inline std::string_view name_of(const Node& variable) { return variable.text.substr(1); }

class Translation {
 public:
  using Numbers = std::unordered_map<std::string_view, Variable>;

  /// The text, its name and the prefixes must outlive it. `memory`, if given, counts what is spent.
  Translation(std::string_view text, const std::string& source, std::string base,
              const Prefixes& prefixes, Reservation* memory)
      : text_(text), source_(source), memory_(memory), terms_(std::move(base), prefixes) {}

  syntax::TermReader& terms() { return terms_; }

  /// Takes in a base, prefix or version node.
  void declare(const Node& directive) { spend(terms_.declare(directive), directive); }

  /// An IRI or a literal.
  Term term(const Node& node);

  /// The variable that the name means in the current query or subquery.
  Variable variable(std::string_view name);
  Variable variable(const Node& node) { return variable(name_of(node)); }

  Variable new_variable(std::string_view name);
  Variable hidden_variable();

  /// Enters or leaves a subquery: sets what names mean, and returns what they meant.
  Numbers exchange_numbers(Numbers numbers) { return std::exchange(numbers_, std::move(numbers)); }

  /// The variable of a blank node's label, which must stay within one basic graph pattern.
  Variable blank_variable(const Node& label, size_t basic_pattern);
  size_t new_basic_pattern() { return ++basic_patterns_; }

  /// Counts bytes that the algebra holds, which prefixes and abbreviations can multiply.
  void spend(size_t bytes, const Node& at);

  /// Where a SERVICE's name stands.
  Location locate_service(const Node& name);

  /// Counts the operators that a plan may stack, towards max_steps.
  void add_steps(size_t steps, const Node& at);

  /// Translates each of some branches, whose steps stand side by side.
  template <typename Translate>
  void for_each_branch(const Node& branches, Translate translate) {
    const size_t before = steps_;
    size_t most = before;
    for (const Node& branch : branches) {
      steps_ = before;
      translate(branch);
      most = std::max(most, steps_);
    }
    steps_ = most;
  }

  /// Each operation of an update has its own plan and its own blank node labels.
  void start_operation();

  Declarations take_declarations();

 private:
  struct BlankLabel {
    Variable variable;
    size_t basic_pattern;
  };

  std::string_view text_;
  const std::string& source_;
  Reservation* memory_;
  syntax::TermReader terms_;
  std::vector<std::string> names_;
  Numbers numbers_;
  std::unordered_map<std::string_view, BlankLabel> blank_labels_;
  size_t basic_patterns_ = 0;
  size_t spent_ = 0;
  size_t services_ = 0;
  size_t steps_ = 0;
};

}  // namespace ternion::sparql
