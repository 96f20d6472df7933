// The memory of a piece's quads, which long lists and long prefixes make far larger than its text.
#pragma once

#include "store/control/memory.h"
#include "store/rdf/quad_batch.h"

namespace ternion::store {

/// Counts a batch that has outgrown the usual size. `memory` may be null.
inline void count_batch(const QuadBatch& batch, Reservation* memory) {
  constexpr size_t usual_bytes = size_t{4} << 20;
  const size_t bytes = batch.terms.bytes() + batch.quads.capacity() * sizeof batch.quads[0];
  // It stands twice while it grows.
  if (memory && bytes > usual_bytes) memory->grow_to(2 * bytes);
}

}  // namespace ternion::store
