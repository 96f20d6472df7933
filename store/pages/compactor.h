// Gets the space of dead pages back.
#pragma once

#include <cstdint>
#include <future>
#include <mutex>

namespace rocksdb {
class DB;
}

namespace ternion::store {

/// RocksDB compacts by the size of its levels, and a small tombstone may never reach the large
/// page that it kills. So all files are rewritten once a third of their bytes is garbage, which
/// costs at most two bytes for each byte that died.
class Compactor {
 public:
  explicit Compactor(rocksdb::DB& db) : db_(db) {}

  /// Notes that pages of `dead_bytes` were deleted, and perhaps starts work in the background.
  void deleted(uint64_t dead_bytes, uint64_t live_bytes);

  /// Waits until no rewrite runs, and holds the next one off.
  std::unique_lock<std::mutex> pause() { return std::unique_lock(rewriting_); }

  /// Leaves no log to replay and no work to do, so that short-lived processes pile up neither.
  void finish(uint64_t live_bytes) noexcept;

 private:
  bool is_due(uint64_t dead_bytes, uint64_t live_bytes) const;
  void await_old_readers(uint64_t sequence) const;
  void rewrite();

  rocksdb::DB& db_;
  uint64_t dead_bytes_ = 0;  ///< Since the last rewrite started.
  std::mutex rewriting_;
  std::future<void> background_;
};

}  // namespace ternion::store
