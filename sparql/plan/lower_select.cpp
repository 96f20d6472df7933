// What follows a query's WHERE: groups, windows, computed columns, order, DISTINCT and LIMIT.
#include "sparql/algebra/scope.h"
#include "sparql/exec/operators/compute.h"
#include "sparql/exec/operators/group_by.h"
#include "sparql/exec/operators/modifiers.h"
#include "sparql/exec/operators/sort.h"
#include "sparql/expressions/accumulator.h"
#include "sparql/expressions/window.h"
#include "sparql/plan/attach.h"
#include "sparql/plan/demand.h"
#include "sparql/plan/lower.h"

namespace ternion::sparql {
namespace {

class SelectPlanning {
 public:
  SelectPlanning(const Select& select, const GraphScope& scope, Flow& flow)
      : select_(select),
        scope_(scope),
        flow_(flow),
        projection_(select.projection),
        demand_(demand_of(select)) {}

  void run() {
    match();
    if (select_.grouped) group();
    std::vector<Formula> having;
    for (const Expression& condition : conjuncts_of(select_.having))
      having.push_back(lower(condition));
    attach_filters(pointers_to(having), flow_);
    if (select_.values && !values_join_early())
      values_element(*select_.values, flow_.planner()).attach(flow_);
    if (!select_.windows.empty()) apply_windows();
    bind_columns();
    order_and_cut();
    flow_.shape = flow_.shape.projected(projection_);
  }

 private:
  Formula lower(const Expression& expression) const {
    return lower_formula(expression, scope_, flow_.planner());
  }

  /// The expression without EXISTS, whose results the flow gets.
  Expression prepared(const Expression& expression) {
    Formula formula = lower(expression);
    return attach_tests(formula, flow_);
  }

  bool values_join_early() const {
    return select_.values && !select_.grouped && select_.having.empty();
  }

  /// The variables for which starting from given values is no more than a join with the result.
  VariableSet joinable(const Block& where) const {
    const bool sees_all_rows = select_.limit || select_.offset != 0 || !select_.windows.empty();
    if (sees_all_rows || where.usage.random) return {};
    VariableSet variables =
        where.shape.certain - where.usage.sensitive - where.usage.sealed - where.usage.endpoints;
    if (!select_.grouped) return variables;
    VariableSet keys;
    for (const Bind& key : select_.keys) keys.add(key.variable);
    return variables & keys;
  }

  void match() {
    Block where = lower_group(select_.where, scope_, flow_.planner());
    flow_.sealed = projection_ - joinable(where);
    for (const Bind& bind : select_.binds) flow_.sealed.remove(bind.variable);
    for (const Bind& key : select_.keys) flow_.order_wish.add(key.variable);
    if (select_.distinct && !select_.grouped) flow_.order_wish = projection_;
    if (values_join_early()) values_element(*select_.values, flow_.planner()).attach(flow_);
    attach(where, flow_, demand_);
  }

  void group() {
    std::vector<Variable> keys;
    for (const auto& [expression, variable] : select_.keys) {
      if (expression.kind != Expression::Kind::variable || expression.variable != variable) {
        attach_bind(prepared(expression), variable, flow_);
      }
      if (std::ranges::find(keys, variable) == keys.end()) keys.push_back(variable);
    }
    std::vector<Aggregate> aggregates = select_.aggregates;
    for (Aggregate& aggregate : aggregates) {
      for (Expression& argument : aggregate.arguments) {
        argument = value_of(variable_for(prepared(argument), flow_));
      }
      validate(aggregate);
    }
    const VariableSet key_set(keys);
    const double groups = keys.empty() ? 1 : flow_.shape.estimate.distinct(key_set);
    flow_.shape = flow_.shape.projected(key_set);
    flow_.shape.estimate.rows = groups;
    for (const Aggregate& aggregate : aggregates) note_computed(aggregate.result);
    flow_.wrap([&](Pipeline input) {
      return make_group_by(std::move(input), keys, std::move(aggregates), visible_variables(),
                           flow_.context());
    });
  }

  VariableSet visible_variables() const {
    std::vector<Variable> variables = in_scope(select_.where);
    const auto& names = flow_.context().declarations.variables;
    std::erase_if(variables, [&](Variable variable) { return names[variable].starts_with('.'); });
    return VariableSet(std::move(variables));
  }

  void apply_windows() {
    std::vector<Window> windows = select_.windows;
    for (Window& window : windows) {
      for (Expression& argument : window.function.arguments) argument = prepared(argument);
      for (Expression& key : window.partition) key = prepared(key);
      for (OrderKey& key : window.order) key.expression = prepared(key.expression);
      validate(window);
      note_computed(window.function.result);
    }
    flow_.wrap([&](Pipeline input) {
      return make_windows(std::move(input), std::move(windows), flow_.context());
    });
  }

  /// In one step where it can, so that BNODE("x") is one node throughout a row.
  void bind_columns() {
    std::vector<Bind> binds;
    const auto flush = [&] {
      if (binds.empty()) return;
      for (const Bind& bind : binds) note_computed(bind.variable);
      flow_.add(make_bind(std::exchange(binds, {}), flow_.context()));
    };
    for (const Bind& bind : select_.binds) {
      Formula formula = lower(bind.expression);
      if (!formula.tests.empty()) flush();
      binds.push_back({attach_tests(formula, flow_), bind.variable});
    }
    flush();
  }

  void note_computed(Variable variable) {
    flow_.shape.possible.add(variable);
    flow_.shape.estimate.set_distinct(variable, flow_.shape.estimate.rows);
  }

  void order_and_cut() {
    std::vector<SortKey> keys;
    for (const auto& [expression, descending] : select_.order) {
      const bool is_variable = expression.kind == Expression::Kind::variable;
      keys.push_back({{prepared(expression), descending},
                      is_variable ? expression.variable : flow_.planner().fresh()});
    }
    // DISTINCT may precede the sort, and so allow a top-k, if it keeps the sort's keys.
    const bool distinct_last =
        select_.distinct && std::ranges::any_of(keys, [&](const SortKey& key) {
          return !projection_.contains(key.variable);
        });
    if (select_.distinct && !distinct_last) drop_repeats();
    std::optional<uint64_t> end;
    if (select_.limit && *select_.limit <= UINT64_MAX - select_.offset)
      end = select_.offset + *select_.limit;
    if (!keys.empty()) sort(std::move(keys), distinct_last ? std::nullopt : end);
    if (distinct_last) drop_repeats();
    if (select_.offset == 0 && !select_.limit) return;
    expect_at_most(select_.limit);
    flow_.wrap([&](Pipeline input) {
      return make_slice(std::move(input), select_.offset, select_.limit, flow_.context());
    });
  }

  void sort(std::vector<SortKey> keys, std::optional<uint64_t> limit) {
    expect_at_most(limit);
    const auto bar = demand_.bar
                         ? demand_.bar
                         : std::make_shared<TopBar>(keys[0].variable, keys[0].order.descending);
    flow_.wrap([&](Pipeline input) {
      return make_sort(std::move(input), std::move(keys), limit, bar, flow_.context());
    });
  }

  void drop_repeats() {
    flow_.shape.estimate.rows = flow_.shape.estimate.distinct(projection_);
    flow_.wrap([&](Pipeline input) {
      return make_distinct(std::move(input), projection_, flow_.context());
    });
  }

  void expect_at_most(std::optional<uint64_t> rows) {
    if (rows) flow_.shape.estimate.rows = std::min<double>(flow_.shape.estimate.rows, *rows);
  }

  const Select& select_;
  const GraphScope& scope_;
  Flow& flow_;
  VariableSet projection_;
  Demand demand_;
};

}  // namespace

void plan_select(const Select& select, const GraphScope& scope, Flow& flow) {
  SelectPlanning(select, scope, flow).run();
}

}  // namespace ternion::sparql
