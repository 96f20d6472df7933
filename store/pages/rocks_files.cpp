#include "store/pages/rocks_files.h"

#include <utility>

namespace ternion::store {

using rocksdb::FileOptions;
using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

namespace {

thread_local bool ingesting = false;

}  // namespace

rocksdb::Status RocksFiles::keeping_tables(const std::function<rocksdb::Status()>& ingest) {
  ingesting = true;
  rocksdb::Status status = ingest();
  ingesting = false;
  return status;
}

rocksdb::Status RocksFiles::logging_if_done(const std::function<rocksdb::Status()>& write) {
  const auto before = last_log();
  const uint64_t size = before->size();
  rocksdb::Status status = write();
  if (status.ok() || (folder_ && !folder_->is_in_place())) return status;
  before->cut(size);
  if (const auto next = last_log(); next != before) next->cut(0);
  return status;
}

void RocksFiles::freeze() {
  const std::lock_guard lock(changing_);
  frozen_ = true;
  UnlockFile(lock_, {}, nullptr).PermitUncheckedError();
}

IOStatus RocksFiles::NewWritableFile(const std::string& path, const FileOptions& options,
                                     std::unique_ptr<rocksdb::FSWritableFile>* file,
                                     IODebugContext* debug) {
  return if_permitted([&] {
    if (!path.ends_with(".log")) return target()->NewWritableFile(path, options, file, debug);
    const auto log = std::make_shared<CommitLog>(*target(), path);
    IOStatus status = log->create(options, *file);
    const std::lock_guard lock(mutex_);
    if (status.ok()) last_log_ = log;
    return status;
  });
}

IOStatus RocksFiles::NewSequentialFile(const std::string& path, const FileOptions& options,
                                       std::unique_ptr<rocksdb::FSSequentialFile>* file,
                                       IODebugContext* debug) {
  IOStatus status = target()->NewSequentialFile(path, options, file, debug);
  if (status.ok() && path.ends_with(".log")) CommitLog::end_at_zeros(*file);
  return status;
}

IOStatus RocksFiles::RenameFile(const std::string& from, const std::string& to,
                                const IOOptions& options, IODebugContext* debug) {
  return if_permitted([&] { return target()->RenameFile(from, to, options, debug); });
}

IOStatus RocksFiles::DeleteFile(const std::string& path, const IOOptions& options,
                                IODebugContext* debug) {
  if (ingesting && path.ends_with(".sst")) return IOStatus::OK();
  return if_permitted([&] { return target()->DeleteFile(path, options, debug); });
}

IOStatus RocksFiles::LockFile(const std::string& path, const IOOptions& options,
                              rocksdb::FileLock** lock, IODebugContext* debug) {
  IOStatus status = target()->LockFile(path, options, lock, debug);
  if (status.ok()) lock_ = *lock;
  return status;
}

IOStatus RocksFiles::UnlockFile(rocksdb::FileLock* lock, const IOOptions& options,
                                IODebugContext* debug) {
  if (std::exchange(lock_, nullptr) == nullptr) return IOStatus::OK();
  return target()->UnlockFile(lock, options, debug);
}

std::shared_ptr<const CommitLog> RocksFiles::last_log() {
  const std::lock_guard lock(mutex_);
  return last_log_;
}

IOStatus RocksFiles::if_permitted(const std::function<IOStatus()>& change) {
  const std::shared_lock lock(changing_);
  if (frozen_) return IOStatus::IOError("the store has been opened anew");
  if (folder_ && !folder_->is_in_place()) return IOStatus::IOError("its folder has been moved");
  return change();
}

}  // namespace ternion::store
