#include "sparql/plan/estimate.h"

#include <cmath>

namespace ternion::sparql {
namespace {

/// Keeps products of many estimates finite, and apart from zero, which means surely empty.
double tamed(double rows) { return rows == 0 ? 0 : std::clamp(rows, 0.1, 1e30); }

template <class Entries>
auto place_of(Entries& entries, Variable variable) {
  return std::ranges::lower_bound(entries, variable, {}, &std::pair<Variable, double>::first);
}

}  // namespace

Estimate::Estimate(double count, const VariableSet& variables) : rows(count) {
  distinct_.reserve(variables.size());
  for (const Variable variable : variables) distinct_.emplace_back(variable, std::max(count, 1.0));
}

double Estimate::distinct(Variable variable) const {
  const auto entry = place_of(distinct_, variable);
  return entry != distinct_.end() && entry->first == variable ? entry->second : 0;
}

void Estimate::set_distinct(Variable variable, double count) {
  auto entry = place_of(distinct_, variable);
  if (entry == distinct_.end() || entry->first != variable) {
    entry = distinct_.emplace(entry, variable, 0);
  }
  entry->second = std::max(count, 1.0);
}

double Estimate::distinct(const VariableSet& variables) const {
  double combinations = 1;
  for (const Variable variable : variables) {
    combinations = tamed(combinations * std::max(distinct(variable), 1.0));
  }
  return std::min(combinations, rows);
}

Estimate Estimate::projected(const VariableSet& variables) const {
  Estimate result(rows, {});
  for (const auto& [variable, count] : distinct_) {
    if (variables.contains(variable)) result.set_distinct(variable, std::min(count, rows));
  }
  return result;
}

double Estimate::joined_rows(const Estimate& other) const {
  // Variables of one pattern go together, so each after the most telling one counts for less.
  double strongest = 1;
  double others = 1;
  bool brings_variables = false;
  for (const auto& [variable, count] : other.distinct_) {
    const double own = distinct(variable);
    if (own == 0) {
      brings_variables = true;
      continue;
    }
    const double divisor = std::max(std::min(own, std::max(rows, 1.0)), count);
    others *= std::sqrt(std::min(divisor, strongest));
    strongest = std::max(divisor, strongest);
  }
  const double partners = other.rows / strongest / tamed(others);
  return tamed(rows * (brings_variables ? partners : std::min(partners, 1.0)));
}

void Estimate::join(const Estimate& other) {
  rows = joined_rows(other);
  for (const auto& [variable, count] : other.distinct_) {
    const double own = distinct(variable);
    set_distinct(variable, own == 0 ? count : std::min(own, count));
  }
  for (auto& entry : distinct_) entry.second = std::min(entry.second, std::max(rows, 1.0));
}

void Estimate::unite(const Estimate& other) {
  rows = tamed(rows + other.rows);
  for (const auto& [variable, count] : other.distinct_) {
    set_distinct(variable, distinct(variable) + count);
  }
}

double selectivity(const Expression& condition) {
  if (condition.kind != Expression::Kind::call) return 0.5;
  const std::string& name = condition.name;
  if (name == "!") return std::max(1 - selectivity(condition.arguments[0]), 0.3);
  if (name == "!=" || name == "BOUND" || name.starts_with("IS")) return 0.9;
  if (name == "=" || name == "SAMETERM") return 0.05;
  if (name == "IN" || name == "REGEX" || name == "CONTAINS" || name.starts_with("STR")) return 0.1;
  return 0.4;
}

}  // namespace ternion::sparql
