// Lets a hash join find the pairs for which a filter with `=` may hold.
#pragma once

#include "sparql/exec/operator.h"

namespace ternion::sparql {

enum class EqualitySide : uint8_t {
  left,
  right,
  either,  ///< Copies no row, and so lets many large numbers share a key.
};

/// Binds `key`, perhaps in two copies of a row, so that two values of opposite sides that `=` can
/// find equal have exactly one key in common.
StepPointer make_equality_key(Variable value, Variable key, EqualitySide side, Context& context);

}  // namespace ternion::sparql
