// IN, which is `=` with each member of a list joined by `||`, without the walk through the list.
#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cmath>
#include <map>

#include "sparql/expressions/node.h"
#include "sparql/functions/comparison.h"

namespace ternion::sparql {
namespace {

/// `||` of two truth values.
Id either(Id a, Id b) { return a == true_id || b == false_id ? a : b; }

Id equal_or_error(ValuePool& values, Id a, Id b) {
  return b == no_id ? no_id : equal(values, a, b);
}

bool is_nan(const xsd::Value& value) {
  const auto* number = std::get_if<xsd::Number>(&value);
  return number && !number->is_exact() && std::isnan(number->to_double());
}

class ConstantList {
 public:
  ConstantList(std::vector<Id> ids, ValuePool& values) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    has_error_ = !ids.empty() && ids.front() == no_id;
    for (const Id id : ids) {
      if (id != no_id) add(id, values);
      values.rest();
    }
    for (auto& [type, members] : by_type_) {
      only_integers_ &=
          std::ranges::all_of(members, [](Id id) { return tag_of(id) == Tag::integer; });
      std::ranges::sort(members, [&](Id a, Id b) { return compare(values, a, b) == Order::less; });
    }
  }

  Id contains(ValuePool& values, Id id) const {
    const bool found = is_transient(id) ? terms_.contains(values.term(id)) : ids_.contains(id);
    if (found) return true_id;
    Id result = has_error_ ? no_id : false_id;
    if (equals_only_itself(id)) return result;
    if (has_unknown_ && is_literal(id)) result = no_id;
    if (tag_of(id) == Tag::string || (tag_of(id) == Tag::integer && only_integers_)) return result;

    if (tag_of(id) == Tag::typed_literal && has_literal_ &&
        xsd::type_of(values.value(id)) == xsd::Type::other) {
      return no_id;
    }
    for (const auto& [type, members] : by_type_)
      result = either(result, search(values, members, id));
    for (const Id member : unsorted_) result = either(result, equal(values, id, member));
    return durations_.empty() ? result
                              : either(result, equal(values, id, duration_like(values.value(id))));
  }

 private:
  /// The duration that equals the value if any does, and else any: all others compare alike.
  Id duration_like(const xsd::Value& value) const {
    const auto* span = std::get_if<xsd::Duration>(&value);
    const auto found = span ? durations_.find({span->months, span->attoseconds}) : durations_.end();
    return (found == durations_.end() ? durations_.begin() : found)->second;
  }

  void add(Id id, ValuePool& values) {
    if (tag_of(id) == Tag::triple) return unsorted_.push_back(id);
    const xsd::Value value = values.value(id);
    const xsd::Type type = xsd::type_of(value);
    has_literal_ |= is_literal(id) && tag_of(id) != Tag::language_string;
    has_unknown_ |= tag_of(id) == Tag::typed_literal && type == xsd::Type::other;
    if (is_nan(value)) return;
    ids_.insert(id);
    if (is_in_dictionary(id)) terms_.emplace(values.term(id));
    if (const auto* span = std::get_if<xsd::Duration>(&value)) {
      durations_.emplace(std::pair(span->months, span->attoseconds), id);
    } else if (type != xsd::Type::other) {
      by_type_[type].push_back(id);
    }
  }

  /// Numeric promotion keeps the order within a type, so a value's equals stand together.
  static Id search(ValuePool& values, const std::vector<Id>& members, Id id) {
    auto member = std::ranges::partition_point(
        members, [&](Id other) { return compare(values, other, id) == Order::less; });
    Id result = false_id;
    for (; member != members.end() && result != true_id &&
           compare(values, *member, id) == Order::equivalent;
         ++member) {
      result = either(result, equal(values, *member, id));
    }
    return result;
  }

  boost::unordered_flat_set<Id> ids_;
  boost::unordered_flat_set<Term, TermHash, std::equal_to<>> terms_;  ///< To find transient ids.
  std::map<xsd::Type, std::vector<Id>> by_type_;                      ///< Sorted by value.
  std::map<std::pair<int64_t, xsd::Int128>, Id> durations_;  ///< By months and attoseconds.
  std::vector<Id> unsorted_;  ///< Triple terms, which `<` does not order.
  bool only_integers_ = true;
  bool has_error_ = false;
  bool has_literal_ = false;
  bool has_unknown_ = false;
};

class MembershipNode final : public ExpressionNode {
 public:
  MembershipNode(NodePointer value, std::vector<Id> constants, Nodes others, ValuePool& values)
      : value_(std::move(value)),
        constants_(std::move(constants), values),
        others_(std::move(others)) {}

  const Id* evaluate(const Frame& frame, RowNumbers rows, Id* space) override {
    ValuePool& values = frame.values;
    const size_t mark = values.mark();
    Column more_space(2 * rows.size());
    const Id* ids = value_->evaluate(frame, rows, more_space.data());
    for (size_t i = 0; i < rows.size(); ++i) {
      space[i] = ids[i] == no_id ? no_id : constants_.contains(values, ids[i]);
    }
    const size_t mark_after_value = values.mark();
    for (const NodePointer& other : others_) {
      const Id* members = other->evaluate(frame, rows, &more_space[rows.size()]);
      for (size_t i = 0; i < rows.size(); ++i) {
        if (ids[i] == no_id || space[i] == true_id) continue;
        space[i] = either(space[i], equal_or_error(values, ids[i], members[i]));
      }
      values.rewind(mark_after_value);
      values.rest();
    }
    values.rewind(mark);
    return space;
  }

 private:
  NodePointer value_;
  ConstantList constants_;
  Nodes others_;
};

}  // namespace

NodePointer membership_node(NodePointer value, std::vector<Id> constants, Nodes others,
                            ValuePool& values) {
  if (constants.empty() && others.empty()) return constant_node(false_id);
  return std::make_unique<MembershipNode>(std::move(value), std::move(constants), std::move(others),
                                          values);
}

}  // namespace ternion::sparql
