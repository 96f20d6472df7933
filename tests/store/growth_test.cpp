// What is replaced leaves the disk and the cache.
#include <fmt/core.h>

#include <random>

#include "store/manifest.h"
#include "tests/store/stored_quads.h"
#include "tests/support/catch.h"

namespace ternion::store {

using namespace tests;

TEST_CASE("replacing values again and again does not grow a store") {
  const auto [count, length] = GENERATE(std::pair(1000, 200), std::pair(1, 200'000));
  std::mt19937_64 random(7);
  const TemporaryFolder folder;
  auto store = Store::open(folder.path(), Access::write, size_t{64} << 20);
  QuadSet kept;
  for (int i = 0; i < 300; ++i) kept.insert({iri_bytes("s", i), "<urn:p", "<urn:o", ""});
  commit_quads(*store, kept);
  QuadSet old;
  std::string noise(200'000, ' ');
  for (char& letter : noise) letter = static_cast<char>(random());
  for (int round = 0; round < 40; ++round) {
    QuadSet values;
    for (int i = 0; i < count; ++i) {
      values.insert({"<urn:s", "<urn:p",
                     fmt::format("\"{} {}", round, noise.substr(i * length, length)), ""});
    }
    Job job;
    Transaction transaction = store->begin(job);
    transaction.erase(intern_quads(transaction, old));
    transaction.insert(intern_quads(transaction, values));
    transaction.commit();
    old = std::move(values);
  }
  store.reset();
  store = Store::open(folder.path(), Access::read, ample_memory);
  CHECK(store->size_on_disk() < 3'000'000);  // Of 8 MB that were written.
  kept.merge(old);
  CHECK(stored_quads(*store->snapshot()) == kept);
  check_store(*store);
}

TEST_CASE("replacing ranks a hundred times does not grow a store") {
  const char* datatype = GENERATE("http://www.w3.org/2001/XMLSchema#double", "urn:in-dictionary");
  std::mt19937_64 random(8);
  const TemporaryFolder folder;
  auto store = Store::open(folder.path(), Access::write, size_t{64} << 20);
  QuadColumns ranks;
  for (int round = 0; round < 100; ++round) {
    Job job;
    Transaction transaction = store->begin(job);
    transaction.erase(std::exchange(ranks, {}));
    for (uint64_t vertex = 0; vertex < 1000; ++vertex) {
      const std::string rank = fmt::format("{}", 1 + static_cast<double>(random()) / 0x1p64);
      ranks[0].push_back(make_id(Tag::integer, vertex));
      ranks[2].push_back(transaction.intern(Term::typed(rank, datatype)));
    }
    ranks[1].assign(1000, transaction.intern(Term::iri("urn:rank")));
    ranks[3].assign(1000, default_graph);
    transaction.insert(ranks);
    transaction.commit();
    REQUIRE(store->snapshot()->manifest().dictionary.hashes.rows <= 2001);
  }
  store.reset();
  store = Store::open(folder.path(), Access::read, ample_memory);
  CHECK(store->size_on_disk() < 1'300'000);  // Of 2.5 MB and more that were written.
  CHECK(store->snapshot()->quad_count() == 1000);
  check_store(*store);
}

TEST_CASE("a store of a few long terms forgets them when it is emptied") {
  const auto store = Store::in_memory(ample_memory);
  const QuadSet quads = {{"<urn:s", "<urn:p", '"' + std::string(100'000, 'x'), ""}};
  commit_quads(*store, quads);
  Job job;
  Transaction transaction = store->begin(job);
  transaction.erase(intern_quads(transaction, quads));
  transaction.commit();
  CHECK(store->snapshot()->manifest().dictionary.hashes.rows == 0);
}

TEST_CASE("dead pages leave the cache, even if a reader brings them back", "[concurrent]") {
  const auto store = Store::in_memory(ample_memory);
  const auto memory_after = [&](int commits) {
    for (int commit = 0; commit < commits; ++commit) {
      const auto reader = store->snapshot();
      Job job;
      Transaction transaction = store->begin(job);
      const QuadColumns quad = intern_quads(transaction, {{"<s", "<p", "<other", ""}});
      commit % 2 == 0 ? transaction.insert(quad) : transaction.erase(quad);
      transaction.commit();
      stored_quads(*reader);
    }
    return store->memory().used();
  };
  commit_quads(*store, {{"<s", "<p", "<o", ""}, {"<other", "<p", "<o", ""}});
  const size_t early = memory_after(10);
  CHECK(memory_after(100) < early + 2000);  // A dead leaf would take some 400 bytes.
}

}  // namespace ternion::store
