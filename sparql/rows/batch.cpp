#include "sparql/rows/batch.h"

#include <algorithm>
#include <utility>

namespace ternion::sparql {
namespace {

/// Columns stand in the order of their variables, so that very wide rows are not quadratic.
auto place_of_column(auto& columns, Variable variable) {
  return std::ranges::lower_bound(columns, variable, {}, &Batch::Entry::variable);
}

}  // namespace

const Id* Batch::find(Variable variable) const {
  const auto entry = place_of_column(columns_, variable);
  return entry == columns_.end() || entry->variable != variable ? nullptr : entry->ids.data();
}

Id* Batch::find(Variable variable) { return const_cast<Id*>(std::as_const(*this).find(variable)); }

Id* Batch::column(Variable variable) {
  if (!find(variable)) set(variable, Column(rows_, no_id));
  return find(variable);
}

Id* Batch::overwrite(Variable variable) {
  if (!find(variable)) set(variable, Column(rows_));
  return find(variable);
}

void Batch::set(Variable variable, Column ids) {
  const auto entry = place_of_column(columns_, variable);
  if (entry == columns_.end() || entry->variable != variable) {
    columns_.insert(entry, {variable, std::move(ids)});
  } else {
    entry->ids = std::move(ids);
  }
}

void Batch::keep_columns(std::span<const Variable> variables) {
  std::erase_if(columns_, [&](const Entry& entry) {
    return !std::binary_search(variables.begin(), variables.end(), entry.variable);
  });
}

void Batch::keep_rows(std::span<const uint32_t> rows) {
  if (rows.size() == rows_) return;
  rows_ = rows.size();
  for (Entry& entry : columns_) {
    Id* ids = entry.ids.data();
    for (size_t i = 0; i < rows.size(); ++i) ids[i] = ids[rows[i]];
    entry.ids.resize(rows_);
  }
}

Batch Batch::gather(std::span<const uint32_t> rows) const {
  Batch result(rows.size());
  result.columns_.reserve(columns_.size() + 2);
  for (const Entry& entry : columns_) {
    Column ids(rows.size());
    const Id* from = entry.ids.data();
    for (size_t i = 0; i < rows.size(); ++i) ids[i] = from[rows[i]];
    result.columns_.push_back({entry.variable, std::move(ids)});
  }
  return result;
}

Batch Batch::slice(size_t begin, size_t end) const {
  Batch result(end - begin);
  for (const Entry& entry : columns_) {
    Column ids(end - begin);
    std::copy_n(entry.ids.data() + begin, ids.size(), ids.data());
    result.columns_.push_back({entry.variable, std::move(ids)});
  }
  return result;
}

void Batch::append(const Batch& other) {
  for (const Entry& entry : other.columns_) {
    if (!find(entry.variable)) set(entry.variable, Column(rows_, no_id));
  }
  for (Entry& entry : columns_) {
    entry.ids.resize(rows_ + other.rows_);
    if (const Id* more = other.find(entry.variable)) {
      std::copy_n(more, other.rows_, entry.ids.data() + rows_);
    } else {
      std::fill_n(entry.ids.data() + rows_, other.rows_, no_id);
    }
  }
  rows_ += other.rows_;
}

}  // namespace ternion::sparql
