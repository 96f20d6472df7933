// Guesses at the size of results.
#pragma once

#include <utility>
#include <vector>

#include "sparql/rows/variable_set.h"

namespace ternion::sparql {

class Estimate {
 public:
  /// Of the one empty solution.
  Estimate() = default;

  /// Of rows in which each of the variables has a value of its own.
  Estimate(double count, const VariableSet& variables);

  /// How many values the variable takes, or zero if it is never bound.
  double distinct(Variable variable) const;
  void set_distinct(Variable variable, double count);

  /// How many combinations of values the variables take.
  double distinct(const VariableSet& variables) const;

  Estimate projected(const VariableSet& variables) const;

  /// These assume that the side with fewer values of a variable finds them all in the other.
  double joined_rows(const Estimate& other) const;
  void join(const Estimate& other);

  void unite(const Estimate& other);

  double rows = 1;

 private:
  std::vector<std::pair<Variable, double>> distinct_;  ///< Sorted.
};

/// The share of rows that a condition is taken to keep.
double selectivity(const Expression& condition);

}  // namespace ternion::sparql
