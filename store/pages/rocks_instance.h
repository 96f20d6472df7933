// One opening of RocksDB, and its two ways to write.
#pragma once

#include <rocksdb/db.h>

#include <memory>
#include <string>

#include "store/pages/compactor.h"
#include "store/pages/disk.h"
#include "store/pages/rocks_files.h"

namespace ternion::store {

/// Once one of its writes has failed, RocksDB takes no more, and its recovery in place leaves
/// version 7.8 half stopped. So the instance retires, and another opens the files as after a crash.
class RocksInstance {
 public:
  /// `taken` is the folder that it may write into, if any. It must outlive this.
  RocksInstance(rocksdb::Env& env, size_t memory_limit, const Folder* taken = nullptr);

  /// One of these comes first.
  rocksdb::Status open_to_read(const std::string& path);
  rocksdb::Status open_to_write(const std::string& path, bool create);

  /// For reading, which is thread-safe.
  rocksdb::DB& db() const { return *db_; }

  /// Durable if it succeeds. If it fails, it does not turn up after a restart either.
  rocksdb::Status write_durably(rocksdb::WriteBatch& batch);

  /// Hands the pages over as a file of their own.
  rocksdb::Status ingest(const PageBatch& pages);

  /// As those of Compactor.
  void deleted(uint64_t dead_bytes, uint64_t live_bytes);
  void finish(uint64_t live_bytes) noexcept;

  /// Here or in the background.
  bool has_failed() const;

  /// Leaves the folder to another instance. This one can still be read, since it holds its files
  /// open, but no longer written to.
  void retire();

 private:
  class Failures;

  rocksdb::Status write_table(const std::string& file, const PageBatch& pages) const;
  rocksdb::Status ingest_table(const std::string& file);
  rocksdb::Status noted(rocksdb::Status status);

  std::shared_ptr<Failures> failures_;
  std::shared_ptr<RocksFiles> files_;
  std::unique_ptr<rocksdb::Env> env_;
  rocksdb::Options options_;
  std::unique_ptr<rocksdb::DB> db_;
  std::unique_ptr<Compactor> compactor_;  ///< While it may write.
};

}  // namespace ternion::store
