#include "store/pages/rocks_instance.h"

#include <fmt/core.h>
#include <rocksdb/convenience.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/version.h>

#include <algorithm>

#include "store/pages/folder.h"
#include "store/pages/rocks.h"

namespace ternion::store {
namespace {

/// Calls one of RocksDB's functions that open a database. Old versions give it as a plain pointer.
template <class Open>
rocksdb::Status open_into(std::unique_ptr<rocksdb::DB>& db, const Open& open) {
#if ROCKSDB_MAJOR >= 10
  return open(&db);
#else
  rocksdb::DB* opened = nullptr;
  rocksdb::Status status = open(&opened);
  db.reset(opened);
  return status;
#endif
}

}  // namespace

/// Stops RocksDB at its first failure, and keeps it from recovering by itself.
class RocksInstance::Failures : public rocksdb::EventListener {
 public:
  void OnBackgroundError(rocksdb::BackgroundErrorReason, rocksdb::Status* error) override {
    any = true;
    *error = rocksdb::Status(*error, std::max(error->severity(), rocksdb::Status::kHardError));
  }
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason, rocksdb::Status,
                            bool* auto_recovery) override {
    *auto_recovery = false;
  }

  std::atomic<bool> any = false;
};

RocksInstance::RocksInstance(rocksdb::Env& env, size_t memory_limit, const Folder* taken)
    : failures_(std::make_shared<Failures>()),
      files_(std::make_shared<RocksFiles>(env.GetFileSystem(), taken)),
      env_(rocksdb::NewCompositeEnv(files_)),
      options_(rocks_options(env_.get(), memory_limit)) {
  options_.listeners = {failures_};
}

rocksdb::Status RocksInstance::open_to_read(const std::string& path) {
  return open_into(db_, [&](auto* db) { return rocksdb::DB::OpenForReadOnly(options_, path, db); });
}

rocksdb::Status RocksInstance::open_to_write(const std::string& path, bool create) {
  options_.create_if_missing = create;
  rocksdb::Status status =
      open_into(db_, [&](auto* db) { return rocksdb::DB::Open(options_, path, db); });
  if (status.ok()) compactor_ = std::make_unique<Compactor>(*db_);
  return status;
}

rocksdb::Status RocksInstance::write_durably(rocksdb::WriteBatch& batch) {
  rocksdb::WriteOptions options;
  options.sync = true;
  return noted(files_->logging_if_done([&] { return db_->Write(options, &batch); }));
}

rocksdb::Status RocksInstance::ingest(const PageBatch& pages) {
  const std::string file = fmt::format("{}/{}", db_->GetName(), staging_name);
  rocksdb::Status status = write_table(file, pages);
  if (status.ok()) status = noted(ingest_table(file));
  env_->DeleteFile(file).PermitUncheckedError();
  return status;
}

void RocksInstance::deleted(uint64_t dead_bytes, uint64_t live_bytes) {
  compactor_->deleted(dead_bytes, live_bytes);
}

void RocksInstance::finish(uint64_t live_bytes) noexcept {
  if (!has_failed()) compactor_->finish(live_bytes);
}

bool RocksInstance::has_failed() const { return failures_->any; }

void RocksInstance::retire() {
  if (!compactor_) return;
  compactor_.reset();
  rocksdb::CancelAllBackgroundWork(db_.get(), /*wait=*/true);
  files_->freeze();
}

rocksdb::Status RocksInstance::write_table(const std::string& file, const PageBatch& pages) const {
  // One that was left behind may be another name of a file that RocksDB has taken over.
  rocksdb::Status status = env_->FileExists(file).ok() ? env_->DeleteFile(file) : rocksdb::Status();
  rocksdb::SstFileWriter writer({}, options_, nullptr, /*invalidate_page_cache=*/false);
  if (status.ok()) status = writer.Open(file);
  for (auto page = pages.begin(); status.ok() && page != pages.end(); ++page) {
    status = writer.Put(PageKey(page->first), page->second);
  }
  return status.ok() ? writer.Finish() : status;
}

// RocksDB 7.8 can misplace a file that is ingested beside a flush or a rewrite.
rocksdb::Status RocksInstance::ingest_table(const std::string& file) {
  const auto paused = compactor_->pause();
  rocksdb::Status status = db_->Flush({});
  if (!status.ok()) return status;
  rocksdb::IngestExternalFileOptions options;
  options.move_files = true;
  options.write_global_seqno = false;
  // No snapshot asks for new pages, and a file that is hidden from them is later rewritten.
  options.snapshot_consistency = false;
  return RocksFiles::keeping_tables([&] { return db_->IngestExternalFile({file}, options); });
}

rocksdb::Status RocksInstance::noted(rocksdb::Status status) {
  if (!status.ok()) failures_->any = true;
  return status;
}

}  // namespace ternion::store
