// Groups, and the patterns that hold groups.
#include "sparql/algebra/mentions.h"
#include "sparql/exec/operators/compute.h"
#include "sparql/exec/operators/correlated.h"
#include "sparql/exec/operators/hash_join.h"
#include "sparql/exec/operators/union.h"
#include "sparql/plan/attach.h"
#include "sparql/plan/join_order.h"
#include "sparql/plan/lower.h"
#include "sparql/plan/skew.h"

namespace ternion::sparql {
namespace {

Element nested_element(Block inner) {
  const auto block = std::make_shared<Block>(std::move(inner));
  return {.shape = block->shape, .usage = block->usage, .attach = [block](Flow& flow) {
            attach(*block, flow);
          }};
}

Element optional_element(Block inner) {
  const auto block = std::make_shared<Block>(std::move(inner));
  Element element = {.role = Element::Role::optional, .shape = block->shape, .usage = block->usage};
  element.shape.certain = {};
  element.attach = [block, element](Flow& flow) {
    Flow extended = flow.branch();
    attach(*block, extended);
    element.apply_to(flow.shape);
    flow.add(make_optional(extended.finish_branch(), element.shape.possible, flow.planner().fresh(),
                           flow.context()));
  };
  return element;
}

/// A row is dropped only for a partner with which it shares one of `overlap`.
Element minus_element(Block inner, const VariableSet& overlap) {
  const auto block = std::make_shared<Block>(std::move(inner));
  Element element = {.role = Element::Role::minus, .usage = block->usage};
  element.attach = [block, overlap, element](Flow& flow) {
    Flow partners = flow.branch();
    if (overlap.intersects(flow.shape.certain & block->shape.certain)) {
      attach(*block, partners, {.distinct = VariableSet()});
    } else {
      Flow alone(flow.planner());
      attach(*block, alone);
      partners.add(make_hash_join(alone.finish(), flow.shape.possible & block->shape.possible,
                                  overlap, flow.context()));
    }
    element.apply_to(flow.shape);
    flow.add(
        make_exists_filter(partners.finish_branch(), true, flow.planner().fresh(), flow.context()));
  };
  return element;
}

Element bind_element(Formula value, Variable variable) {
  const auto formula = std::make_shared<Formula>(std::move(value));
  Element element = {
      .role = Element::Role::bind, .shape = {.possible = {variable}}, .usage = formula->usage};
  if (formula->expression.kind == Expression::Kind::constant) element.shape.certain = {variable};
  element.usage.mentioned.add(variable);
  element.attach = [formula, variable](Flow& flow) {
    if (!flow.shape.certain.contains(variable))
      return attach_bind(attach_tests(*formula, flow), variable, flow);
    // Only EXISTS gets here: the value must agree with the one from outside.
    const Variable value = flow.planner().fresh();
    attach_bind(attach_tests(*formula, flow), value, flow);
    flow.add(make_rename({{value, variable}}, flow.context()));
  };
  return element;
}

/// GRAPH ?name { ... } where the block has the graph in `graph`, since it uses ?name itself.
Element renamed_graph_element(Block inner, Variable graph, Variable name) {
  Element element = nested_element(std::move(inner));
  element.shape.certain.add(name);
  element.shape.possible.add(name);
  element.shape.estimate.set_distinct(name, element.shape.estimate.distinct(graph));
  element.usage.mentioned.add(name);
  element.attach = [attach_inner = std::move(element.attach), graph, name](Flow& flow) {
    if (flow.shape.certain.contains(name)) attach_bind(value_of(name), graph, flow);
    attach_inner(flow);
    flow.shape.certain.add(name);
    flow.shape.possible.add(name);
    flow.shape.estimate.set_distinct(name, flow.shape.estimate.distinct(graph));
    flow.add(make_rename({{graph, name}}, flow.context()));
  };
  return element;
}

/// Takes a group's patterns into a block, one after the other.
class GroupLowering {
 public:
  /// `bounds` come from the filters of the groups around it.
  GroupLowering(const Group& group, GraphScope scope, Planner& planner,
                std::vector<Bound> bounds = {})
      : filters_(conjuncts_of(group.filters)),
        bounds_(std::move(bounds)),
        scope_(std::move(scope)),
        planner_(planner) {
    for (const Expression& filter : filters_) add_bounds(filter, bounds_);
    for (const Pattern& pattern : group.elements) {
      planner.context().job.check();
      std::visit([&](const auto& node) { add(node); }, pattern.node);
    }
  }

  /// Within GRAPH ?g, rows that no triple gave must still stand once for each graph.
  GroupLowering& bind_graph() {
    if (!block_.shape.certain.includes(scope_.variables()))
      block_.add(graphs_element(scope_, planner_));
    return *this;
  }

  /// Adds the filters. Those of an OPTIONAL see the rows that it extends.
  Block finish(bool is_optional = false) {
    for (Expression& condition : filters_) {
      Formula filter = lower_formula(std::move(condition), scope_, planner_);
      if (filter.usage.mentioned.intersects(scope_.variables())) bind_graph();
      if (is_bound(filter.expression) && block_.usage.bounded.includes(filter.usage.mentioned))
        filter.share = 1;
      const bool on_certain = block_.shape.certain.includes(filter.usage.mentioned);
      if (const auto allowed = on_certain && filter.tests.empty()
                                   ? values_allowed_by(filter.expression)
                                   : std::nullopt) {
        block_.add(values_element(*allowed, planner_));
      } else if (is_optional && !on_certain) {
        block_.usage.include(filter.usage);
        block_.conditions.push_back(std::move(filter));
      } else {
        block_.add_filter(std::move(filter));
      }
    }
    handicap_twins(block_, *planner_.context().snapshot);
    measure(block_);
    return std::move(block_);
  }

 private:
  void add_element(Element element) {
    if (!element.is_join() && element.usage.mentioned.intersects(scope_.variables())) bind_graph();
    block_.add(std::move(element));
  }

  void add_block(Block inner) {
    if (!inner.is_plain()) return add_element(nested_element(std::move(inner)));
    for (Element& element : inner.elements) block_.add(std::move(element));
    for (Formula& filter : inner.filters) block_.add_filter(std::move(filter));
  }

  Slot slot(const TermPattern& term) { return lower_term(term, planner_, triple_terms_); }

  void add_with_triple_terms(Element element) {
    add_element(std::move(element));
    for (Element& part : std::exchange(triple_terms_, {})) add_element(std::move(part));
  }

  void add(const TriplePattern& triple) {
    add_with_triple_terms(
        triple_element({slot(triple.subject), slot(triple.predicate), slot(triple.object)}, scope_,
                       planner_, bounds_));
  }

  void add(const PathPattern& path) {
    const Slot subject = slot(path.subject);
    add_with_triple_terms(path_element(subject, path.path, slot(path.object), scope_, planner_));
  }

  /// A group whose rows become part of this one's, so that its bounds hold there too.
  Block lower_joined(const Group& group, GraphScope scope) const {
    return GroupLowering(group, std::move(scope), planner_, bounds_).finish();
  }

  void add(const Group& group) { add_block(lower_joined(group, scope_)); }

  void add(const Optional& optional) {
    add_element(optional_element(GroupLowering(optional.group, scope_, planner_).finish(true)));
  }

  void add(const Minus& minus) {
    Block inner = lower_group(minus.group, scope_, planner_);
    const VariableSet overlap = (inner.shape.possible & block_.shape.possible) - scope_.variables();
    if (!overlap.intersects(inner.shape.certain & block_.shape.certain)) {
      inner.usage.sealed |= inner.usage.mentioned - scope_.variables();
    }
    if (!overlap.empty()) add_element(minus_element(std::move(inner), overlap));
  }

  void add(const Bind& bind) {
    add_element(bind_element(lower_formula(bind.expression, scope_, planner_), bind.variable));
  }

  void add(const Union& alternatives) {
    std::vector<Block> branches;
    branches.reserve(alternatives.branches.size());
    for (const Group& branch : alternatives.branches)
      branches.push_back(lower_joined(branch, scope_));
    add_element(union_element(std::move(branches)));
  }

  void add(const GraphPattern& pattern) {
    Context& context = planner_.context();
    if (const auto* name = std::get_if<Variable>(&pattern.name)) {
      const Variable graph = VariableSet(variables_mentioned(pattern.group)).contains(*name)
                                 ? planner_.fresh()
                                 : *name;
      Block inner = GroupLowering(pattern.group, planner_.each_named_graph(graph), planner_)
                        .bind_graph()
                        .finish();
      if (graph == *name) return add_block(std::move(inner));
      return add_element(renamed_graph_element(std::move(inner), graph, *name));
    }
    const Id graph = slot(pattern.name).term;
    const bool exists =
        planner_.named_graphs().contains(graph) && context.snapshot->has_named_graph(graph);
    if (!exists) add_element(values_element({}, planner_));
    add_block(lower_joined(pattern.group,
                           planner_.only(exists ? std::vector{graph} : std::vector<Id>())));
  }

  void add(const Values& values) { add_element(values_element(values, planner_)); }
  void add(const Service& service) { add_element(service_element(service, scope_, planner_)); }

  void add(const std::shared_ptr<const Select>& select) {
    add_element(subquery_element(*select, scope_, planner_));
  }

  std::vector<Expression> filters_;
  std::vector<Bound> bounds_;
  GraphScope scope_;
  Planner& planner_;
  Block block_;
  std::vector<Element> triple_terms_;
};

}  // namespace

void measure(Block& block) { block.shape.estimate = choose_order(block, {}).estimate; }

Block lower_group(const Group& group, const GraphScope& scope, Planner& planner) {
  return GroupLowering(group, scope, planner).finish();
}

Element union_element(std::vector<Block> branches) {
  Element element = {.shape = {.certain = branches[0].shape.certain, .estimate = {0, {}}}};
  for (const Block& branch : branches) {
    element.shape.certain = element.shape.certain & branch.shape.certain;
    element.shape.possible |= branch.shape.possible;
    element.shape.estimate.unite(branch.shape.estimate);
    element.usage.include(branch.usage);
  }
  element.attach = [blocks = std::make_shared<std::vector<Block>>(std::move(branches)),
                    shape = element.shape](Flow& flow) {
    std::vector<Pipeline> pipelines;
    std::vector<Steps> steps;
    std::vector<VariableSet> brought;
    for (Block& block : *blocks) {
      Flow branch = flow.at_start() ? Flow(flow.planner()) : flow.branch();
      attach(block, branch);
      brought.push_back(branch.shape.possible - flow.shape.possible);
      if (flow.at_start()) {
        pipelines.push_back(branch.finish());
      } else {
        steps.push_back(branch.finish_branch());
      }
    }
    flow.shape.join(shape);
    if (flow.at_start())
      return flow.start(make_union(std::move(pipelines), std::move(brought), flow.context()));
    flow.add(make_union(std::move(steps), std::move(brought), flow.context()));
  };
  return element;
}

}  // namespace ternion::sparql
