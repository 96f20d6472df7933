// Solutions, a column of ids for each variable.
#pragma once

#include <span>
#include <vector>

#include "sparql/algebra/expression.h"
#include "sparql/rows/generator.h"
#include "store/ids/column.h"

namespace ternion::sparql {

/// How many rows operators aim to pass at a time.
inline constexpr size_t batch_rows = 2048;

/// Row numbers in a batch.
using Selection = BulkVector<uint32_t>;

/// A variable without a column is unbound in every row, and so is no_id in a column.
class Batch {
 public:
  struct Entry {
    Variable variable;
    Column ids;
  };

  Batch() = default;
  explicit Batch(size_t rows) : rows_(rows) {}

  size_t rows() const { return rows_; }
  std::span<const Entry> columns() const { return columns_; }
  std::span<Entry> columns() { return columns_; }
  size_t bytes() const { return rows_ * columns_.size() * sizeof(Id); }

  /// The variable's ids, or null if it has no column. They stay put when columns are added.
  const Id* find(Variable variable) const;
  Id* find(Variable variable);

  /// The variable's ids. A missing column is added, unbound in every row.
  Id* column(Variable variable);

  /// The variable's ids, for the caller to fill. A missing column is added uninitialised.
  Id* overwrite(Variable variable);

  /// Adds or replaces a column of rows() ids.
  void set(Variable variable, Column ids);

  /// Drops the columns of all other variables. `variables` is sorted.
  void keep_columns(std::span<const Variable> variables);

  /// Drops all other rows. `rows` is ascending.
  void keep_rows(std::span<const uint32_t> rows);

  /// The given rows, in the given order.
  Batch gather(std::span<const uint32_t> rows) const;
  Batch slice(size_t begin, size_t end) const;

  void append(const Batch& other);

 private:
  size_t rows_ = 0;
  std::vector<Entry> columns_;
};

/// A stream of batches, none of them empty. The consumer may change or move from each.
using Batches = Generator<Batch>;

}  // namespace ternion::sparql
