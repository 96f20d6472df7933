#include "sparql/expressions/accumulator.h"

#include <fmt/core.h>

#include "sparql/expressions/evaluator.h"
#include "sparql/expressions/ordering.h"
#include "sparql/expressions/sort_key.h"
#include "sparql/functions/inline_values.h"
#include "sparql/functions/registry.h"
#include "sparql/functions/value_pool.h"
#include "store/control/error.h"

namespace ternion::sparql {
namespace {

/// Runs an aggregate that says how to add a value to a group's State, how to merge two states, and
/// what a state's result is.
template <class Rules>
class GroupStates final : public Accumulator {
 public:
  template <class... Arguments>
  explicit GroupStates(Context& context, const Arguments&... arguments)
      : values_(context), memory_(context.memory, "aggregates"), rules_(values_, arguments...) {}

  void resize(size_t groups) override {
    if (groups > states_.capacity()) {
      const size_t capacity = std::max(groups, 2 * states_.capacity());
      memory_.resize(capacity * sizeof(State));
      states_.reserve(capacity);
    }
    states_.resize(std::max(groups, states_.size()));
  }

  void add(std::span<const uint32_t> groups, std::span<const Id> values) override {
    // COUNT(*) counts every row as it would a value.
    if (values.empty()) return add_each(groups, [](size_t) { return boolean_id(true); });
    add_each(groups, [&](size_t i) { return values[i]; });
  }

  void merge(Accumulator& other, std::span<const uint32_t> groups) override {
    auto& from = static_cast<GroupStates&>(other);
    for (size_t i = 0; i < groups.size(); ++i) {
      rules_.merge(states_[groups[i]], from.states_[i]);
      if (i % batch_rows == 0) values_.rest();
    }
  }

  Id result(uint32_t group) override {
    const Id id = rules_.result(states_[group]);
    if (!is_transient(id)) return id;
    const Id lasting = values_.intern(id);
    values_.rewind(0);
    values_.rest();
    return lasting;
  }

 private:
  using State = typename Rules::State;

  template <class ValueAt>
  void add_each(std::span<const uint32_t> groups, ValueAt value_at) {
    State* const states = states_.data();
    for (size_t begin = 0; begin < groups.size(); begin += batch_rows) {
      const size_t end = std::min(begin + batch_rows, groups.size());
      for (size_t i = begin; i < end; ++i) rules_.add(states[groups[i]], value_at(i));
      values_.rest();
    }
  }

  ValuePool values_;
  Reservation memory_;
  Rules rules_;
  std::vector<State> states_;
};

struct Count {
  using State = int64_t;

  explicit Count(ValuePool&) {}
  static void add(State& count, Id id) { count += id != no_id ? 1 : 0; }
  static void merge(State& count, State other) { count += other; }
  static Id result(State count) { return integer_id(count); }
};

struct Sample {
  using State = Id;

  explicit Sample(ValuePool&) {}
  static void add(State& sample, Id id) { sample = sample == no_id ? id : sample; }
  static void merge(State& sample, State other) { add(sample, other); }
  static Id result(State sample) { return sample; }
};

/// MIN and MAX. They pass over errors.
template <bool Greatest>
struct Extreme {
  using State = Id;

  explicit Extreme(ValuePool& values) : terms(values.terms()) {}

  void add(State& best, Id id) {
    if (compare_as_ids(best, id)) {
      best = Greatest ? std::max(best, id) : std::min(best, id);
    } else if (id != no_id && id != best && (best == no_id || beats(id, best))) {
      best = id;
    }
  }
  void merge(State& best, State other) { add(best, other); }
  static Id result(State best) { return best; }

  bool beats(Id id, Id best) {
    const std::partial_ordering order = is_inline_double(id) && is_inline_double(best)
                                            ? double_of(id) <=> double_of(best)
                                            : compare(id, best);
    // Among equal values the lesser id wins, whatever the order of the rows.
    if (std::is_eq(order)) return id < best;
    return std::is_gt(order) == Greatest;
  }

  /// The key of a long term that stays the best is made once, and not for each row.
  std::weak_ordering compare(Id id, Id best) {
    constexpr size_t long_term = 256;
    if (best != keyed) {
      const bool is_plain = tag_of(id) == tag_of(best) && tag_of(id) != Tag::typed_literal;
      if (is_plain || is_inline(best) || terms.term(best).bytes().size() < long_term) {
        return compare_for_order(id, best, terms);
      }
      append_sort_key(best_key.erase(), keyed = best, terms);
    }
    append_sort_key(key.erase(), id, terms);
    return key <=> best_key;
  }

  Terms& terms;
  Id keyed = no_id;
  std::string best_key;
  std::string key;
};

/// SUM and AVG.
template <bool Average>
struct Sum {
  /// The sum is that of `exact`, `beyond` and `floating`.
  struct State {
    Scaled exact;
    std::unique_ptr<xsd::Decimal> beyond;
    double floating = 0;
    int64_t count = 0;
    xsd::Type type = xsd::Type::integer;  ///< Type::other after an error.
  };

  explicit Sum(ValuePool& values) : values(values), memory(values.context().memory, "aggregates") {}

  void add(State& sum, Id id) {
    ++sum.count;
    if (is_inline_double(id)) {
      sum.floating += double_of(id);
      promote(sum, xsd::Type::float64);
    } else if (is_inline_exact(id) && sum.exact.add(scaled_of(id))) {
      if (tag_of(id) == Tag::decimal) promote(sum, xsd::Type::decimal);
    } else if (sum.type != xsd::Type::other) {
      add_number(sum, values.number(id));
    }
  }

  void merge(State& sum, const State& other) {
    sum.count += other.count;
    sum.floating += other.floating;
    promote(sum, other.type);
    if (other.beyond || !sum.exact.add(other.exact)) add_beyond(sum, exact_part(other));
  }

  Id result(const State& sum) {
    if (sum.type == xsd::Type::other) return no_id;
    if (sum.count == 0 || (!Average && sum.type == xsd::Type::integer && !sum.beyond)) {
      return values.make_integer(sum.exact.digits);
    }
    xsd::Number total(std::min(sum.type, xsd::Type::decimal), exact_part(sum));
    if (sum.type >= xsd::Type::float32) {
      total = *xsd::Number(total.to_double() + sum.floating).as(sum.type);
    }
    if (!Average) return values.make(total);
    return values.make(*xsd::calculate(xsd::Operator::divide, total,
                                       {xsd::Type::integer, xsd::Decimal(sum.count)}));
  }

  static void promote(State& sum, xsd::Type type) {
    if (type > sum.type) sum.type = type;
  }

  static xsd::Decimal exact_part(const State& sum) {
    const xsd::Decimal exact(sum.exact.digits, sum.exact.scale);
    return sum.beyond ? exact + *sum.beyond : exact;
  }

  void add_number(State& sum, const std::optional<xsd::Number>& number) {
    promote(sum, number ? number->type() : xsd::Type::other);
    if (!number) return;
    if (!number->is_exact()) {
      sum.floating += number->to_double();
      return;
    }
    // Emptying the quick part gives the next values room there.
    const Scaled full = std::exchange(sum.exact, {});
    add_beyond(sum, number->exact() + xsd::Decimal(full.digits, full.scale));
  }

  void add_beyond(State& sum, const xsd::Decimal& number) {
    if (!sum.beyond) {
      memory.grow(sizeof(xsd::Decimal));
      sum.beyond = std::make_unique<xsd::Decimal>();
    }
    *sum.beyond = *sum.beyond + number;
  }

  ValuePool& values;
  Reservation memory;
};

struct GroupConcat {
  struct State {
    std::string text;
    bool started = false;
    bool failed = false;
  };

  GroupConcat(ValuePool& values, std::string separator)
      : values(values),
        memory(values.context().memory, "GROUP_CONCAT"),
        separator(std::move(separator)) {}

  void add(State& list, Id id) {
    list.failed |= tag_of(id) != Tag::iri && !is_literal(id);
    if (!list.failed) append(list, values.term(id).value());
  }

  void merge(State& list, const State& other) {
    list.failed |= other.failed;
    if (other.started) append(list, other.text);
  }

  Id result(const State& list) { return list.failed ? no_id : values.make_string(list.text); }

  void append(State& list, std::string_view text) {
    const size_t size = list.text.size() + separator.size() + text.size();
    if (size > list.text.capacity()) {
      values.expect(size);
      const size_t capacity = std::max(size, 2 * list.text.capacity());
      memory.grow(capacity - list.text.capacity());
      list.text.reserve(capacity);
    }
    if (std::exchange(list.started, true)) list.text += separator;
    list.text += text;
  }

  ValuePool& values;
  Reservation memory;
  std::string separator;
};

template <class Rules>
std::unique_ptr<Accumulator> make_states(const Aggregate& aggregate, Context& context) {
  if constexpr (std::is_same_v<Rules, GroupConcat>) {
    return std::make_unique<GroupStates<Rules>>(context, aggregate.separator);
  } else {
    return std::make_unique<GroupStates<Rules>>(context);
  }
}

auto find_aggregate(std::string_view name) {
  if (name == "COUNT") return make_states<Count>;
  if (name == "SUM") return make_states<Sum<false>>;
  if (name == "AVG") return make_states<Sum<true>>;
  if (name == "MIN") return make_states<Extreme<false>>;
  if (name == "MAX") return make_states<Extreme<true>>;
  if (name == "SAMPLE") return make_states<Sample>;
  if (name == "GROUP_CONCAT") return make_states<GroupConcat>;
  throw Error(Fault::invalid, fmt::format("unknown aggregate {}", name));
}

}  // namespace

void validate(const Aggregate& aggregate) {
  find_aggregate(aggregate.name);
  check_argument_count(aggregate.name, aggregate.arguments.size(),
                       aggregate.name == "COUNT" ? 0 : 1, 1);
  for (const Expression& argument : aggregate.arguments) validate(argument);
}

std::unique_ptr<Accumulator> make_accumulator(const Aggregate& aggregate, Context& context) {
  return find_aggregate(aggregate.name)(aggregate, context);
}

}  // namespace ternion::sparql
