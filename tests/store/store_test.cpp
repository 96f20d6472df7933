#include "store/store.h"

#include <future>

#include "tests/store/stored_quads.h"
#include "tests/support/catch.h"

namespace ternion::store {

using namespace tests;

TEST_CASE("a document's terms get ids in its order, and its blank nodes are its own") {
  const auto store = Store::in_memory(ample_memory);
  const Term p = Term::iri("urn:p");
  const Term blank = Term::blank("x");
  const Term quoted = Term::triple(blank, Term::iri("urn:q"), Term::language("a", "en-GB"));
  Job job;
  Transaction transaction = store->begin(job);
  for (const Term& graph : {Term(), Term::iri("urn:g")}) {
    const QuadSink sink = transaction.document(graph);
    for (const Term& object : {quoted, Term::language("a", "EN-gb")}) {
      QuadBatch batch;
      batch.add(blank, p, object);
      sink(std::move(batch));
    }
  }
  transaction.add_prefixes({{"ex", "urn:"}, {"long", std::string(20'000, 'x')}});
  CHECK(transaction.commit().inserted == 4);

  const auto snapshot = store->snapshot();
  QuadSet expected;
  for (const auto& [label, graph] : {std::pair("0", ""), std::pair("1", "<urn:g")}) {
    const Term node = Term::blank(label);
    const Term text = Term::language("a", "en-GB");
    for (const Term& object : {text, Term::triple(node, Term::iri("urn:q"), text)}) {
      expected.insert({bytes_of(node), bytes_of(p), bytes_of(object), graph});
    }
  }
  CHECK(stored_quads(*snapshot) == expected);
  TermReader reader(*snapshot);
  CHECK(reader.find(p) == make_id(Tag::iri, 0));
  CHECK(reader.find(Term::iri("urn:q")) == make_id(Tag::iri, 1));
  CHECK(reader.find(Term::iri("urn:absent")) == no_id);
  const PredicateCounts counts = snapshot->predicate_counts(reader.find(p));
  CHECK(std::tuple(counts.quads, counts.subjects, counts.objects) == std::tuple(4, 2, 3));
  CHECK(snapshot->prefixes() == Prefixes{{"ex", "urn:"}});
}

TEST_CASE("a long term has a run of its own") {
  const auto store = Store::in_memory(ample_memory);
  QuadSet quads;
  for (const size_t size : {1, 200'000, 2}) {
    const QuadSet one = {{"<urn:s", "<urn:p", '"' + std::string(size, 'a'), ""}};
    commit_quads(*store, one);
    quads.insert(*one.begin());
  }
  CHECK(stored_quads(*store->snapshot()) == quads);
  CHECK(TermReader(*store->snapshot()).find(Term::string("aa")) == make_id(Tag::string, 256));
  check_store(*store);
}

TEST_CASE("there is one writer at a time", "[concurrent]") {
  const TemporaryFolder folder;
  const auto store = Store::open(folder.path(), Access::write, ample_memory);
  CHECK(fault_of([&] { Store::open(folder.path(), Access::write, ample_memory); }) == Fault::busy);
  Job job;
  CHECK(fault_of([&] { Store::open(folder.path(), Access::read, ample_memory)->begin(job); }) ==
        Fault::forbidden);

  Transaction first = store->begin(job);
  Job impatient(Job::Seconds(0.01));
  CHECK(fault_of([&] { store->begin(impatient); }) == Fault::timeout);
  auto second = std::async(std::launch::async, [&] {
    return commit_quads(*store, {{"<a", "<b", "<c", ""}, {"<a", "<b", "<d", ""}}).inserted;
  });
  load_quads(first, {{"<a", "<b", "<c", ""}});
  first.commit();
  CHECK(second.get() == 1);
}

TEST_CASE("a transaction that failed cannot commit") {
  const auto store = Store::in_memory(scant_memory);
  Job job;
  Transaction transaction = store->begin(job);
  load_quads(transaction, {{"<a", "<b", "<c", ""}});
  CHECK(fault_of([&] { transaction.intern(Term::string(std::string(1 << 20, 'x'))); }) ==
        Fault::limit);
  CHECK(fault_of([&] { transaction.commit(); }) == Fault::invalid);
  CHECK(store->snapshot()->quad_count() == 0);
  CHECK(store->memory().used() == 0);
}

TEST_CASE("readers and backups beside a writer see whole commits", "[concurrent]") {
  const TemporaryFolder folder;
  const auto path = folder.path() / "store";
  const auto store = Store::open(path, Access::write, scant_memory);
  const auto first_reader = Store::open(path, Access::read, ample_memory);
  constexpr uint64_t quads_per_commit = 1000;
  auto writer = std::async(std::launch::async, [&] {
    for (uint64_t commit = 0; commit < 10; ++commit) {
      QuadSet quads;
      for (uint64_t i = 0; i < quads_per_commit; ++i) {
        quads.insert({iri_bytes("s", i), "<urn:p", iri_bytes("o", commit * 1000 + i), ""});
      }
      commit_quads(*store, quads);
    }
  });
  std::vector<std::shared_ptr<Store>> readers;
  do {
    const uint64_t acknowledged = store->snapshot()->quad_count();
    auto source = path;
    if (readers.size() % 4 == 3) {
      Job job;
      store->backup(source = folder.path() / std::to_string(readers.size()), job);
    }
    readers.push_back(Store::open(source, Access::read, ample_memory));
    REQUIRE(readers.back()->snapshot()->quad_count() >= acknowledged);
    REQUIRE(readers.back()->snapshot()->quad_count() % quads_per_commit == 0);
  } while (writer.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready &&
           readers.size() < 30);
  writer.get();
  for (const auto& reader : readers) check_store(*reader);
  CHECK(first_reader->snapshot()->quad_count() == 0);
}

}  // namespace ternion::store
