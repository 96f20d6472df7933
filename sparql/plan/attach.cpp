#include "sparql/plan/attach.h"

#include <numeric>

#include "sparql/exec/operators/compute.h"
#include "sparql/exec/operators/correlated.h"
#include "sparql/plan/cross_join.h"
#include "sparql/plan/exists.h"
#include "sparql/plan/join_order.h"

namespace ternion::sparql {
namespace {

void rename(Renaming renaming, Flow& flow) {
  Shape& shape = flow.shape;
  std::vector<Variable> old_names;
  std::vector<Variable> new_names;
  std::vector<Variable> certain;
  for (const auto& [from, to] : renaming) {
    old_names.push_back(from);
    new_names.push_back(to);
    if (shape.certain.contains(from)) certain.push_back(to);
  }
  Estimate estimate = shape.estimate.projected(shape.possible - VariableSet(old_names));
  for (const auto& [from, to] : renaming) estimate.set_distinct(to, shape.estimate.distinct(from));
  shape = {(shape.certain - VariableSet(old_names)) | VariableSet(certain),
           (shape.possible - VariableSet(old_names)) | VariableSet(new_names), std::move(estimate)};
  flow.add(make_rename(std::move(renaming), flow.context()));
}

void attach_filter(Formula& filter, Flow& flow) {
  const bool negated =
      filter.expression.kind == Expression::Kind::call && filter.expression.name == "!";
  const Expression& inner = negated ? filter.expression.arguments[0] : filter.expression;
  StepPointer step = filter.tests.size() == 1 && inner.kind == Expression::Kind::variable
                         ? make_exists_filter(plan_test(filter.tests[0], flow), negated,
                                              flow.planner().fresh(), flow.context())
                         : make_filter(attach_tests(filter, flow), flow.context());
  flow.shape.estimate.rows *= filter.share;
  flow.add(std::move(step));
}

void attach_alone(Block& block, const JoinOrder& order, Flow& flow) {
  Flow alone(flow.planner());
  schedule(block, order.elements, pointers_to(block.filters), alone, {});
  const std::vector<Formula*> formulas = pointers_to(block.conditions);
  join_across(flow, std::move(alone), formulas);
  attach_filters(formulas, flow);
}

void attach_inline(Block& block, const JoinOrder& order, Flow& flow, const Demand& demand) {
  std::vector<Formula*> formulas = pointers_to(block.filters);
  std::ranges::copy(pointers_to(block.conditions), std::back_inserter(formulas));
  schedule(block, order.elements, formulas, flow, demand);
}

/// Keeps some of the input's variables out of the block's sight, and joins them back afterwards.
void attach_hiding(Block& block, const VariableSet& hidden, Flow& flow) {
  Renaming shelters;
  for (const Variable variable : hidden) shelters.emplace_back(variable, flow.planner().fresh());
  rename(shelters, flow);
  flow.known_values.reset();
  std::vector<Formula> conditions = std::exchange(block.conditions, {});
  flow.shelters.insert(flow.shelters.begin(), shelters.begin(), shelters.end());
  attach_inline(block, choose_order(block, flow.shape), flow, {});
  flow.shelters.erase(flow.shelters.begin(), flow.shelters.begin() + shelters.size());
  for (auto& [variable, shelter] : shelters) std::swap(variable, shelter);
  rename(std::move(shelters), flow);
  attach_filters(pointers_to(conditions), flow);
}

}  // namespace

void attach(Block& block, Flow& flow, const Demand& demand) {
  flow.context().job.check();
  const VariableSet hidden = (block.unsettled & flow.shape.possible) - flow.substituted;
  const bool may_run_alone = !flow.at_start() && !block.usage.needs_input &&
                             !block.usage.sensitive.intersects(flow.substituted);
  if (!hidden.empty() && !may_run_alone) return attach_hiding(block, hidden, flow);
  // A group draws its random values for its own rows, not anew for each row that it is joined to.
  const bool draws = may_run_alone && flow.substituted.empty() &&
                     std::ranges::any_of(block.elements, &Element::is_random_bind);
  if (!hidden.empty() || draws) return attach_alone(block, choose_order(block, {}), flow);

  const JoinOrder inline_order = choose_order(block, flow.shape, demand);
  if (may_run_alone && block.elements.size() > 1) {
    const JoinOrder own_order = choose_order(block, {});
    const double own_cost = own_order.cost + own_order.estimate.rows + flow.shape.estimate.rows +
                            flow.shape.estimate.joined_rows(own_order.estimate);
    // A guess at the input can be far too high, and then running alone loses far more.
    if (2 * own_cost < inline_order.cost) return attach_alone(block, own_order, flow);
  }
  attach_inline(block, inline_order, flow, demand);
}

Expression attach_tests(Formula& formula, Flow& flow) {
  for (const Formula::Test& test : formula.tests) {
    flow.add(make_exists_value(plan_test(test, flow), test.result, flow.planner().fresh(),
                               flow.context()));
  }
  return std::move(formula.expression);
}

std::vector<Formula*> pointers_to(std::vector<Formula>& formulas) {
  std::vector<Formula*> pointers(formulas.size());
  std::iota(pointers.begin(), pointers.end(), formulas.data());
  return pointers;
}

// Each step takes a frame of the stack, and nothing limits the filters of a query.
void attach_filters(std::span<Formula* const> filters, Flow& flow) {
  constexpr size_t most_single_filters = 256;
  Formula rest = {.expression = {.kind = Expression::Kind::call, .name = "&&"}};
  for (Formula* filter : filters) {
    if (!filter->tests.empty()) continue;
    if (++flow.planner().filter_steps <= most_single_filters) {
      attach_filter(*filter, flow);
    } else {
      rest.expression.arguments.push_back(std::move(filter->expression));
      rest.share = std::min(rest.share, filter->share);
    }
  }
  if (auto& operands = rest.expression.arguments; !operands.empty()) {
    if (operands.size() == 1) rest.expression = Expression(std::move(operands[0]));
    attach_filter(rest, flow);
  }
  for (Formula* filter : filters) {
    if (!filter->tests.empty()) attach_filter(*filter, flow);
  }
}

void attach_bind(Expression expression, Variable variable, Flow& flow) {
  Shape& shape = flow.shape;
  if (expression.kind == Expression::Kind::constant ||
      (expression.kind == Expression::Kind::variable &&
       shape.certain.contains(expression.variable))) {
    shape.certain.add(variable);
  }
  shape.possible.add(variable);
  shape.estimate.set_distinct(variable, shape.estimate.distinct(variables_read(expression)));
  std::vector<Bind> binds;
  binds.push_back({std::move(expression), variable});
  flow.add(make_bind(std::move(binds), flow.context()));
}

Variable variable_for(Expression expression, Flow& flow) {
  if (expression.kind == Expression::Kind::variable) return expression.variable;
  const Variable variable = flow.planner().fresh();
  attach_bind(std::move(expression), variable, flow);
  return variable;
}

}  // namespace ternion::sparql
