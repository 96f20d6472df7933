// A process that is killed, and a machine that loses its power.
#include <csignal>
#include <fstream>
#include <iostream>
#include <random>
#include <thread>

#include "tests/store/steps.h"
#include "tests/support/catch.h"
#include "tests/support/process.h"

namespace ternion::store {
namespace {

using namespace tests;
namespace fs = std::filesystem;

/// A backup that was cut short is no store at all. Returns the step of a whole one.
std::optional<int> backup_step(const fs::path& folder) {
  std::shared_ptr<Store> store;
  const auto fault = fault_of([&] { store = Store::open(folder, Access::read, ample_memory); });
  if (!fault) return verified_step(*store);
  REQUIRE(fault == Fault::not_found);
  return std::nullopt;
}

}  // namespace

TEST_CASE("the process that is killed", "[.]") {
  const char* folder = std::getenv("TERNION_DOOMED_FOLDER");
  if (folder == nullptr) return;
  std::cout << "started" << std::endl;
  while (true) {
    const auto store = Store::open(fs::path(folder) / "store", Access::write, scant_memory);
    for (int count = 0; count < 4; ++count) {
      const int step = last_step(*store) + 1;
      std::cout << (step % 3 == 2 ? "load" : "update") << std::endl;
      take_step(*store, step);
      std::cout << "committed " << step << std::endl;
      if (step % 5 != 0) continue;
      Job job;
      std::cout << "backup" << std::endl;
      store->backup(fs::path(folder) / "backups" / std::to_string(step), job);
      std::cout << "saved " << step << std::endl;
    }
  }
}

TEST_CASE("SIGKILL loses nothing that was acknowledged") {
  const char* given = std::getenv("TERNION_KILL_ROUNDS");
  const int rounds = given != nullptr ? std::stoi(given) : 50;
  std::mt19937_64 random(rounds);
  const TemporaryFolder folder;
  const FrailFiles unsynced;
  const fs::path backups = folder.path() / "backups";
  const std::array<std::pair<const char*, int>, 5> moments = {{{"started", 30'000},
                                                               {"update", 1000},
                                                               {"load", 10'000},
                                                               {"backup", 10'000},
                                                               {"committed", 60'000}}};
  std::map<std::string, int> interrupted;
  int step = 0;
  for (int round = 0; round < rounds; ++round) {
    CAPTURE(round);
    if (round % 25 == 0) {
      fs::remove_all(folder.path() / "store");
      step = 0;
    }
    fs::create_directory(backups);
    Process child({fs::read_symlink("/proc/self/exe"), "the process that is killed"},
                  {.environment = {"TERNION_DOOMED_FOLDER=" + folder.path().string()}});
    // Each kind of work gets its share of kills, at any moment of its usual length.
    const auto& [work, microseconds] = moments[round % moments.size()];
    child.await_out(work);
    std::this_thread::sleep_for(std::chrono::microseconds(random() % microseconds));
    child.signal(SIGKILL);
    const Outcome outcome = child.wait();
    CAPTURE(outcome.out);
    REQUIRE(outcome.status == 128 + SIGKILL);
    ++interrupted[outcome.out.substr(outcome.out.rfind('\n', outcome.out.size() - 2) + 1)];

    if (const size_t last = outcome.out.rfind("committed "); last != std::string::npos) {
      step = std::stoi(outcome.out.substr(last + 10));
    }
    const int found = verified_step(open_frail(folder.path() / "store", unsynced));
    REQUIRE((found == step || found == step + 1));
    step = found;
    require_no_temporary_file(folder.path() / "store");
    for (const auto& backup : fs::directory_iterator(backups)) {
      const std::string name = backup.path().filename();
      const std::optional<int> saved = backup_step(backup.path());
      if (saved || outcome.out.find("saved " + name + '\n') != std::string::npos) {
        REQUIRE(saved == std::stoi(name));
      }
      Job job;
      if (!saved) open_frail(folder.path() / "store", unsynced).backup(backup.path(), job);
      require_no_temporary_file(backup.path());
    }
    fs::remove_all(backups);
  }
  for (const std::string work : {"update", "load", "backup"}) {
    const int kills = interrupted[work + '\n'];
    CAPTURE(work);
    CHECK(kills > 0);
  }
}

TEST_CASE("a power cut loses nothing that was acknowledged") {
  const TemporaryFolder folder;
  std::atomic<int> acknowledged = 0;
  std::map<FrailFiles::Image, int> cuts;
  // With ample memory all steps go through the log, and the last ones overwrite its zeros.
  const auto [memory, saved_step, steps_per_opening] =
      GENERATE(std::tuple(scant_memory, 3, 2), std::tuple(ample_memory, 8, 8));
  {
    FrailFiles files;
    files.watch([&](const FrailFiles::Image& image) { cuts[image] = acknowledged; });
    for (int step = 1; step <= saved_step;) {
      Store store = open_frail(folder.path() / "store", files, memory);
      for (const int end = step + steps_per_opening; step < end; acknowledged = step++) {
        take_step(store, step);
        Job job;
        if (step == saved_step) store.backup(folder.path() / "backup", job);
      }
    }
  }
  CHECK(cuts.size() > 50);
  const auto has_zeros = [](const auto& file) {
    return file.first.extension() == ".log" && file.second.ends_with(std::string(1000, '\0'));
  };
  const auto any_has_zeros = [&](const auto& cut) {
    return std::ranges::any_of(cut.first, has_zeros);
  };
  if (memory == ample_memory) CHECK(std::ranges::any_of(cuts, any_has_zeros));

  const FrailFiles unsynced;
  for (const auto& [image, step] : cuts) {
    CAPTURE(step);
    for (const char* name : {"store", "backup"}) {
      fs::remove_all(folder.path() / name);
      fs::create_directory(folder.path() / name);
    }
    for (const auto& [path, content] : image) std::ofstream(path) << content;
    const std::optional<int> saved = backup_step(folder.path() / "backup");
    if (saved || step >= saved_step) REQUIRE(saved == saved_step);
    const int found = verified_step(open_frail(folder.path() / "store", unsynced));
    REQUIRE((found == step || found == step + 1));
    require_no_temporary_file(folder.path() / "store");
  }
}

}  // namespace ternion::store
