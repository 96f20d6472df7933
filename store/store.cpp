#include "store/store.h"

#include "store/check.h"
#include "store/history.h"
#include "store/pages/overlay.h"
#include "store/pages/page_writer.h"

namespace ternion::store {

Store::Store(const std::shared_ptr<Disk>& disk) : history_(std::make_shared<History>(disk)) {}

std::shared_ptr<Store> Store::open(const std::filesystem::path& folder, Access access,
                                   size_t memory_limit) {
  const auto purpose = access == Access::read    ? Disk::Purpose::read
                       : access == Access::write ? Disk::Purpose::write
                                                 : Disk::Purpose::write_or_leave;
  return std::make_shared<Store>(Disk::open(folder, purpose, memory_limit));
}

std::shared_ptr<Store> Store::in_memory(size_t memory_limit) {
  return std::make_shared<Store>(Disk::in_memory(memory_limit));
}

std::shared_ptr<Store> Store::overlay() const {
  return std::make_shared<Store>(overlay_on(history_->last().pages));
}

std::shared_ptr<const Snapshot> Store::snapshot() const { return history_->last().snapshot; }

Transaction Store::begin(Job& job) { return {history_, job}; }

MemoryBudget& Store::memory() { return history_->disk()->memory(); }

std::filesystem::path Store::folder() const { return history_->disk()->folder(); }

uint64_t Store::size_on_disk() const { return history_->disk()->size(); }

void Store::check(Job& job) const {
  const History::Commit commit = history_->last();
  check_commit(*commit.pages, commit.snapshot->manifest(), job);
}

void Store::backup(const std::filesystem::path& folder, Job& job) const {
  const auto pages = history_->last().pages;
  PageWriter copy(history_->disk()->open_backup(folder), {});
  job.begin_stage("copying", pages->head().live_bytes);
  pages->for_each([&](Serial serial, std::string_view page) {
    job.check();
    copy.copy(serial, std::string(page));
    job.advance(page.size());
  });
  if (copy.live_bytes() != pages->head().live_bytes) throw_damaged("pages are missing");
  copy.commit(pages->head().contents);
}

}  // namespace ternion::store
