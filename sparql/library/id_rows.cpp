#include "sparql/library/id_rows.h"

namespace ternion::sparql {
namespace {

/// Fewer than usual where the rows are wide, or have long names to repeat.
size_t rows_of_a_part(const std::vector<std::string>& variables) {
  constexpr size_t part_bytes = size_t{4} << 20;
  constexpr size_t bytes_of_a_cell = 48;
  size_t row_bytes = 1;
  for (const std::string& name : variables) row_bytes += bytes_of_a_cell + name.size();
  return std::clamp<size_t>(part_bytes / row_bytes, 1, RowSource::part_rows);
}

}  // namespace

IdRows::IdRows(std::shared_ptr<Engine> engine, const Declarations& declarations, Job& job)
    : engine_(std::move(engine)),
      context_{.snapshot = engine_->store->snapshot(),
               .job = job,
               .memory = engine_->store->memory(),
               .declarations = declarations,
               .graph_cache = &engine_->graph_cache,
               .cluster = engine_->cluster.get()} {}

RowSource::Part IdRows::next() {
  const size_t width = columns_.size();
  const size_t most_rows = rows_of_a_part(variables);
  // Parts wait to be formatted, and only that counts their ids otherwise.
  const auto memory = most_rows == part_rows
                          ? nullptr
                          : std::make_shared<Reservation>(context_.memory, "a wide result",
                                                          most_rows * width * sizeof(Id));
  Part part;
  Column ids;
  if (memory) ids.reserve(most_rows * width);
  while (part.count < most_rows) {
    if (!batch_ || batch_row_ == batch_->rows()) {
      batch_ = next_batch();
      batch_row_ = 0;
      part.last = batch_ == nullptr;
      if (part.last) break;
    }
    const size_t rows = std::min(most_rows - part.count, batch_->rows() - batch_row_);
    ids.resize((part.count + rows) * width);
    for (size_t column = 0; column < width; ++column) {
      const Id* from = batch_->find(columns_[column]);
      Id* to = ids.data() + part.count * width + column;
      for (size_t row = 0; row < rows; ++row)
        to[row * width] = from ? from[batch_row_ + row] : no_id;
    }
    batch_row_ += rows;
    part.count += rows;
  }
  part.decode = [this, memory, ids = std::move(ids)](std::vector<TermView>& cells) {
    decode(std::span(ids).last(cells.size()), cells);
  };
  return part;
}

void IdRows::decode(std::span<const Id> ids, std::vector<TermView>& cells) {
  std::optional<Terms>& terms = terms_.local();
  if (!terms) terms.emplace(*context_.snapshot, context_.local_terms);
  terms->release();
  const size_t width = columns_.size();
  const size_t most_bytes = stretch_bytes(context_.memory) / 2;
  size_t i = 0;
  for (size_t bytes = 0; i < ids.size() && bytes <= most_bytes;) {
    for (const size_t end = i + width; i < end; ++i) {
      cells[i] = i >= width && ids[i] == ids[i - width] ? cells[i - width] : terms->term(ids[i]);
      __builtin_prefetch(cells[i].bytes().data());
      bytes += cells[i].bytes().size();
    }
  }
  cells.resize(i);
}

const Prefixes& IdRows::prefixes() {
  if (!prefixes_) {
    const Prefixes& loaded = context_.snapshot->prefixes();
    prefixes_ = context_.declarations.prefixes;
    prefixes_->insert(loaded.begin(), loaded.end());
  }
  return *prefixes_;
}

Batches IdRows::as_batches(QuadStream quads) {
  for (store::QuadColumns& columns : quads) {
    Batch batch(columns[0].size());
    for (Variable i = 0; i < columns.size(); ++i) batch.set(i, std::move(columns[i]));
    co_yield batch;
  }
}

}  // namespace ternion::sparql
