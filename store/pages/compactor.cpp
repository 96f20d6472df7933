#include "store/pages/compactor.h"

#include <chrono>
#include <system_error>
#include <thread>

#include "store/pages/rocks.h"

namespace ternion::store {
namespace {

using Properties = rocksdb::DB::Properties;

constexpr std::chrono::milliseconds poll_interval(2);

/// Less garbage than this is not worth a rewrite.
constexpr uint64_t tolerated_garbage = uint64_t{1} << 20;

/// Every file is held open, so their number must stay small.
bool has_too_many_files(rocksdb::DB& db, uint64_t live_bytes) {
  std::vector<rocksdb::LiveFileMetaData> files;
  db.GetLiveFilesMetaData(&files);
  return files.size() > 200 + (live_bytes >> 27);
}

}  // namespace

bool Compactor::is_due(uint64_t dead_bytes, uint64_t live_bytes) const {
  const uint64_t garbage = live_bytes / 2 + tolerated_garbage;
  // Most pages of small commits die before they reach a file.
  return dead_bytes > garbage &&
         rocks_property(db_, Properties::kLiveSstFilesSize) > live_bytes + garbage;
}

void Compactor::deleted(uint64_t dead_bytes, uint64_t live_bytes) {
  dead_bytes_ += dead_bytes;
  if (background_.valid() &&
      background_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return;
  }
  if (!is_due(dead_bytes_, live_bytes) && !has_too_many_files(db_, live_bytes)) return;
  try {
    background_ = std::async(std::launch::async, [this, sequence = db_.GetLatestSequenceNumber()] {
      await_old_readers(sequence);
      rewrite();
    });
    dead_bytes_ = 0;
  } catch (const std::system_error&) {
    // The commit stands although no thread could start, and the next one tries again.
  }
}

// A rewrite keeps what a snapshot can still see. RocksDB drops that by itself later on.
void Compactor::await_old_readers(uint64_t sequence) const {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
  while (rocks_property(db_, Properties::kNumSnapshots) != 0 &&
         rocks_property(db_, Properties::kOldestSnapshotSequence) < sequence &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(poll_interval);
  }
}

// If it fails nothing is lost, and the next commit reports a failure that lasts.
void Compactor::rewrite() {
  rocksdb::CompactRangeOptions options;
  options.exclusive_manual_compaction = false;
  options.bottommost_level_compaction = rocksdb::BottommostLevelCompaction::kForceOptimized;
  const std::lock_guard lock(rewriting_);
  db_.CompactRange(options, nullptr, nullptr).PermitUncheckedError();
}

void Compactor::finish(uint64_t live_bytes) noexcept {
  if (background_.valid()) background_.wait();
  if (!db_.Flush({}).ok()) return;
  if (is_due(UINT64_MAX, live_bytes)) rewrite();
  // A write of nothing fails once RocksDB has stopped, with its work undone.
  for (rocksdb::WriteBatch nothing; db_.Write(unlogged(), &nothing).ok();) {
    if (rocks_property(db_, Properties::kCompactionPending) == 0 &&
        rocks_property(db_, Properties::kNumRunningCompactions) == 0) {
      return;
    }
    std::this_thread::sleep_for(poll_interval);
  }
}

}  // namespace ternion::store
