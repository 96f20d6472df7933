#include "store/pages/page_writer.h"

#include <algorithm>
#include <utility>

#include "store/pages/page_cache.h"

namespace ternion::store {
namespace {

/// Beyond this, a file of their own is quicker for a commit's pages than RocksDB's log.
constexpr size_t most_logged_bytes = size_t{4} << 20;

}  // namespace

PageWriter::PageWriter(const std::shared_ptr<Disk>& disk, const Head& head)
    : PageSink(disk),
      batch_bytes_(std::clamp<size_t>(memory().limit() / 32, 32 << 10, 32 << 20)),
      first_serial_(disk->begin()),
      next_serial_(first_serial_),
      live_bytes_(head.live_bytes),
      waiting_memory_(memory(), "new pages"),
      staging_memory_(memory(), "new pages") {}

Serial PageWriter::write(std::string page) {
  const std::lock_guard lock(mutex_);
  const Serial serial = next_serial_;
  add(serial, std::move(page));
  return serial;
}

void PageWriter::copy(Serial serial, std::string page) {
  const std::lock_guard lock(mutex_);
  add(serial, std::move(page));
}

void PageWriter::add(Serial serial, std::string page) {
  waiting_memory_.grow(page.size());
  next_serial_ = serial + 1;
  live_bytes_ += page.size();
  waiting_.emplace_hint(waiting_.end(), serial, std::move(page));
  if (waiting_memory_.bytes() < batch_bytes_) return;
  await_staging();
  std::swap(waiting_, staging_);
  std::swap(waiting_memory_, staging_memory_);
  staged_ = std::async(std::launch::async, [this] { disk().stage(staging_); });
}

// A failure is thrown each time, so that no thread writes on as if the pages were safe.
void PageWriter::await_staging() {
  if (staged_.valid()) staged_.get();
  staging_.clear();
  staging_memory_.release();
}

void PageWriter::release(Serial serial, const Page& page) {
  disk().cache().erase(serial);
  const std::lock_guard lock(mutex_);
  live_bytes_ -= page.stored_bytes();
  if (serial >= pinned_below_ && waiting_.erase(serial) != 0) {
    waiting_memory_.resize(waiting_memory_.bytes() - page.stored_bytes());
  } else {
    dead_.push_back(serial);
  }
}

void PageWriter::pin() {
  const std::lock_guard lock(mutex_);
  pinned_below_ = next_serial_;
}

std::string PageWriter::fetch(Serial serial) const {
  {
    const std::lock_guard lock(mutex_);
    for (const PageBatch* batch : {&waiting_, &staging_}) {
      if (const auto found = batch->find(serial); found != batch->end()) return found->second;
    }
  }
  return disk().fetch(serial);
}

void PageWriter::commit(std::string contents) {
  const std::lock_guard lock(mutex_);
  await_staging();
  std::erase_if(dead_, [&](Serial serial) { return waiting_.erase(serial) != 0; });
  std::ranges::sort(dead_);
  if (waiting_memory_.bytes() > most_logged_bytes) {
    disk().stage(waiting_);
    waiting_.clear();
  }
  next_serial_ = std::max(next_serial_, first_serial_ + 1);
  disk().commit(waiting_, dead_, {next_serial_, live_bytes_, std::move(contents)});
  ended_ = true;
  waiting_.clear();
  waiting_memory_.release();
}

void PageWriter::roll_back() noexcept {
  const std::lock_guard lock(mutex_);
  if (std::exchange(ended_, true)) return;
  if (staged_.valid()) staged_.wait();
  for (Serial serial = first_serial_; serial < next_serial_; ++serial) disk().cache().erase(serial);
  disk().roll_back(next_serial_);
}

}  // namespace ternion::store
