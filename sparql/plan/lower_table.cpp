// Elements whose rows do not depend on their input: VALUES, subqueries and services.

#include "sparql/algebra/scope.h"
#include "sparql/exec/drive.h"
#include "sparql/exec/labels.h"
#include "sparql/exec/operators/keyed_join.h"
#include "sparql/exec/operators/service.h"
#include "sparql/exec/operators/table_source.h"
#include "sparql/exec/tables/join.h"
#include "sparql/federation/remote_service.h"
#include "sparql/plan/attach.h"
#include "sparql/plan/lower.h"
#include "sparql/plan/subquery.h"

namespace ternion::sparql {
namespace {

using PlanInScope = std::function<Flow(const GraphScope&)>;

Element source_element(SourcePointer source, Shape shape, Planner& planner) {
  Flow flow(planner);
  flow.shape = std::move(shape);
  flow.start(std::move(source));
  return table_element(std::move(flow));
}

/// Has an element wait until another has bound the variable, if one does.
void wait_for(Variable variable, Element& element) {
  element.usage.mentioned.add(variable);
  element.handicap = [variable](const VariableSet& certain) {
    return certain.contains(variable) ? 1 : 0;
  };
}

KeyedRows rows_of_each_graph(const PlanInScope& plan, const GraphScope& scope,
                             const VariableSet& variables, Planner& planner) {
  struct FirstPlan {
    std::once_flag once;
    PlanReport report;
  };
  const auto first = std::make_shared<FirstPlan>();
  Context& context = planner.context();
  const auto fetch = [=, &planner, &context](Id graph, Reservation& memory) {
    if (!scope.graphs->contains(graph) || !context.snapshot->has_named_graph(graph)) return Batch();
    const Pipeline pipeline = plan(planner.only({graph})).finish();
    pipeline.require(variables);
    Batch rows = collect(pipeline, memory);
    rows.keep_columns(variables.sorted());
    std::call_once(first->once, [&] { pipeline.report_to(first->report); });
    return rows;
  };
  const auto describe = [first, name = *scope.variable, &context] {
    PlanReport report = first->report;
    report.label = "Join, for each graph " + label_of(name, context) + " as for the first, with";
    return report;
  };
  return {fetch, describe, variables};
}

/// Within GRAPH ?g, what sees all its rows at once runs for each graph on its own.
Element per_graph_element(const PlanInScope& plan, const GraphScope& scope, Planner& planner) {
  if (!scope.variable) return table_element(plan(scope));
  Element element = table_element(plan({scope.graphs}));
  KeyedRows rows = rows_of_each_graph(plan, scope, element.shape.possible, planner);
  const Shape graphs = graphs_element(scope, planner).shape;
  element.shape.certain |= graphs.certain;
  element.shape.possible |= graphs.possible;
  element.shape.estimate.set_distinct(*scope.variable, graphs.estimate.rows);
  wait_for(*scope.variable, element);
  element.attach = [rows = std::move(rows), scope, shape = element.shape](Flow& flow) {
    if (!flow.shape.certain.contains(*scope.variable))
      graphs_element(scope, flow.planner()).attach(flow);
    flow.shape.join(shape);
    flow.add(make_keyed_join(*scope.variable, rows, flow.context()));
  };
  return element;
}

Flow plan_algorithm(const Service& service, const GraphScope& around, Planner& planner) {
  Context& context = planner.context();
  ServiceCall call(service, context.declarations);
  const std::optional<Id> named = call.named_graph(context);
  const GraphScope scope = named ? planner.only({*named}) : around;
  store::GraphSet graphs = *scope.graphs;
  std::optional<Pipeline> edges;
  double rows = 0;
  if (call.pattern()) {
    Flow pattern(planner);
    Block block = lower_group(*call.pattern(), scope, planner);
    attach(block, pattern);
    rows = pattern.shape.estimate.rows;
    edges = pattern.finish();
  }
  Flow flow(planner);
  const VariableSet outputs(call.outputs());
  // Never zero, which would mean that it need not run, and so give no notice.
  rows = std::max({rows, call.estimate_rows(context, graphs), 1.0});
  flow.shape = {VariableSet(call.certain_outputs()), outputs, {rows, outputs}};
  flow.start(make_algorithm(std::move(call), std::move(graphs), std::move(edges), context));
  return flow;
}

KeyedRows answers_of(const Service& service, Variable endpoint, const VariableSet& variables,
                     Context& context) {
  const auto fetch = [&service, variables, &context](Id name, Reservation& memory) {
    if (tag_of(name) != Tag::iri) {
      if (service.silent) return Batch(1);
      throw Error(Fault::invalid, "the SERVICE's variable is not bound to an IRI",
                  service.location);
    }
    Terms terms = context.terms();
    Batch rows =
        call_remote_service(service, terms.term(name).value(), variables.sorted(), context);
    memory.grow(rows.bytes());
    return rows;
  };
  const auto describe = [endpoint, &context] {
    return PlanReport{"Join with the endpoint " + label_of(endpoint, context)};
  };
  const auto narrow = [&service, variables, &context](Id name, const Batch& partners,
                                                      Reservation& memory) -> std::optional<Batch> {
    if (tag_of(name) != Tag::iri) return std::nullopt;
    Terms terms = context.terms();
    auto rows = call_narrowed_service(service, terms.term(name).value(), variables.sorted(),
                                      partners, context);
    if (rows) memory.grow(rows->bytes());
    return rows;
  };
  return {fetch, describe, variables, narrow};
}

/// An endpoint's variable has its value from outside even where the group around may not see it.
Expression endpoint_of(const Service& service, const Flow& flow) {
  const auto* name = std::get_if<Variable>(&service.endpoint);
  if (!name) return {.constant = std::get<Term>(service.endpoint)};
  Expression first_bound = {.kind = Expression::Kind::call, .name = "COALESCE"};
  first_bound.arguments.push_back(value_of(*name));
  for (const auto& [variable, shelter] : flow.shelters) {
    if (variable == *name) first_bound.arguments.push_back(value_of(shelter));
  }
  return first_bound.arguments.size() == 1 ? value_of(*name) : first_bound;
}

Element remote_element(const Service& service) {
  constexpr double usual_answer_rows = 1000;
  const VariableSet variables(in_scope(service.group));
  Element element = {.role = Element::Role::table,
                     .shape = {{}, variables, {usual_answer_rows, variables}},
                     .usage = {variables}};
  if (const auto* name = std::get_if<Variable>(&service.endpoint)) {
    element.usage.mentioned.add(*name);
    element.usage.endpoints = {*name};
    element.usage.needs_input = true;
  }
  element.attach = [&service, shape = element.shape](Flow& flow) {
    const Variable endpoint = variable_for(endpoint_of(service, flow), flow);
    KeyedRows answers = answers_of(service, endpoint, shape.possible, flow.context());
    constexpr double too_many_to_send = 100'000;
    if (flow.shape.estimate.rows > too_many_to_send) answers.narrow = nullptr;
    flow.shape.join(shape);
    flow.add(make_keyed_join(endpoint, std::move(answers), flow.context()));
  };
  return element;
}

}  // namespace

Element table_element(Flow flow) {
  const auto planned = std::make_shared<Flow>(std::move(flow));
  return {
      .role = Element::Role::table,
      .shape = planned->shape,
      .usage = {.mentioned = planned->shape.possible | planned->sealed, .sealed = planned->sealed},
      .attach = [planned](Flow& input) { input.join(std::move(*planned)); }};
}

Element values_element(const Values& values, Planner& planner) {
  Context& context = planner.context();
  Terms terms = context.terms();
  const auto rows = std::make_shared<Batch>(values.rows.size());
  const VariableSet variables(values.variables);
  for (const Variable variable : variables) rows->overwrite(variable);  // Quickest in this order.
  for (size_t i = 0; i < values.variables.size(); ++i) {
    Id* ids = rows->overwrite(values.variables[i]);
    for (size_t row = 0; row < rows->rows(); ++row) {
      if (row % batch_rows == 0) context.job.check();
      ids[row] = terms.id(values.rows[row][i]);
      terms.release();
    }
  }
  Shape shape = {bound_throughout(*rows, variables), variables, Estimate(rows->rows(), variables)};
  return source_element(make_table(
                            "Values " + label_of(values.variables, context),
                            [rows] { return std::move(*rows); }, context),
                        std::move(shape), planner);
}

Element graphs_element(const GraphScope& scope, Planner& planner) {
  Context& context = planner.context();
  auto list = [scope, &context] {
    const std::vector<Id> graphs = scope.graphs->members(*context.snapshot);
    Batch rows(graphs.size());
    std::ranges::copy(graphs, rows.overwrite(*scope.variable));
    return rows;
  };
  const VariableSet name = scope.variables();
  return source_element(
      make_table("Named graphs " + label_of(*scope.variable, context), list, context),
      {name, name, Estimate(context.snapshot->cursor(store::Index::graphs).size(), name)}, planner);
}

Element subquery_element(const Select& select, const GraphScope& scope, Planner& planner) {
  if (!scope.variable) return narrowable_subquery(select, scope, planner);
  const auto plan = [&select, &planner](const GraphScope& graphs) {
    Flow flow(planner);
    plan_select(select, graphs, flow);
    return flow;
  };
  return per_graph_element(plan, scope, planner);
}

Element service_element(const Service& service, const GraphScope& scope, Planner& planner) {
  if (!is_algorithm_service(service)) return remote_element(service);
  const auto plan = [&service, &planner](const GraphScope& graphs) {
    return plan_algorithm(service, graphs, planner);
  };
  return per_graph_element(plan, scope, planner);
}

}  // namespace ternion::sparql
