// Random work on a store, beside a trivial one.
#include <random>

#include "store/quad_finder.h"
#include "tests/store/stored_quads.h"
#include "tests/support/catch.h"

namespace ternion::store {
namespace {

using namespace tests;

/// The trivial store.
struct StoreModel {
  QuadSet quads;
  std::set<std::string> created;

  bool matches(const Snapshot& snapshot) const {
    std::set<std::string> graphs = created;
    for (const TextQuad& quad : quads) graphs.insert(quad[3]);
    graphs.erase("");
    TermReader reader(snapshot);
    for (const Id graph : snapshot.named_graphs()) {
      if (graphs.erase(bytes_of(stored_term(reader, graph))) == 0) return false;
    }
    return graphs.empty() && snapshot.quad_count() == quads.size() &&
           stored_quads(snapshot) == quads;
  }
};

void apply_random_step(std::mt19937_64& random, Transaction& transaction, StoreModel& model,
                       Changes& changes) {
  const size_t before = model.quads.size();
  const std::string graph = iri_bytes("g", random() % 4);
  const auto kind = random() % 10;
  if (kind < 5) {
    QuadSet quads = random_quads(random, kind == 0 ? 2600 : size_t{1} << random() % 8);
    kind < 3 ? load_quads(transaction, quads)
             : transaction.insert(intern_quads(transaction, quads));
    model.quads.merge(quads);
  } else if (kind < 8) {
    QuadSet quads = random_quads(random, 5);
    const auto percent = kind == 5 ? 90U : 1U;
    for (const TextQuad& quad : model.quads) {
      if (random() % 100 < percent) quads.insert(quad);
    }
    transaction.erase(intern_quads(transaction, quads));
    for (const TextQuad& quad : quads) model.quads.erase(quad);
  } else if (kind == 8) {
    transaction.create_graph(transaction.intern(TermView::from_bytes(graph)));
    model.created.insert(graph);
  } else {
    transaction.drop_graph(transaction.intern(TermView::from_bytes(graph)));
    model.created.erase(graph);
    std::erase_if(model.quads, [&](const TextQuad& quad) { return quad[3] == graph; });
  }
  const size_t after = model.quads.size();
  after > before ? changes.inserted += after - before : changes.erased += before - after;
}

}  // namespace

TEST_CASE("random transactions agree with a trivial store") {
  const char* given = std::getenv("TERNION_MODEL_ROUNDS");
  const int rounds = given != nullptr ? std::stoi(given) : 40;
  std::mt19937_64 random(rounds);
  const TemporaryFolder folder;
  std::shared_ptr<Store> store;
  StoreModel committed;
  std::vector<std::pair<std::shared_ptr<const Snapshot>, StoreModel>> earlier;
  for (int round = 0; round < rounds; ++round) {
    CAPTURE(round);
    if (round % 8 == 0) {
      for (const auto& [snapshot, model] : earlier) REQUIRE(model.matches(*snapshot));
      earlier.clear();
      store.reset();
      store = Store::open(folder.path(), Access::write, round % 16 ? ample_memory : scant_memory);
    }
    {
      Job job;
      Transaction transaction = store->begin(job);
      StoreModel model = committed;
      Changes expected;
      apply_random_step(random, transaction, model, expected);
      const auto view = random() % 3 == 0 ? transaction.view() : nullptr;
      const StoreModel viewed = view ? model : StoreModel();
      for (auto steps = random() % 3; steps != 0; --steps) {
        apply_random_step(random, transaction, model, expected);
      }
      if (view) REQUIRE(model.matches(*transaction.view()));
      if (view) REQUIRE(viewed.matches(*view));
      if (random() % 5 != 0) {
        const Changes changes = transaction.commit();
        REQUIRE(changes.inserted == expected.inserted);
        REQUIRE(changes.erased == expected.erased);
        committed = std::move(model);
      }
    }
    REQUIRE(committed.matches(*store->snapshot()));
    check_store(*store);
    if (random() % 4 == 0) earlier.emplace_back(store->snapshot(), committed);
  }
}

TEST_CASE("a finder gives each match once, and reads little else") {
  std::mt19937_64 random(6);
  const auto store = Store::in_memory(ample_memory);
  const auto id = [](uint64_t number) { return make_id(Tag::integer, number); };
  std::set<std::array<Id, 4>> quads;
  for (uint64_t i = 0; i < 9000; ++i) {
    const Id graph = i % 3 == 0 ? default_graph : id(100 + random() % 2000);
    quads.insert({id(random() % 3000), id(random() % 2), id(i % 2 ? 0 : random() % 50), graph});
  }
  QuadColumns columns;
  for (const auto& quad : quads) {
    for (size_t i = 0; i < quad.size(); ++i) columns[i].push_back(quad[i]);
  }
  Job job;
  Transaction transaction = store->begin(job);
  transaction.insert(columns);
  transaction.commit();
  const auto snapshot = store->snapshot();

  for (unsigned round = 0; round < 16 * 4 * 2; ++round) {
    CAPTURE(round);
    const size_t sample = random() % quads.size();
    std::array<Id, 4> key = {};
    for (size_t i = 0; i < key.size(); ++i) key[i] = round >> i & 1 ? columns[i][sample] : no_id;
    const std::vector<Id> listed = {columns[3][sample], id(101), id(101), id(5000)};
    const GraphSet graphs = round / 16 % 4 == 0   ? GraphSet::all(*snapshot)
                            : round / 16 % 4 == 1 ? GraphSet::all_named(*snapshot)
                                                  : GraphSet::listed(listed, *snapshot);
    const auto in_graphs = [&](Id graph) {
      return (key[3] == no_id || key[3] == graph) && graphs.contains(graph);
    };
    const auto has_terms = [&](const Id* quad) {
      return (key[0] == no_id || key[0] == quad[0]) && (key[1] == no_id || key[1] == quad[1]) &&
             (key[2] == no_id || key[2] == quad[2]);
    };

    QuadFinder finder(*snapshot, graphs);
    std::vector<QuadRange> ranges;
    finder.find({key[0], key[1], key[2], key[3]}, round < 64 ? Index::psog : Index::posg, ranges);
    uint64_t read = 0;
    uint64_t matches = 0;
    uint64_t end = 0;
    for (const auto& [index, rows] : ranges) {
      REQUIRE((rows.begin >= end && rows.begin < rows.end && index == ranges[0].index));
      end = rows.end;
      Cursor& cursor = finder.cursor(index);
      for (uint64_t row = rows.begin; row < rows.end; ++row) {
        const Id quad[] = {cursor.at(row, index == Index::psog ? 1 : 2), cursor.at(row, 0),
                           cursor.at(row, index == Index::psog ? 2 : 1)};
        if (!has_terms(quad)) FAIL("a row has other terms");
        matches += in_graphs(cursor.at(row, 3));
      }
      read += rows.size();
    }
    uint64_t expected = 0;
    uint64_t graph_quads = 0;
    for (const auto& quad : quads) {
      graph_quads += in_graphs(quad[3]);
      expected += in_graphs(quad[3]) && has_terms(quad.data());
    }
    REQUIRE(matches == expected);
    REQUIRE(read <= 256 * (graph_quads + 1));
    if (key[3] == no_id) REQUIRE(graphs.quad_count() == graph_quads);
  }
}

}  // namespace ternion::store
