// The file system as one open RocksDB sees it.
#pragma once

#include <rocksdb/file_system.h>

#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "store/pages/commit_log.h"
#include "store/pages/folder.h"

namespace ternion::store {

/// Passes everything on, but for what makes RocksDB's writes quick, and safe against a disk that
/// fails halfway. Thread-safe.
class RocksFiles final : public rocksdb::FileSystemWrapper {
 public:
  /// Files are made, renamed and deleted only while the folder, if any, is in its place.
  RocksFiles(const std::shared_ptr<FileSystem>& files, const Folder* folder)
      : FileSystemWrapper(files), folder_(folder) {}

  /// If RocksDB fails to sync the record of an ingested file, it deletes the file. Should the
  /// record have reached the disk all the same, the database never opens again. So during
  /// `ingest` the file stays, and RocksDB removes it at the next start if no record names it.
  static rocksdb::Status keeping_tables(const std::function<rocksdb::Status()>& ingest);

  /// Takes the record of a `write` that fails out of the log, so that no restart finds it.
  rocksdb::Status logging_if_done(const std::function<rocksdb::Status()>& write);

  /// Gives up RocksDB's lock, and lets it make, rename and delete no more files.
  void freeze();

  const char* Name() const override { return "RocksFiles"; }
  rocksdb::IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                                    std::unique_ptr<rocksdb::FSWritableFile>* file,
                                    rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus NewSequentialFile(const std::string& path, const rocksdb::FileOptions& options,
                                      std::unique_ptr<rocksdb::FSSequentialFile>* file,
                                      rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus RenameFile(const std::string& from, const std::string& to,
                               const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus DeleteFile(const std::string& path, const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus LockFile(const std::string& path, const rocksdb::IOOptions& options,
                             rocksdb::FileLock** lock, rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus UnlockFile(rocksdb::FileLock* lock, const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override;

 private:
  std::shared_ptr<const CommitLog> last_log();
  rocksdb::IOStatus if_permitted(const std::function<rocksdb::IOStatus()>& change);

  const Folder* folder_;
  std::mutex mutex_;
  std::shared_ptr<const CommitLog> last_log_;
  std::shared_mutex changing_;
  bool frozen_ = false;
  rocksdb::FileLock* lock_ = nullptr;
};

}  // namespace ternion::store
