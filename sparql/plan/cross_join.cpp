#include "sparql/plan/cross_join.h"

#include "sparql/exec/operators/equality_key.h"
#include "sparql/exec/operators/hash_join.h"
#include "sparql/expressions/spatial_index.h"
#include "sparql/plan/attach.h"

namespace ternion::sparql {
namespace {

/// The arguments of a filter, one computed from each side.
struct Link {
  const Expression* own;
  const Expression* other;
};

std::optional<Link> link_of(const Formula& filter, const Shape& own, const Shape& other) {
  const auto& arguments = filter.expression.arguments;
  if (filter.expression.kind != Expression::Kind::call || arguments.size() != 2 ||
      !filter.tests.empty() || filter.usage.random) {
    return std::nullopt;
  }
  const auto is_from = [](const Expression& argument, const Shape& side) {
    const VariableSet read = variables_read(argument);
    return !read.empty() && side.possible.includes(read);
  };
  for (const size_t i : {0, 1}) {
    if (is_from(arguments[i], own) && is_from(arguments[1 - i], other)) {
      return Link{&arguments[i], &arguments[1 - i]};
    }
  }
  return std::nullopt;
}

void bind_equality_key(const Expression& expression, Variable key, EqualitySide side, Flow& flow) {
  const Variable value = variable_for(expression, flow);
  flow.shape.certain.add(key);
  flow.shape.possible.add(key);
  flow.shape.estimate.set_distinct(key, flow.shape.estimate.distinct(value));
  flow.add(make_equality_key(value, key, side, flow.context()));
}

void join_by_geometry(Link link, Flow& flow, Flow other) {
  if (flow.trade_with_larger(other)) std::swap(link.own, link.other);
  const Variable geometry = variable_for(*link.own, flow);
  const Variable other_geometry = variable_for(*link.other, other);
  const double rows = flow.shape.estimate.rows;
  flow.shape.join(other.shape);
  flow.shape.estimate.rows = std::min(flow.shape.estimate.rows, 2 * rows);
  flow.add(make_spatial_join(geometry, other.finish(), other_geometry, flow.context()));
}

}  // namespace

void join_across(Flow& flow, Flow other, std::span<Formula* const> filters) {
  if (flow.shape.possible.intersects(other.shape.possible)) return flow.join(std::move(other));
  std::optional<Link> spatial;
  constexpr size_t most_fine_keys = 2;  // Each may double the rows.
  size_t keys = 0;
  for (const Formula* filter : filters) {
    const auto link = link_of(*filter, flow.shape, other.shape);
    const std::string& name = filter->expression.name;
    if (link && (name == "=" || name == "SAMETERM")) {
      const Variable key = flow.planner().fresh();
      const bool is_fine = keys++ < most_fine_keys;
      bind_equality_key(*link->own, key, is_fine ? EqualitySide::left : EqualitySide::either, flow);
      bind_equality_key(*link->other, key, is_fine ? EqualitySide::right : EqualitySide::either,
                        other);
    } else if (link && is_spatial_relation(name)) {
      spatial = link;
    }
  }
  if (spatial && keys == 0) return join_by_geometry(*spatial, flow, std::move(other));
  flow.join(std::move(other));
}

}  // namespace ternion::sparql
