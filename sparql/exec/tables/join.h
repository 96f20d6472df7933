// The join of SPARQL, in which an unbound variable agrees with every term.
#pragma once

#include <list>
#include <mutex>

#include "sparql/exec/tables/join_table.h"
#include "sparql/rows/context.h"

namespace ternion::sparql {

struct JoinRule {
  VariableSet keep;         ///< The columns of the result.
  bool first_only = false;  ///< One partner for each left row is enough.
  VariableSet overlap;      ///< If it has any, both rows must bind one of them, as for MINUS.
};

/// The merged rows of the pairs. `left` is used up if the pairs are the last ones.
Batch merge_pairs(Batch& left, const Batch& right, const RowPairs& pairs, const VariableSet& keep);

/// Joins rows that bind the table's keys. Other columns that both sides have must agree too.
Batches join(Batch left, const JoinTable& right, const JoinRule& rule, const Job& job);

/// Rows that many batches are joined with, whichever variables those bind. Thread-safe.
class JoinSide {
 public:
  /// `shared` holds the variables that both sides may bind.
  JoinSide(Batch rows, const VariableSet& shared, Context& context);

  bool empty() const { return shares_.front().rows.rows() == 0; }
  Batches join(Batch left, const JoinRule& rule);

 private:
  /// Some of the rows. A variable that one of them leaves unbound is a key to none of them.
  struct Share {
    Batch rows;
    VariableSet keys;  ///< The shared variables that all of them bind.
    std::list<JoinTable> tables;
  };

  void add_shares(Batch rows, const VariableSet& shared, size_t splits_left);
  const JoinTable& table_on(Share& share, const VariableSet& keys);
  Batches join_each_share(Batch left, const JoinRule& rule);
  Batches join_share(Batch left, Share& share, const JoinRule& rule);
  Batches join_by_pattern(Batch left, Share& share, const JoinRule& rule);

  std::list<Share> shares_;
  Context& context_;
  std::mutex mutex_;
};

/// Those of the variables that every row binds.
VariableSet bound_throughout(const Batch& batch, const VariableSet& variables);

}  // namespace ternion::sparql
