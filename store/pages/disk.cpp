#include "store/pages/disk.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <optional>

#include "store/control/error.h"
#include "store/pages/bytes.h"
#include "store/pages/folder.h"
#include "store/pages/page_cache.h"
#include "store/pages/rocks.h"
#include "store/pages/rocks_instance.h"
#include "store/pages/seal.h"

namespace ternion::store {
namespace {

constexpr std::string_view opening = "open the store";
constexpr std::string_view reading = "read the store";
constexpr std::string_view writing = "write to the store";

std::string get_page(rocksdb::DB& db, const rocksdb::ReadOptions& options, Serial serial) {
  std::string bytes;
  const rocksdb::Status status = db.Get(options, PageKey(serial), &bytes);
  if (status.IsNotFound()) {
    throw_damaged(serial == no_page ? "its manifest is missing"
                                    : fmt::format("page {} is missing", serial));
  }
  require(status, reading);
  return bytes;
}

std::string encode_head(const Head& head) {
  std::string bytes;
  append_number(bytes, format_version);
  append_number(bytes, head.next_serial);
  append_number(bytes, head.live_bytes);
  return bytes + head.contents;
}

Head read_head(rocksdb::DB& db) {
  const std::string bytes = get_page(db, {}, no_page);
  ByteReader in(bytes);
  require_known_format(in.number(), db.GetName());
  return {in.number(), in.number(), std::string(in.rest())};
}

class RocksCommit final : public CommittedPages {
 public:
  RocksCommit(const std::shared_ptr<Disk>& disk, std::shared_ptr<RocksInstance> rocks, Head head)
      : CommittedPages(disk), rocks_(std::move(rocks)), head_(std::move(head)) {
    // A reader's RocksDB has no snapshots, and needs none: it never changes.
    if (disk->writable()) options_.snapshot = db_.GetSnapshot();
  }

  ~RocksCommit() override {
    if (options_.snapshot != nullptr) db_.ReleaseSnapshot(options_.snapshot);
  }

  const Head& head() const override { return head_; }
  std::string fetch(Serial serial) const override { return get_page(db_, options_, serial); }

  void for_each(const std::function<void(Serial, std::string_view)>& visit) const override {
    const std::unique_ptr<rocksdb::Iterator> pages(db_.NewIterator(options_));
    for (pages->Seek(PageKey(no_page + 1)); pages->Valid(); pages->Next()) {
      const Serial serial = PageKey::serial_of(pages->key());
      if (serial < head_.next_serial) visit(serial, pages->value().ToStringView());
    }
    require(pages->status(), reading);
  }

 private:
  std::shared_ptr<RocksInstance> rocks_;
  rocksdb::DB& db_ = rocks_->db();
  Head head_;
  rocksdb::ReadOptions options_;
};

class RocksDisk final : public Disk {
 public:
  explicit RocksDisk(size_t memory_limit)
      : memory_(memory_limit),
        memory_files_(rocksdb::NewMemEnv(rocksdb::Env::Default())),
        files_(*memory_files_) {
    open_to_write();
  }

  RocksDisk(const std::filesystem::path& path, Purpose purpose, size_t memory_limit,
            rocksdb::Env& env)
      : memory_(memory_limit),
        files_(env),
        folder_(std::in_place, env, path, purpose),
        seal_(std::in_place, env, folder_->path()),
        writable_(purpose != Purpose::read) {
    // A writer looks first too, since opening a damaged store to write drops what follows the
    // damage.
    if (!unfinished()) open_to_read();
    if (!writable_) return;
    rocks_.reset();
    open_to_write();
    remove_staged();
    if (purpose == Purpose::write && unfinished()) commit({}, {}, head_);
  }

  ~RocksDisk() override {
    if (writable_ && folder_ && !unfinished()) rocks_->finish(head_.live_bytes);
  }

  MemoryBudget& memory() override { return memory_; }
  PageCache& cache() override { return cache_; }
  bool writable() const override { return writable_; }
  bool unfinished() const override { return folder_ && folder_->unfinished(); }
  std::filesystem::path folder() const override { return folder_ ? folder_->path() : ""; }
  uint64_t size() const override { return folder_ ? folder_->size() : 0; }
  std::string fetch(Serial serial) const override { return get_page(rocks()->db(), {}, serial); }

  std::shared_ptr<Disk> open_backup(const std::filesystem::path& folder) const override {
    return open(folder, Purpose::backup, memory_.limit(), folder_ ? &files_ : nullptr);
  }

  std::shared_ptr<const CommittedPages> last_commit() override {
    return std::make_shared<RocksCommit>(shared_from_this(), rocks_, head_);
  }

  bool recover() override {
    if (!folder_ || !rocks_->has_failed()) return false;
    rocks_->retire();
    open_to_write();
    return true;
  }

  Serial begin() override {
    remove_staged();
    return next_serial_;
  }

  void stage(const PageBatch& pages) override {
    if (pages.empty()) return;
    staged_bytes_ += hold_in_memory(pages);
    staged_end_ = pages.rbegin()->first + 1;
    require(rocks_->ingest(pages), writing);
  }

  void commit(const PageBatch& pages, std::span<const Serial> dead, const Head& head) override {
    const uint64_t bytes = hold_in_memory(pages);
    const std::string manifest = encode_head(head);
    constexpr size_t entry_bytes = 16;
    rocksdb::WriteBatch batch(bytes + manifest.size() +
                              entry_bytes * (pages.size() + dead.size() + 2));
    require(batch.Put(PageKey(no_page), manifest), writing);
    for (const Serial serial : dead) require(batch.Delete(PageKey(serial)), writing);
    for (const auto& [serial, page] : pages) require(batch.Put(PageKey(serial), page), writing);
    write(batch);
    if (unfinished()) {
      staged_end_ = head.next_serial;  // If the folder fails, all these pages count for nothing.
      folder_->finish();
    }
    if (seal_) seal_->write(head.next_serial);
    const uint64_t dead_bytes = head_.live_bytes + staged_bytes_ + bytes - head.live_bytes;
    head_ = head;
    next_serial_ = head.next_serial;
    settle(dead_bytes);
    // Readers of the commit before bring dead pages back into the cache until they are done.
    for (const Serial serial : last_dead_) cache_.erase(serial);
    last_dead_.assign(dead.begin(), dead.end());
  }

  void roll_back(Serial next_serial) noexcept override {
    next_serial_ = next_serial;
    try {
      if (!unfinished()) remove_staged();
    } catch (const std::exception&) {
      // begin() tries again, and so does the next process.
    }
  }

 private:
  std::shared_ptr<RocksInstance> rocks() const {
    const std::lock_guard lock(rocks_mutex_);
    return rocks_;
  }

  /// Changes nothing in this object if it throws.
  void open_to_write() {
    const bool is_new = !folder_ || unfinished();
    if (folder_) folder_->require_in_place();
    auto rocks =
        std::make_shared<RocksInstance>(files_, memory_.limit(), folder_ ? &*folder_ : nullptr);
    require(rocks->open_to_write(folder_ ? folder_->path() : "/store", is_new), opening);
    Head head = is_new ? Head() : read_head(rocks->db());

    // What lies past the manifest's serials was staged by a writer that died or failed.
    const std::unique_ptr<rocksdb::Iterator> last(rocks->db().NewIterator({}));
    last->SeekToLast();
    require(last->status(), reading);
    const Serial end = last->Valid() ? PageKey::serial_of(last->key()) + 1 : no_page;
    staged_bytes_ = end > head.next_serial ? size() : 0;
    staged_end_ = end;
    head_ = std::move(head);
    next_serial_ = std::max({next_serial_, head_.next_serial, staged_end_});
    const std::lock_guard lock(rocks_mutex_);
    rocks_ = std::move(rocks);
  }

  /// RocksDB reads its list of files, the files and its log one after the other. They fit
  /// together only if no writer changed the list meanwhile. After that it reads no file by name.
  /// A secondary instance would instead go back to an older commit if a file were missing.
  void open_to_read() {
    const Serial sealed = seal_->read();
    for (int attempt = 0; attempt < 200; ++attempt) {
      const std::string before = folder_->fingerprint();
      rocks_ = std::make_shared<RocksInstance>(files_, memory_.limit());
      const rocksdb::Status status = rocks_->open_to_read(folder_->path());
      if (folder_->fingerprint() != before) continue;
      require(status, opening);
      head_ = read_head(rocks_->db());
      if (head_.next_serial >= sealed) return;
      throw_damaged(fmt::format("its last commits cannot be read (to do without them, delete {})",
                                seal_->path()));
    }
    throw Error(Fault::busy, fmt::format("the store in {} changes too fast to be opened; send the "
                                         "request to its server's endpoint",
                                         folder_->path()));
  }

  void write(rocksdb::WriteBatch& batch) {
    if (folder_) folder_->require_in_place();
    require(folder_ ? rocks_->write_durably(batch) : rocks_->db().Write(unlogged(), &batch),
            writing);
  }

  void remove_staged() {
    rocksdb::WriteBatch batch;
    for (Serial serial = head_.next_serial; serial < staged_end_; ++serial) {
      require(batch.Delete(PageKey(serial)), writing);
    }
    if (batch.Count() != 0) write(batch);
    if (staged_bytes_ != 0) settle(staged_bytes_);
  }

  /// Counts pages against the memory limit where they have no other home. Returns their size.
  uint64_t hold_in_memory(const PageBatch& pages) {
    uint64_t bytes = 0;
    for (const auto& page : pages) bytes += page.second.size();
    if (!folder_) held_pages_.grow(bytes);
    return bytes;
  }

  /// Brings the accounts up to date once nothing is staged any more.
  void settle(uint64_t dead_bytes) {
    staged_end_ = no_page;
    staged_bytes_ = 0;
    if (!folder_) held_pages_.resize(head_.live_bytes);
    rocks_->deleted(dead_bytes, head_.live_bytes);
  }

  MemoryBudget memory_;
  PageCache cache_{memory_};
  std::vector<Serial> last_dead_;
  Reservation held_pages_{memory_, "a store that has no folder"};
  std::unique_ptr<rocksdb::Env> memory_files_;
  rocksdb::Env& files_;
  std::optional<Folder> folder_;
  std::optional<Seal> seal_;
  const bool writable_ = true;
  mutable std::mutex rocks_mutex_;  ///< For those that do not hold the writer's turn.
  std::shared_ptr<RocksInstance> rocks_;

  Head head_;
  Serial next_serial_ = head_.next_serial;
  Serial staged_end_ = no_page;  ///< Staged pages lie from the head's next serial up to here.
  uint64_t staged_bytes_ = 0;    ///< At most.
};

}  // namespace

std::shared_ptr<Disk> Disk::open(const std::filesystem::path& folder, Purpose purpose,
                                 size_t memory_limit, rocksdb::Env* env) {
  return std::make_shared<RocksDisk>(folder, purpose, memory_limit,
                                     env != nullptr ? *env : *rocksdb::Env::Default());
}

std::shared_ptr<Disk> Disk::in_memory(size_t memory_limit) {
  return std::make_shared<RocksDisk>(memory_limit);
}

}  // namespace ternion::store
