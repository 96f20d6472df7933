// An open store: snapshots for readers, and one writer at a time.
#pragma once

#include <filesystem>
#include <memory>

#include "store/control/job.h"
#include "store/control/memory.h"
#include "store/snapshot.h"
#include "store/transaction.h"

namespace ternion::store {

enum class Access : uint8_t {
  read,   ///< The store must exist. Works beside a writing process, as of the time of opening.
  write,  ///< Creates the store in a missing or empty folder. Fault::busy if another process
          ///< writes.
  write_or_leave,  ///< The same, but the first commit creates it: without one nothing is left.
};

class Disk;
class History;

/// Thread-safe.
class Store {
 public:
  explicit Store(const std::shared_ptr<Disk>& disk);

  static std::shared_ptr<Store> open(const std::filesystem::path& folder, Access access,
                                     size_t memory_limit);
  static std::shared_ptr<Store> in_memory(size_t memory_limit);

  /// A store that starts as this one's last commit, takes one transaction, and keeps it in memory.
  std::shared_ptr<Store> overlay() const;

  /// The last commit. Cheap.
  std::shared_ptr<const Snapshot> snapshot() const;

  /// Waits for the writer's turn, for as long as the job allows. The job must outlive the
  /// transaction. Fault::forbidden under Access::read.
  Transaction begin(Job& job);

  MemoryBudget& memory();
  std::filesystem::path folder() const;  ///< Empty in memory.
  uint64_t size_on_disk() const;

  /// Reads everything, and throws Fault::storage at the first damage or disagreement.
  void check(Job& job) const;

  /// Writes a store that holds the last commit into a missing or empty folder.
  void backup(const std::filesystem::path& folder, Job& job) const;

 private:
  std::shared_ptr<History> history_;
};

}  // namespace ternion::store
