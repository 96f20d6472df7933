// A disk that is full or fails.
#include <fcntl.h>
#include <rocksdb/env.h>
#include <unistd.h>

#include <future>

#include "store/pages/disk.h"
#include "tests/store/steps.h"
#include "tests/support/catch.h"

namespace ternion::store {
namespace {

using namespace tests;
namespace fs = std::filesystem;

struct Trial {
  std::string struck;
  std::optional<Fault> fault;
  int step_after_failure = 0;
  int step_after_crash = 0;  ///< Had the process died right after the failure.
  bool old_reader_carried_on = false;
  int step_after_restart = 0;
};

/// Once the disk works again, the store is taken to step 4 without being closed.
Trial fail_step(int step, int changes, FrailFiles::Failure failure) {
  const TemporaryFolder folder;
  FrailFiles files;
  Trial trial;
  {
    Store store = open_frail(folder.path(), files);
    if (step == 2) take_step(store, 1);
    const auto old = store.snapshot();
    files.fail_after(changes, failure);
    trial.fault = fault_of([&] { take_step(store, step); });
    if (trial.fault && failure == FrailFiles::Failure::full_disk) {
      trial.fault = fault_of([&] { take_step(store, step); });
    }
    trial.struck = files.heal();
    trial.step_after_failure = verified_step(store);
    trial.step_after_crash = verified_step(*Store::open(folder.path(), Access::read, ample_memory));
    for (int next = trial.step_after_failure + 1; next <= 4; ++next) take_step(store, next);
    trial.old_reader_carried_on = stored_quads(*old) == quads_of_step(step - 1);
  }
  trial.step_after_restart = verified_step(open_frail(folder.path(), files));
  return trial;
}

/// Puts another file behind this process's descriptors of the nameless files in a folder.
void replace_spill_files(const fs::path& folder, const char* other, int flags) {
  const int replacement = open(other, flags);
  for (const auto& entry : fs::directory_iterator("/proc/self/fd")) {
    std::error_code closed;
    const fs::path file = fs::read_symlink(entry, closed);
    if (file.parent_path() == folder && file.string().ends_with(".dbtmp (deleted)")) {
      dup2(replacement, std::stoi(entry.path().filename()));
    }
  }
  close(replacement);
}

QuadSet many_quads(const char* stem) {
  QuadSet quads;
  for (int i = 0; i < 6000; ++i) quads.insert({iri_bytes(stem, i), "<urn:p", "<urn:o", ""});
  return quads;
}

}  // namespace

TEST_CASE("a failure at any step of a commit gives an error and the old data, and then passes") {
  // RocksDB sleeps for a second after a failed flush, so the trials run side by side.
  constexpr int trials_at_once = 32;
  FrailFiles().env()->IncBackgroundThreadsIfNeeded(trials_at_once, rocksdb::Env::HIGH);
  const auto failure = GENERATE(FrailFiles::Failure::once, FrailFiles::Failure::full_disk);
  const int step = GENERATE(1, 2);
  int errors = 0;
  for (int first = 0, struck = trials_at_once; struck == trials_at_once; first += trials_at_once) {
    std::vector<std::future<Trial>> trials;
    for (int changes = first; changes < first + (step == 1 ? 4 : trials_at_once); ++changes) {
      trials.push_back(std::async(std::launch::async, fail_step, step, changes, failure));
    }
    struck = 0;
    for (auto& running : trials) {
      const Trial trial = running.get();
      CAPTURE(failure, step, trial.struck);
      struck += !trial.struck.empty();
      errors += trial.fault.has_value();
      REQUIRE(trial.fault.value_or(Fault::storage) == Fault::storage);
      REQUIRE(trial.step_after_failure == (trial.fault ? step - 1 : step));
      REQUIRE(trial.step_after_crash == trial.step_after_failure);
      REQUIRE(trial.old_reader_carried_on);
      REQUIRE(trial.step_after_restart == 4);
    }
  }
  CHECK(errors >= (step == 1 ? 1 : 10));
}

TEST_CASE("a failure of the commit that makes a store leaves no store") {
  const bool tries_again = GENERATE(false, true);
  int changes = 0;
  for (bool failed = true; failed; ++changes) {
    CAPTURE(changes);
    const TemporaryFolder folder;
    const fs::path path = folder.path() / "store";
    FrailFiles files;
    {
      Store store(Disk::open(path, Disk::Purpose::write_or_leave, ample_memory, files.env()));
      files.fail_after(changes, FrailFiles::Failure::once);
      failed = fault_of([&] { take_step(store, 1); }).has_value();
      files.heal();
      if (failed && tries_again) take_step(store, 1);
    }
    REQUIRE(fs::exists(path) == (!failed || tries_again));
    if (fs::exists(path)) REQUIRE(verified_step(open_frail(path, files)) == 1);
  }
  CHECK(changes > 5);
}

TEST_CASE("a load whose spill files fail gives an error and the old data") {
  const auto [other, flags, goes_on, complaint] =
      GENERATE(std::tuple("/dev/full", O_RDWR, true, "cannot write .* No space left on device"),
               std::tuple("/dev/zero", O_RDONLY, true, "cannot write .*"),
               std::tuple("/dev/null", O_WRONLY, false, "cannot read .*"),
               std::tuple("/dev/zero", O_RDWR, false, ".* does not hold what was written"));
  const TemporaryFolder folder;
  const FrailFiles unsynced;
  Store store = open_frail(folder.path(), unsynced);
  take_step(store, 1);
  const auto load = [&, other = other, flags = flags, goes_on = goes_on] {
    Job job;
    Transaction transaction = store.begin(job);
    load_quads(transaction, many_quads("first"));
    replace_spill_files(fs::canonical(folder.path()), other, flags);
    if (goes_on) load_quads(transaction, many_quads("second"));
    transaction.commit();
  };
  CHECK_THROWS_WITH(load(), Catch::Matchers::Matches(complaint));
  CHECK(verified_step(store) == 1);
  require_no_temporary_file(folder.path());
  take_step(store, 2);
  CHECK(verified_step(store) == 2);
}

}  // namespace ternion::store
