// What the planning of one query shares.
#pragma once

#include <atomic>
#include <memory>

#include "sparql/exec/operators/quad_pattern.h"
#include "sparql/plan/dataset.h"

namespace ternion::sparql {

/// Thread-safe, since some branches are planned while the query runs.
class Planner {
 public:
  Planner(Dataset dataset, Context& context)
      : context_(context),
        dataset_(std::make_shared<const Dataset>(std::move(dataset))),
        next_variable_(context.declarations.variables.size()) {}

  Context& context() const { return context_; }

  /// A variable that the query does not have.
  Variable fresh() { return next_variable_++; }

  /// How many subqueries have been planned, each as often as it was.
  std::atomic<size_t> subqueries = 0;

  std::atomic<size_t> filter_steps = 0;

  GraphScope default_scope() const { return {{dataset_, &dataset_->default_graph}}; }
  GraphScope each_named_graph(Variable name) const { return {{dataset_, &named_graphs()}, name}; }
  const store::GraphSet& named_graphs() const { return dataset_->named_graphs; }

  GraphScope only(std::vector<Id> graphs) const {
    return {std::make_shared<const store::GraphSet>(
        store::GraphSet::listed(std::move(graphs), *context_.snapshot))};
  }

 private:
  Context& context_;
  std::shared_ptr<const Dataset> dataset_;
  std::atomic<Variable> next_variable_;
};

}  // namespace ternion::sparql
