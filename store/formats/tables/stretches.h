// Turns a table into quads on all cores.
#pragma once

#include <span>

#include "store/formats/tables/table_reader.h"

namespace ternion::store {

struct Stretch {
  Records rows;
  uint64_t first_row = 1;  ///< Counted from 1.

  /// Of the cells up to the end of this stretch. It gives the rows names that are the same when a
  /// table is loaded again, and differ from those of any other table.
  uint64_t fingerprint = 0;

  QuadBatch quads;

  /// Sets `out` to the name of a row.
  void name_row(size_t row, std::string_view stem, Term& out) const;
};

/// Calls `convert` for many stretches at once, and passes their quads and bad rows on in order.
/// The fingerprint takes in `heading` and the `telling` columns.
void convert_stretches(TableReader& table, std::string_view heading,
                       std::span<const size_t> telling,
                       const std::function<void(Stretch&)>& convert, const QuadSink& sink);

}  // namespace ternion::store
