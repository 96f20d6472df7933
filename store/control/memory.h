// The one memory limit that loads, operators, graphs and caches share.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <string_view>

namespace ternion {

/// Counts the large allocations of one store and of every request on it. Thread-safe.
class MemoryBudget {
 public:
  explicit MemoryBudget(size_t limit) : limit_(limit) {}

  /// A share of the machine's memory, or of the cgroup's where that is less.
  static size_t default_limit();

  size_t limit() const { return limit_; }
  size_t used() const { return used_.load(std::memory_order_relaxed); }

  /// Takes bytes if they are free, without asking any cache to shrink.
  bool try_take(size_t bytes) noexcept;

  /// Takes bytes, shrinking caches if need be. Throws Fault::limit, which names `purpose`.
  void take(size_t bytes, std::string_view purpose);

  void give_back(size_t bytes) noexcept {
    used_.fetch_sub(bytes, std::memory_order_relaxed);
    freed_.fetch_add(bytes, std::memory_order_relaxed);
  }

  /// While it lives, the budget calls `shrink(bytes wanted)` before it refuses a request.
  /// `shrink` must not take from the budget.
  class Reclaimer {
   public:
    Reclaimer(MemoryBudget& budget, std::function<void(size_t)> shrink);
    ~Reclaimer();
    Reclaimer(const Reclaimer&) = delete;
    Reclaimer& operator=(const Reclaimer&) = delete;

   private:
    MemoryBudget& budget_;
    std::list<std::function<void(size_t)>>::iterator entry_;
  };

 private:
  void trim_heap();

  const size_t limit_;
  std::atomic<size_t> used_ = 0;
  std::atomic<size_t> freed_ = 0;  ///< Since the heap was last trimmed.
  std::mutex mutex_;
  std::list<std::function<void(size_t)>> shrinkers_;
};

/// Bytes taken from a budget until it is destroyed. grow() may be called from any thread.
class Reservation {
 public:
  /// `purpose` is a string literal that completes "not enough memory for ...".
  Reservation(MemoryBudget& budget, const char* purpose, size_t bytes = 0);
  Reservation(Reservation&& other) noexcept;
  Reservation& operator=(Reservation&& other) noexcept;
  ~Reservation() { release(); }

  void grow(size_t bytes);
  void resize(size_t bytes);

  /// Never shrinks, as for a buffer that keeps its size.
  void grow_to(size_t bytes) {
    if (bytes > bytes_) resize(bytes);
  }

  void release() noexcept { budget_->give_back(bytes_.exchange(0)); }
  size_t bytes() const { return bytes_; }

 private:
  MemoryBudget* budget_;
  const char* purpose_;
  std::atomic<size_t> bytes_ = 0;
};

}  // namespace ternion
