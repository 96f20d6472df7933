#include "sparql/exec/tables/join.h"

#include <array>
#include <map>

namespace ternion::sparql {
namespace {

/// A variable that is no key, and that both sides have a column for.
struct LooseColumn {
  const Id* left;
  const Id* right;
  bool counts_as_overlap;
};

void drop_disagreeing(RowPairs& pairs, std::span<const LooseColumn> loose, bool needs_overlap) {
  size_t kept = 0;
  for (size_t i = 0; i < pairs.left.size(); ++i) {
    bool agree = true;
    bool overlap = !needs_overlap;
    for (const LooseColumn& column : loose) {
      const Id a = column.left[pairs.left[i]];
      const Id b = column.right[pairs.right[i]];
      if (a == no_id || b == no_id) continue;
      agree &= a == b;
      overlap |= column.counts_as_overlap;
    }
    pairs.left[kept] = pairs.left[i];
    pairs.right[kept] = pairs.right[i];
    kept += agree && overlap;
  }
  pairs.left.resize(kept);
  pairs.right.resize(kept);
}

bool strictly_ascending(const Selection& rows) {
  return std::adjacent_find(rows.begin(), rows.end(), std::greater_equal()) == rows.end();
}

Column gather_column(const Id* ids, const Selection& rows) {
  Column column(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) column[i] = ids[rows[i]];
  return column;
}

}  // namespace

Batch merge_pairs(Batch& left, const Batch& right, const RowPairs& pairs, const VariableSet& keep) {
  Batch merged(pairs.left.size());
  if (pairs.last && strictly_ascending(pairs.left)) {
    merged = std::move(left);
    merged.keep_columns(keep.sorted());
    merged.keep_rows(pairs.left);
  } else {
    for (const auto& [variable, ids] : left.columns()) {
      if (keep.contains(variable)) merged.set(variable, gather_column(ids.data(), pairs.left));
    }
  }
  for (const auto& [variable, ids] : right.columns()) {
    if (!keep.contains(variable)) continue;
    if (Id* known = merged.find(variable)) {
      for (size_t i = 0; i < merged.rows(); ++i) {
        if (known[i] == no_id) known[i] = ids[pairs.right[i]];
      }
    } else {
      merged.set(variable, gather_column(ids.data(), pairs.right));
    }
  }
  return merged;
}

Batches join(Batch left, const JoinTable& right, const JoinRule& rule, const Job& job) {
  std::vector<LooseColumn> loose;
  for (const auto& column : right.rows().columns()) {
    const Id* ids = left.find(column.variable);
    if (ids && !right.keys().contains(column.variable)) {
      loose.push_back({ids, column.ids.data(), rule.overlap.contains(column.variable)});
    }
  }
  const bool needs_overlap = !rule.overlap.empty() && !rule.overlap.intersects(right.keys());
  if (needs_overlap && std::ranges::none_of(loose, &LooseColumn::counts_as_overlap)) co_return;

  for (RowPairs& pairs : right.probe(left, rule.first_only && loose.empty())) {
    job.check();
    if (!loose.empty()) drop_disagreeing(pairs, loose, needs_overlap);
    if (pairs.left.empty()) continue;
    Batch merged = merge_pairs(left, right.rows(), pairs, rule.keep);
    co_yield merged;
  }
}

VariableSet bound_throughout(const Batch& batch, const VariableSet& variables) {
  VariableSet bound;
  for (const Variable variable : variables) {
    const Id* ids = batch.find(variable);
    if (batch.rows() == 0 ||
        (ids && std::find(ids, ids + batch.rows(), no_id) == ids + batch.rows())) {
      bound.add(variable);
    }
  }
  return bound;
}

JoinSide::JoinSide(Batch rows, const VariableSet& shared, Context& context) : context_(context) {
  constexpr size_t most_splits = 5;
  add_shares(std::move(rows), shared, most_splits);
}

/// Splits the rows by whether they bind the variable that most of them do.
void JoinSide::add_shares(Batch rows, const VariableSet& shared, size_t splits_left) {
  VariableSet keys = bound_throughout(rows, shared);
  const Id* commonest = nullptr;
  size_t least_unbound = rows.rows();
  for (const Variable variable : shared - keys) {
    const Id* ids = rows.find(variable);
    const size_t unbound = ids ? std::count(ids, ids + rows.rows(), no_id) : rows.rows();
    if (unbound < least_unbound) std::tie(commonest, least_unbound) = std::tuple(ids, unbound);
  }
  if (!commonest || splits_left == 0) {
    shares_.push_back({std::move(rows), std::move(keys)});
    return;
  }
  std::array<Batch, 2> halves;
  {
    const Reservation copy(context_.memory, "a join", rows.bytes() + rows.rows() * sizeof(Id));
    std::array<Selection, 2> selections;
    for (uint32_t row = 0; row < rows.rows(); ++row) {
      selections[commonest[row] == no_id].push_back(row);
    }
    halves = {rows.gather(selections[0]), rows.gather(selections[1])};
    rows = {};
  }
  for (Batch& half : halves) add_shares(std::move(half), shared, splits_left - 1);
}

const JoinTable& JoinSide::table_on(Share& share, const VariableSet& keys) {
  const std::lock_guard lock(mutex_);
  const auto known = std::ranges::find(share.tables, keys, &JoinTable::keys);
  if (known != share.tables.end()) return *known;
  return share.tables.emplace_back(share.rows, keys, context_.memory, context_.job);
}

Batches JoinSide::join(Batch left, const JoinRule& rule) {
  if (shares_.size() > 1) return join_each_share(std::move(left), rule);
  return join_share(std::move(left), shares_.front(), rule);
}

Batches JoinSide::join_each_share(Batch left, const JoinRule& rule) {
  for (Share& share : shares_) {
    for (Batch& merged : join_share(left, share, rule)) co_yield merged;
  }
}

Batches JoinSide::join_share(Batch left, Share& share, const JoinRule& rule) {
  const VariableSet keys = bound_throughout(left, share.keys);
  if (keys != share.keys) return join_by_pattern(std::move(left), share, rule);
  return sparql::join(std::move(left), table_on(share, keys), rule, context_.job);
}

/// Splits the rows by which keys they bind, so that each finds its partners by all that it has.
Batches JoinSide::join_by_pattern(Batch left, Share& share, const JoinRule& rule) {
  std::map<std::vector<Variable>, Selection> patterns;
  std::vector<Variable> bound;
  for (uint32_t row = 0; row < left.rows(); ++row) {
    bound.clear();
    for (const Variable key : share.keys) {
      if (const Id* ids = left.find(key); ids && ids[row] != no_id) bound.push_back(key);
    }
    patterns[bound].push_back(row);
  }
  for (const auto& pattern : patterns) {
    const JoinTable& table = table_on(share, VariableSet(pattern.first));
    for (Batch& merged : sparql::join(left.gather(pattern.second), table, rule, context_.job)) {
      co_yield merged;
    }
  }
}

}  // namespace ternion::sparql
