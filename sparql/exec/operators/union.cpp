#include "sparql/exec/operators/union.h"

namespace ternion::sparql {
namespace {

template <class Branch>
PlanReport describe_union(const std::vector<Branch>& branches) {
  PlanReport report = {"Union"};
  for (const Branch& branch : branches) {
    PlanReport& child = report.children.emplace_back(PlanReport{"Branch"});
    branch.report_to(child);
    if (child.children.empty()) continue;
    child.estimated_rows = child.children.back().estimated_rows;
    child.rows = child.children.back().rows;
  }
  return report;
}

/// What is needed of each branch. None is told of what only the others bring, since each of its
/// operators keeps a copy.
std::vector<VariableSet> needed_of_each(const VariableSet& needed,
                                        const std::vector<VariableSet>& brought) {
  std::vector<Variable> all;
  for (const VariableSet& own : brought) all.insert(all.end(), own.begin(), own.end());
  const VariableSet passing = needed - VariableSet(std::move(all));
  std::vector<VariableSet> each;
  each.reserve(brought.size());
  for (const VariableSet& own : brought) each.push_back(passing | (needed & own));
  return each;
}

class UnionSource final : public Source {
 public:
  UnionSource(std::vector<Pipeline> branches, std::vector<VariableSet> brought, Context& context)
      : Source(context), branches_(std::move(branches)), brought_(std::move(brought)) {}

  void require(VariableSet& needed) override {
    std::vector<VariableSet> each = needed_of_each(needed, brought_);
    for (size_t i = 0; i < each.size(); ++i) branches_[i].require(std::move(each[i]));
  }

 private:
  PlanReport describe() const override { return describe_union(branches_); }

  size_t prepare(size_t wanted) override {
    for (const Pipeline& branch : branches_) starts_.push_back(starts_.back() + branch.open());
    parts_ = std::min(starts_.back(), wanted == 1 ? 1 : starts_.back());
    return parts_;
  }

  Batches produce(size_t part) override {
    for (size_t i = part; i < starts_.back(); i += parts_) {
      const size_t branch = std::ranges::upper_bound(starts_, i) - starts_.begin() - 1;
      const size_t own_part = i - starts_[branch];
      for (Batch& batch : branches_[branch].read(own_part, own_part + 1)) co_yield batch;
    }
  }

  std::vector<Pipeline> branches_;
  std::vector<VariableSet> brought_;
  std::vector<size_t> starts_ = {0};  ///< Of each branch's parts, among those of all.
  size_t parts_ = 0;
};

class UnionStep final : public Step {
 public:
  UnionStep(std::vector<Steps> branches, std::vector<VariableSet> brought, Context& context)
      : Step(context), branches_(std::move(branches)), brought_(std::move(brought)) {}

  void require(VariableSet& needed) override {
    std::vector<VariableSet> each = needed_of_each(needed, brought_);
    for (size_t i = 0; i < each.size(); ++i) {
      branches_[i].require(each[i]);
      needed |= each[i];
    }
  }

  void settle_for_one() override {
    for (const Steps& branch : branches_) branch.settle_for_one();
  }

 private:
  PlanReport describe() const override { return describe_union(branches_); }

  Batches transform(Batches input) override {
    for (const Batch& batch : input) {
      for (const Steps& branch : branches_) {
        for (Batch& result : branch.apply(stream_of(batch))) co_yield result;
      }
    }
  }

  std::vector<Steps> branches_;
  std::vector<VariableSet> brought_;
};

}  // namespace

SourcePointer make_union(std::vector<Pipeline> branches, std::vector<VariableSet> brought,
                         Context& context) {
  return std::make_unique<UnionSource>(std::move(branches), std::move(brought), context);
}

StepPointer make_union(std::vector<Steps> branches, std::vector<VariableSet> brought,
                       Context& context) {
  return std::make_unique<UnionStep>(std::move(branches), std::move(brought), context);
}

}  // namespace ternion::sparql
