#include "sparql/rows/variable_set.h"

namespace ternion::sparql {
namespace {

void list_variables(const Expression& expression, std::vector<Variable>& found) {
  if (expression.kind == Expression::Kind::variable) found.push_back(expression.variable);
  for (const Expression& argument : expression.arguments) list_variables(argument, found);
}

}  // namespace

VariableSet::VariableSet(std::vector<Variable> variables) : sorted_(std::move(variables)) {
  std::sort(sorted_.begin(), sorted_.end());
  sorted_.erase(std::unique(sorted_.begin(), sorted_.end()), sorted_.end());
}

bool VariableSet::includes(const VariableSet& other) const {
  return std::all_of(other.begin(), other.end(), [&](Variable v) { return contains(v); });
}

bool VariableSet::intersects(const VariableSet& other) const {
  if (size() < other.size()) return other.intersects(*this);
  return std::any_of(other.begin(), other.end(), [&](Variable v) { return contains(v); });
}

void VariableSet::add(Variable variable) {
  const auto place = std::lower_bound(begin(), end(), variable);
  if (place == end() || *place != variable) sorted_.insert(place, variable);
}

VariableSet& VariableSet::operator|=(const VariableSet& other) {
  if (empty()) return *this = other;
  const size_t known = size();
  for (const Variable variable : other) {
    if (!std::binary_search(begin(), begin() + known, variable)) sorted_.push_back(variable);
  }
  if (size() > known && sorted_[known] < sorted_[known - 1]) {
    std::inplace_merge(sorted_.begin(), sorted_.begin() + known, sorted_.end());
  }
  return *this;
}

VariableSet operator&(const VariableSet& a, const VariableSet& b) {
  if (b.size() < a.size()) return b & a;
  VariableSet both = a;
  std::erase_if(both.sorted_, [&](Variable v) { return !b.contains(v); });
  return both;
}

VariableSet operator-(VariableSet a, const VariableSet& b) {
  std::erase_if(a.sorted_, [&](Variable v) { return b.contains(v); });
  return a;
}

VariableSet variables_read(const Expression& expression) {
  std::vector<Variable> found;
  list_variables(expression, found);
  return VariableSet(std::move(found));
}

}  // namespace ternion::sparql
