#include "sparql/exec/operators/equality_key.h"

#include <bit>
#include <cmath>

#include "sparql/exec/labels.h"
#include "sparql/expressions/numeric_value.h"
#include "sparql/functions/value_pool.h"
#include "store/rdf/vocabulary.h"

namespace ternion::sparql {
namespace {

/// A key need only look like an id, and be of a kind that no term keys itself by.
Id key_of_moment(xsd::Int128 number) {
  return make_id(Tag::date_time, payload_of(static_cast<Id>(number ^ number >> 60)));
}

Id key_of_number(double number, Tag kind = Tag::integer) {
  const auto bits = std::bit_cast<uint64_t>(number + 0.0);  // Adding zero drops the sign of -0.
  return make_id(kind, payload_of(bits ^ bits >> 60 << 16));
}

Id key_of_other(Id id, Terms& terms) {
  if (is_resource(id) || tag_of(id) == Tag::string || tag_of(id) == Tag::language_string) return id;
  if (tag_of(id) == Tag::triple) return key_of_other(terms.triple_parts(id)[0], terms);
  const xsd::Value value = read_value(id, terms);
  if (const auto* time = std::get_if<xsd::Temporal>(&value)) return key_of_moment(time->instant());
  if (const auto* span = std::get_if<xsd::Duration>(&value)) {
    return key_of_moment(span->attoseconds + span->months);
  }
  if (const auto* truth = std::get_if<bool>(&value)) return key_of_moment(*truth);
  // A term whose value is unknown equals only itself.
  return id == no_id ? key_of_moment(0) : id;
}

class EqualityKey final : public Step {
 public:
  EqualityKey(Variable value, Variable key, EqualitySide side, Context& context)
      : Step(context), value_(value), key_(key), side_(side) {}

  void require(VariableSet& needed) override { needed.add(value_); }

 private:
  PlanReport describe() const override {
    return {"Bind " + label_of(key_, context()) + " = hash of " + label_of(value_, context())};
  }

  Batches transform(Batches input) override {
    Terms terms = context().terms();
    for (Batch& batch : input) {
      const Id* values = batch.column(value_);
      Id* keys = batch.overwrite(key_);
      Selection twice;
      Column second_keys;
      for (uint32_t row = 0; row < batch.rows(); ++row) {
        const auto number =
            is_literal(values[row]) ? numeric_value(values[row], terms) : std::nullopt;
        if (!number) {
          keys[row] = key_of_other(values[row], terms);
          continue;
        }
        const double rounded = static_cast<float>(*number);
        const bool is_coarse = side_ != EqualitySide::either && std::abs(rounded) >= 1024;
        keys[row] = key_of_number(is_coarse ? *number : rounded);
        if (const Id key = is_coarse ? second_key(values[row], *number, terms) : no_id) {
          twice.push_back(row);
          second_keys.push_back(key);
        }
      }
      terms.release();
      Batch copies = batch.gather(twice);
      copies.set(key_, std::move(second_keys));
      co_yield batch;
      if (copies.rows() != 0) co_yield copies;
    }
  }

  /// An exact number equals the xsd:float that it rounds to, so that is its key. But 100,000
  /// timestamps in a row round to one. So a large number has its double as a key, and the float as
  /// a second one, which only the other side's floats have.
  Id second_key(Id id, double number, Terms& terms) const {
    if (tag_of(id) == Tag::double_plain || tag_of(id) == Tag::double_scientific) return no_id;
    const bool is_float =
        tag_of(id) == Tag::typed_literal && terms.term(id).datatype() == xsd::float32;
    const double rounded = static_cast<float>(number);
    if (!is_float && key_of_number(rounded) == key_of_number(number)) return no_id;
    return key_of_number(rounded,
                         is_float == (side_ == EqualitySide::left) ? Tag::decimal : Tag::date);
  }

  Variable value_;
  Variable key_;
  EqualitySide side_;
};

}  // namespace

StepPointer make_equality_key(Variable value, Variable key, EqualitySide side, Context& context) {
  return std::make_unique<EqualityKey>(value, key, side, context);
}

}  // namespace ternion::sparql
