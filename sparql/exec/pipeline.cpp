#include "sparql/exec/pipeline.h"

namespace ternion::sparql {
namespace {

Batches read_parts(Source& source, size_t first, size_t end, size_t stride) {
  for (size_t part = first; part < end; part += stride) {
    for (Batch& batch : source.read(part)) co_yield batch;
  }
}

}  // namespace

void Steps::require(VariableSet& needed) const {
  for (size_t i = steps_.size(); i-- > 0;) steps_[i]->require(needed);
}

void Steps::settle_for_one() const {
  if (!steps_.empty()) steps_.back()->settle_for_one();
}

Batches Steps::apply(Batches input, size_t first) const {
  for (size_t i = first; i < steps_.size(); ++i) input = steps_[i]->apply(std::move(input));
  return input;
}

double Steps::work(size_t first) const {
  double rows = 0;
  for (size_t i = first; i < steps_.size(); ++i) rows += steps_[i]->estimate.value_or(0);
  return rows;
}

void Steps::report_to(PlanReport& parent) const {
  for (const StepPointer& step : steps_) parent.children.push_back(step->report());
}

void Pipeline::require(VariableSet needed) const {
  steps.require(needed);
  source->require(needed);
}

size_t Pipeline::open() const {
  // The count does not depend on the threads.
  constexpr double most_parts = 4096;
  constexpr double least_rows_per_step = 1024;  // Each part sets up every step.
  const double part_work = std::max(rows_per_part, least_rows_per_step * steps.size());
  return source->open(static_cast<size_t>(std::clamp(work() / part_work, 1.0, most_parts)));
}

Batches Pipeline::read(size_t first, size_t end, size_t stride) const {
  return steps.apply(read_parts(*source, first, end, stride));
}

double Pipeline::rows_before(size_t step) const {
  return (step == 0 ? source->estimate : steps[step - 1].estimate).value_or(0);
}

void Pipeline::report_to(PlanReport& parent) const {
  parent.children.push_back(source->report());
  steps.report_to(parent);
}

}  // namespace ternion::sparql
