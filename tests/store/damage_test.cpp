// Files that have changed on the disk, or are lost.
#include <fstream>
#include <random>

#include "store/pages/disk.h"
#include "tests/store/steps.h"
#include "tests/support/catch.h"

namespace ternion::store {

using namespace tests;
namespace fs = std::filesystem;

TEST_CASE("a flipped byte or a lost file gives an error, never a wrong answer") {
  const TemporaryFolder folder;
  const FrailFiles unsynced;
  const fs::path sound = folder.path() / "sound";
  const fs::path damaged = folder.path() / "damaged";
  for (int step = 1; step <= 3; ++step) {
    Store store = open_frail(sound, unsynced);
    take_step(store, step);
  }
  std::mt19937_64 random(8);
  int found = 0;
  for (const auto& entry : fs::directory_iterator(sound)) {
    const std::string name = entry.path().filename();
    const std::string content = read_file(entry.path());
    if (content.empty() || name.starts_with("OPTIONS") || name == "IDENTITY") continue;
    for (int round = 0; round < (name.starts_with("MANIFEST") ? 100 : 16); ++round) {
      fs::remove_all(damaged);
      fs::copy(sound, damaged);
      // The end of a file says where its parts are.
      const size_t reach = std::min<size_t>(content.size(), round % 4 < 2 ? 300 : SIZE_MAX);
      const size_t place = content.size() - 1 - random() % reach;
      std::string flipped = content;
      flipped[place] ^= static_cast<char>(1 + random() % 255);
      std::ofstream(damaged / name) << flipped;
      if (round < 2) fs::remove(damaged / name);
      CAPTURE(name, place, round);

      std::optional<Store> store;
      const auto purpose = round % 2 ? Disk::Purpose::read : Disk::Purpose::write;
      const auto reading = fault_of([&] {
        store.emplace(Disk::open(damaged, purpose, ample_memory, unsynced.env()));
        const bool right = holds_step(*store, 3);
        CHECK(right);
      });
      Job job;
      if (store && reading) REQUIRE(fault_of([&] { store->check(job); }) == Fault::storage);
      found += reading.has_value();
    }
  }
  CHECK(found > 50);
}

TEST_CASE("damage to the log of a store that crashed is not taken for the crash") {
  const TemporaryFolder folder;
  const FrailFiles unsynced;
  const fs::path running = folder.path() / "running";
  const fs::path damaged = folder.path() / "damaged";
  Store store = open_frail(running, unsynced, ample_memory);
  for (int step = 1; step <= 3; ++step) take_step(store, step);
  fs::path log;
  for (const auto& file : fs::directory_iterator(running)) {
    if (file.path().extension() == ".log") log = file;
  }
  const std::string content = read_file(log);
  const size_t end = content.find_last_not_of('\0');

  for (size_t round = 0; round <= 30; ++round) {
    CAPTURE(round);
    fs::remove_all(damaged);
    fs::copy(running, damaged);
    std::string flipped = content;
    flipped[round % 2 ? end - round * 100 : end * round / 30] ^= 0x10;
    std::ofstream(damaged / log.filename()) << flipped;
    if (round == 1) fs::remove(damaged / log.filename());
    const auto before = files_in(damaged);
    for (const auto purpose : {Disk::Purpose::read, Disk::Purpose::write}) {
      REQUIRE(fault_of([&] { Disk::open(damaged, purpose, ample_memory, unsynced.env()); }) ==
              Fault::storage);
    }
    REQUIRE((files_in(damaged) == before));
  }
  fs::remove(damaged / "SEAL");
  CHECK(verified_step(open_frail(damaged, unsynced)) == 2);
}

TEST_CASE("the loss of a commit that wrote no page is noticed too") {
  const TemporaryFolder folder;
  const FrailFiles unsynced;
  Store store = open_frail(folder.path() / "running", unsynced);
  fs::copy(folder.path() / "running", folder.path() / "old");
  Job job;
  Transaction transaction = store.begin(job);
  transaction.add_prefixes({{"ex", "urn:"}});
  transaction.commit();
  fs::copy(folder.path() / "running/SEAL", folder.path() / "old",
           fs::copy_options::overwrite_existing);
  CHECK_THROWS_WITH(open_frail(folder.path() / "old", unsynced),
                    Catch::Matchers::Matches(".* its last commits cannot be read .*"));
}

}  // namespace ternion::store
