// What opening, refusing and backing up leave in a folder.
#include <random>

#include "tests/store/stored_quads.h"
#include "tests/support/catch.h"

namespace ternion::store {

using namespace tests;
using Catch::Matchers::Matches;

TEST_CASE("a store that waits for its first commit leaves nothing without one") {
  const TemporaryFolder folder;
  const auto path = folder.path() / "new" / "store";
  std::mt19937_64 random(9);
  Job job;
  {
    const auto store = Store::open(path, Access::write_or_leave, scant_memory);
    Transaction abandoned = store->begin(job);
    load_quads(abandoned, random_quads(random, 5000));
  }
  CHECK(files_in(folder.path()).empty());
  Store::open(path, Access::write_or_leave, ample_memory)->begin(job).commit();
  Store::open(path, Access::write_or_leave, ample_memory);
  CHECK(Store::open(path, Access::read, ample_memory)->snapshot()->quad_count() == 0);
}

TEST_CASE("a store that is never made leaves a folder that was there") {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder.path() / "mine");
  for (const char* name : {"mine", "mine/new/", "absent/../mine"}) {
    Store::open(folder.path() / name, Access::write_or_leave, ample_memory);
    REQUIRE(std::filesystem::exists(folder.path() / "mine"));
    CHECK(files_in(folder.path() / "mine").empty());
  }
}

TEST_CASE("a writer keeps out of a store that takes the place of its own") {
  namespace fs = std::filesystem;
  const TemporaryFolder folder;
  const fs::path place = folder.path() / "store";
  const QuadSet first = {{"<s", "<p", "<first", ""}};
  const QuadSet second = {{"<s", "<p", "<second", ""}};
  std::mt19937_64 random(10);
  auto writer = Store::open(place, Access::write, scant_memory);
  commit_quads(*writer, first);

  const bool is_moved = GENERATE(true, false);
  is_moved ? fs::rename(place, folder.path() / "moved") : void(fs::remove_all(place));
  commit_quads(*Store::open(folder.path() / "other", Access::write, ample_memory), second);
  fs::rename(folder.path() / "other", place);
  const auto files = files_in(place);
  const size_t count = GENERATE(0, 1, 5000);
  for (int attempt = 0; attempt < 2 && count > 0; ++attempt) {
    CHECK_THROWS_WITH(commit_quads(*writer, random_quads(random, count)),
                      Matches(".* has been moved.*"));
  }
  CHECK(stored_quads(*writer->snapshot()) == first);
  writer.reset();
  CHECK((files_in(place) == files));
  if (!is_moved) return;
  CHECK(stored_quads(
            *Store::open(folder.path() / "moved", Access::write, ample_memory)->snapshot()) ==
        first);
}

TEST_CASE("a writer stays with its store when a link to that is changed") {
  namespace fs = std::filesystem;
  const TemporaryFolder folder;
  const fs::path link = folder.path() / "current";
  for (const char* name : {"old", "new"})
    Store::open(folder.path() / name, Access::write, ample_memory);
  const auto files = files_in(folder.path() / "new");
  fs::create_symlink("old", link);
  auto writer = Store::open(link, Access::write, ample_memory);
  fs::remove(link);
  fs::create_symlink("new", link);
  commit_quads(*writer, {{"<s", "<p", "<o", ""}});
  writer.reset();
  CHECK((files_in(link) == files));
  CHECK(Store::open(folder.path() / "old", Access::read, ample_memory)->snapshot()->quad_count() ==
        1);
}

TEST_CASE("a copy of a closed store that is made of hard links outlasts its writes") {
  const TemporaryFolder folder;
  const auto open = [&](const char* name) {
    return Store::open(folder.path() / name, Access::write, ample_memory);
  };
  commit_quads(*open("store"), {{"<s", "<p", "<o", ""}});
  using Copy = std::filesystem::copy_options;
  std::filesystem::copy(folder.path() / "store", folder.path() / "copy",
                        Copy::recursive | Copy::create_hard_links);
  commit_quads(*open("store"), {{"<s", "<p", "<other", ""}});
  CHECK(open("copy")->snapshot()->quad_count() == 1);
}

TEST_CASE("a folder that cannot serve is refused and left as it is") {
  const TemporaryFolder folder;
  const auto open = [&](Access access) { Store::open(folder.path(), access, ample_memory); };
  const auto back_up = [&] {
    Job job;
    Store::in_memory(ample_memory)->backup(folder.path(), job);
  };
  CHECK(fault_of([&] { open(Access::read); }) == Fault::not_found);
  CHECK(fault_of([&] { Store::open(folder.path() / "x", Access::read, 0); }) == Fault::not_found);
  CHECK(files_in(folder.path()).empty());

  std::string complaint = ".* is not a Ternion store.*";
  SECTION("other files") { folder.write("notes.txt", "mine"); }
  SECTION("another program's RocksDB") { folder.write("CURRENT", "MANIFEST-000001\n"); }
  SECTION("other files beside a store that was never finished") {
    folder.write("TERNION.new", "");
    folder.write("notes.txt", "mine");
  }
  SECTION("a newer format") {
    open(Access::write);
    folder.write("TERNION", "Ternion store, format 2\n");
    complaint = ".* has format 2, .* reads format 1.*";
  }
  const auto before = files_in(folder.path());
  CHECK_THROWS_WITH(open(Access::write), Matches(complaint));
  CHECK(fault_of([&] { open(Access::read); }));
  CHECK(fault_of(back_up) == Fault::invalid);
  CHECK(files_in(folder.path()) == before);
}

TEST_CASE("a backup that fails leaves nothing, and one from memory opens") {
  const TemporaryFolder folder;
  const auto store = Store::in_memory(ample_memory);
  const QuadSet quads = {{"<s", "<p", "<o", "<g"}};
  commit_quads(*store, quads);
  Job cancelled;
  cancelled.cancel();
  CHECK(fault_of([&] { store->backup(folder.path(), cancelled); }) == Fault::cancelled);
  CHECK(files_in(folder.path()).empty());
  Job job;
  store->backup(folder.path(), job);
  CHECK(stored_quads(*Store::open(folder.path(), Access::write, ample_memory)->snapshot()) ==
        quads);
}

TEST_CASE("opening a store leaves no files behind, and reading it changes none") {
  const TemporaryFolder folder;
  for (int round = 0; round < 12; ++round) {
    commit_quads(*Store::open(folder.path(), Access::write, ample_memory),
                 {{iri_bytes("s", round), "<urn:p", "<urn:o", ""}});
  }
  const auto files = files_in(folder.path());
  CHECK(files.size() <= 14);
  for (const auto& [name, content] : files) {
    if (name.ends_with(".log")) CHECK(content.empty());
  }
  CHECK(Store::open(folder.path(), Access::read, ample_memory)->snapshot()->quad_count() == 12);
  CHECK(files_in(folder.path()) == files);
}

}  // namespace ternion::store
