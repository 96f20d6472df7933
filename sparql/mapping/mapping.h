// Makes triples of a table's rows with a CONSTRUCT query.
#pragma once

#include "sparql/mapping/table_input.h"
#include "store/transaction.h"

namespace ternion::sparql {

/// Maps the tables of one load.
class Mapping {
 public:
  /// Reads and parses the query. `graph` takes its triples; no term is the default graph.
  Mapping(const std::filesystem::path& file, const std::string& base, Term graph,
          GraphCache& graph_cache, Job& job, MemoryBudget& memory);

  /// The query sees the store as it was before this table. Returns whether it made any triple.
  bool apply(store::TableReader& table, store::Transaction& transaction);

  uint64_t empty_keys() const { return counts_.empty_keys; }

 private:
  struct Tally {
    uint64_t wanted = 0;  ///< The template's triples, for each solution.
    uint64_t made = 0;
  };

  void run(size_t stage, Plan::Input input, Context& context,
           const std::function<void(Batches)>& finish);
  void insert(Batches rows, Context& context, store::Transaction& transaction, Tally& tally) const;

  Reservation memory_;
  Query query_;
  std::vector<Select> stages_;
  Term graph_;
  GraphCache& graph_cache_;
  Job& job_;
  std::chrono::system_clock::time_point now_ = std::chrono::system_clock::now();
  RowCounts counts_;
};

}  // namespace ternion::sparql
