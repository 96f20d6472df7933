// Pages and one manifest, kept by RocksDB. Nothing outside this folder knows that.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "store/pages/page_source.h"

namespace rocksdb {
class Env;
}

namespace ternion::store {

class PageCache;

using PageBatch = std::map<Serial, std::string>;

/// What a commit leaves beside its pages.
struct Head {
  Serial next_serial = no_page + 1;  ///< Grows with each commit. Pages from here on belong to none.
  uint64_t live_bytes = 0;           ///< Of all the pages of this commit.
  std::string contents;              ///< Says what the pages are. Empty in a new store.
};

/// The pages of one commit, whatever is written later.
class CommittedPages : public PageSource {
 public:
  using PageSource::PageSource;

  virtual const Head& head() const = 0;

  /// In the order of their serials. On its way it verifies the checksums of dead pages too.
  virtual void for_each(const std::function<void(Serial, std::string_view)>& visit) const = 0;
};

/// Reading is thread-safe. Writing is for whoever holds the writer's turn.
class Disk : public std::enable_shared_from_this<Disk> {
 public:
  enum class Purpose : uint8_t {
    read,
    write,
    write_or_leave,  ///< A new store is unfinished() until its first commit.
    backup,          ///< The same, and the store must be new.
  };

  /// Tests pass an `env` whose file system fails. It must outlive the disk.
  static std::shared_ptr<Disk> open(const std::filesystem::path& folder, Purpose purpose,
                                    size_t memory_limit, rocksdb::Env* env = nullptr);
  static std::shared_ptr<Disk> in_memory(size_t memory_limit);

  Disk() = default;
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  virtual ~Disk() = default;

  virtual MemoryBudget& memory() = 0;
  virtual PageCache& cache() = 0;
  virtual bool writable() const = 0;

  /// Whether the store is yet to be made by a commit. Till then nobody else can open it, and
  /// closing it removes it.
  virtual bool unfinished() const = 0;

  /// Empty in memory.
  virtual std::filesystem::path folder() const = 0;

  /// Of all files in the folder. Zero in memory.
  virtual uint64_t size() const = 0;

  /// Opens a disk for Purpose::backup on the same file system.
  virtual std::shared_ptr<Disk> open_backup(const std::filesystem::path& folder) const = 0;

  virtual std::shared_ptr<const CommittedPages> last_commit() = 0;

  /// Reads a page that is committed or staged.
  virtual std::string fetch(Serial serial) const = 0;

  /// If a write has failed, opens the files anew as after a crash, and returns true: then call
  /// last_commit() again. Readers carry on, also if this throws.
  virtual bool recover() = 0;

  /// Readies the disk for a transaction, and gives the first serial that it may use.
  virtual Serial begin() = 0;

  /// Stores pages ahead of their commit, as a file of their own.
  virtual void stage(const PageBatch& pages) = 0;

  /// Atomic, and durable on return. It is quickest if the `dead` ascend.
  virtual void commit(const PageBatch& pages, std::span<const Serial> dead, const Head& head) = 0;

  /// Removes what was staged. The transaction used the serials below `next_serial`.
  virtual void roll_back(Serial next_serial) noexcept = 0;
};

}  // namespace ternion::store
