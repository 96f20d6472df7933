#include "sparql/plan/schedule.h"

#include "sparql/exec/operators/modifiers.h"
#include "sparql/plan/attach.h"
#include "sparql/plan/cross_join.h"
#include "sparql/plan/cycles.h"
#include "sparql/plan/subquery.h"

namespace ternion::sparql {
namespace {

class Schedule {
 public:
  Schedule(Block& block, std::span<const size_t> order, std::vector<Formula*> filters,
           Demand demand)
      : block_(block),
        rest_(order.begin(), order.end()),
        filters_(std::move(filters)),
        demand_(std::move(demand)) {
    if (block.usage.random) demand_.distinct.reset();
  }

  void run(Flow& flow) {
    const VariableSet last_wish = flow.order_wish;
    if (!flow.at_start()) place_filters(flow, {});
    while (!rest_.empty()) {
      if (!flow.at_start() && next().role < Element::Role::relation && is_apart(next(), flow)) {
        Flow apart(flow.planner());
        do {
          place_next(apart, {});
          place_filters(apart, &flow);
        } while (!rest_.empty() && is_apart(next(), flow) &&
                 next().usage.mentioned.intersects(apart.shape.possible));
        std::vector<Formula*> links = filters_;
        std::erase_if(links, [&](Formula* f) {
          return !is_final(*f, flow.shape.certain | apart.shape.certain, {});
        });
        join_across(flow, std::move(apart), links);
      } else if (demand_.distinct && !flow.at_start()) {
        place_next_without_repeats(flow, *demand_.distinct);
      } else {
        place_next(flow, last_wish);
      }
      place_bar(flow);
      place_filters(flow, {});
    }
    attach_filters(filters_, flow);
  }

 private:
  Element& next() const { return block_.elements[rest_.front()]; }

  static bool is_apart(const Element& element, const Flow& flow) {
    return !element.usage.needs_input && !element.usage.random &&
           !element.usage.mentioned.intersects(flow.shape.possible);
  }

  void place_next(Flow& flow, const VariableSet& last_wish) {
    flow.context().job.check();
    if (attach_cycle(block_, rest_, flow)) return;
    Element& element = next();
    rest_.erase(rest_.begin());
    if (flow.at_start()) flow.order_wish = rest_.empty() ? last_wish : next().usage.mentioned;
    attach_narrowing(element, flow);
  }

  /// Those that a filter or an element from this place on reads, besides the wanted ones.
  VariableSet read_from(size_t place, VariableSet wanted) const {
    for (const Formula* filter : filters_) wanted |= filter->usage.mentioned;
    for (; place < rest_.size(); ++place) wanted |= block_.elements[rest_[place]].usage.mentioned;
    return wanted;
  }

  /// A chain of joins then costs as much as the terms that it reaches, not as the ways to them.
  void place_next_without_repeats(Flow& flow, const VariableSet& wanted) {
    const Element& element = next();
    const VariableSet brought = element.shape.possible - flow.shape.certain;
    const bool is_triple = element.triple.has_value();
    const bool only_tests = is_triple && !brought.intersects(read_from(1, wanted));
    const Estimate& estimate = flow.shape.estimate;
    // Only for a triple is the estimate good enough to say that it will not multiply the rows.
    const bool multiplies =
        is_triple
            ? !only_tests && estimate.joined_rows(element.shape.estimate) > 1.2 * estimate.rows
            : element.role == Element::Role::pattern || element.role == Element::Role::optional;
    if (multiplies && !flow.is_branch()) thin_out(flow, read_from(0, wanted) & flow.shape.possible);
    const double rows = estimate.rows;
    place_next(flow, {});
    if (!is_triple || brought.intersects(read_from(0, wanted))) return;
    flow.settle_for_one();
    flow.shape.estimate.rows = std::min(estimate.rows, rows);
  }

  /// Drops the rows that differ only in other variables, where there may well be some.
  static void thin_out(Flow& flow, const VariableSet& kept) {
    const double distinct = flow.shape.estimate.distinct(kept);
    if (kept == flow.shape.possible ||
        (kept.size() > 2 && 2 * distinct > flow.shape.estimate.rows)) {
      return;
    }
    flow.shape = flow.shape.projected(kept);
    flow.shape.estimate.rows = distinct;
    flow.wrap(
        [&](Pipeline input) { return make_thinning(std::move(input), kept, flow.context()); });
  }

  void place_bar(Flow& flow) {
    constexpr double too_few_to_raise_it = 64;
    if (!demand_.bar || rest_.empty() || flow.shape.estimate.rows <= too_few_to_raise_it ||
        !flow.shape.certain.contains(demand_.bar->variable())) {
      return;
    }
    flow.shape.estimate.rows *= share_above_bar;
    flow.add(make_bar_filter(std::exchange(demand_.bar, nullptr), flow.context()));
  }

  /// Whether nothing later can bind a variable of the filter: neither an element nor `main`.
  bool is_final(const Formula& filter, const VariableSet& certain, const Flow* main) const {
    if (filter.usage.random) return false;
    const VariableSet open = filter.usage.mentioned - certain;
    if (open.empty()) return true;
    return !(main && open.intersects(main->shape.possible)) &&
           std::ranges::none_of(
               rest_, [&](size_t i) { return open.intersects(block_.elements[i].shape.possible); });
  }

  void place_filters(Flow& flow, const Flow* main) {
    const auto ready = std::stable_partition(
        filters_.begin(), filters_.end(),
        [&](Formula* filter) { return !is_final(*filter, flow.shape.certain, main); });
    attach_filters({ready, filters_.end()}, flow);
    filters_.erase(ready, filters_.end());
  }

  Block& block_;
  std::vector<size_t> rest_;
  std::vector<Formula*> filters_;
  Demand demand_;
};

}  // namespace

void schedule(Block& block, std::span<const size_t> order, std::vector<Formula*> filters,
              Flow& flow, const Demand& demand) {
  Schedule(block, order, std::move(filters), demand).run(flow);
}

}  // namespace ternion::sparql
