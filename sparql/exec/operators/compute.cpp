#include "sparql/exec/operators/compute.h"

#include <map>
#include <numeric>

#include "sparql/exec/labels.h"
#include "sparql/expressions/evaluator.h"

namespace ternion::sparql {
namespace {

class FilterStep final : public Step {
 public:
  FilterStep(Expression condition, Context& context)
      : Step(context), condition_(std::move(condition)) {}

  void require(VariableSet& needed) override {
    keep_ = needed;
    needed |= variables_read(condition_);
  }

 private:
  PlanReport describe() const override { return {"Filter " + label_of(condition_, context())}; }

  Batches transform(Batches input) override {
    std::optional<Evaluator> evaluator;
    for (Batch& batch : input) {
      if (!evaluator) evaluator.emplace(condition_, context());
      const Selection rows = evaluator->select(batch);
      if (rows.empty()) continue;
      batch.keep_columns(keep_.sorted());
      batch.keep_rows(rows);
      co_yield batch;
    }
  }

  Expression condition_;
  VariableSet keep_;
};

class BindStep final : public Step {
 public:
  BindStep(std::vector<Bind> binds, Context& context) : Step(context), binds_(std::move(binds)) {}

  void require(VariableSet& needed) override {
    for (size_t i = binds_.size(); i-- > 0;) {
      if (needed.contains(binds_[i].variable)) {
        needed |= variables_read(binds_[i].expression);
      } else {
        binds_.erase(binds_.begin() + i);
      }
    }
  }

 private:
  PlanReport describe() const override {
    std::string label = binds_.empty() ? "Bind nothing that is used" : "Bind";
    for (const auto& [expression, variable] : binds_) {
      label += (label == "Bind" ? " " : ", ") + label_of(variable, context()) + " = " +
               label_of(expression, context());
    }
    return {label};
  }

  Batches transform(Batches input) override {
    std::vector<Evaluator> evaluators;
    for (Batch& batch : input) {
      LabelledBlanks blanks;
      for (size_t i = 0; i < binds_.size(); ++i) {
        if (i == evaluators.size()) evaluators.emplace_back(binds_[i].expression, context());
        batch.set(binds_[i].variable, evaluators[i].evaluate(batch, blanks));
      }
      co_yield batch;
    }
  }

  std::vector<Bind> binds_;
};

class Rename final : public Step {
 public:
  Rename(Renaming renaming, Context& context) : Step(context), renaming_(std::move(renaming)) {
    for (const auto& [from, to] : renaming_) {
      old_names_.push_back(from);
      new_names_.push_back(to);
    }
  }

  void require(VariableSet& needed) override {
    needed |= VariableSet(old_names_) | VariableSet(new_names_);
  }

 private:
  PlanReport describe() const override {
    return {"Rename " + label_of(old_names_, context()) + " to " + label_of(new_names_, context())};
  }

  Batches transform(Batches input) override {
    const std::map<Variable, Variable> new_name_of(renaming_.begin(), renaming_.end());
    for (Batch& batch : input) {
      std::multimap<Variable, Column*> sources;
      for (auto& [variable, ids] : batch.columns()) {
        const auto found = new_name_of.find(variable);
        sources.emplace(found == new_name_of.end() ? variable : found->second, &ids);
      }
      Batch renamed(batch.rows());
      Selection agreeing(batch.rows());
      std::iota(agreeing.begin(), agreeing.end(), 0);
      for (const auto& [variable, ids] : sources) {
        if (Id* known = renamed.find(variable)) {
          join_columns(known, ids->data(), agreeing);
        } else {
          renamed.set(variable, std::move(*ids));
        }
      }
      renamed.keep_rows(agreeing);
      if (renamed.rows() != 0) co_yield renamed;
    }
  }

  static void join_columns(Id* known, const Id* more, Selection& agreeing) {
    std::erase_if(agreeing, [&](uint32_t row) {
      if (known[row] == no_id) known[row] = more[row];
      return more[row] != no_id && more[row] != known[row];
    });
  }

  Renaming renaming_;
  std::vector<Variable> old_names_;
  std::vector<Variable> new_names_;
};

}  // namespace

StepPointer make_filter(Expression condition, Context& context) {
  return std::make_unique<FilterStep>(std::move(condition), context);
}

StepPointer make_bind(std::vector<Bind> binds, Context& context) {
  return std::make_unique<BindStep>(std::move(binds), context);
}

StepPointer make_rename(Renaming renaming, Context& context) {
  return std::make_unique<Rename>(std::move(renaming), context);
}

}  // namespace ternion::sparql
