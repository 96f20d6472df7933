#include "tests/store/steps.h"

#include <cstring>

#include "store/pages/disk.h"
#include "tests/support/catch.h"

namespace ternion::tests {

using namespace store;

QuadSet quads_of_step(int step) {
  std::mt19937_64 random(step);
  QuadSet quads;
  for (int i = 0; step > 0 && i < (step % 3 == 2 ? 50 : 3); ++i) {
    std::string noise(1600, '"');
    for (size_t at = 8; at < noise.size(); at += 8) {
      const uint64_t word = random();
      std::memcpy(&noise[at], &word, sizeof word);
    }
    quads.insert({iri_bytes("s", i), "<urn:p", noise, iri_bytes("", step)});
  }
  for (int i = 0; step >= 11 && step % 6 == 5 && i < 2500; ++i) {
    quads.insert({iri_bytes("s", i / 50), "<urn:q", iri_bytes("s", i % 50), iri_bytes("", step)});
  }
  return quads;
}

void take_step(Store& store, int step) {
  Job job;
  Transaction transaction = store.begin(job);
  if (step > 2) {
    transaction.drop_graph(transaction.intern(TermView::from_bytes(iri_bytes("", step - 2))));
  }
  load_quads(transaction, quads_of_step(step));
  transaction.commit();
}

int last_step(const Store& store) {
  const auto snapshot = store.snapshot();
  TermReader reader(*snapshot);
  int step = 0;
  for (const Id graph : snapshot->named_graphs()) {
    const std::string iri(reader.read(graph).value());
    step = std::max(step, std::stoi(iri.substr(iri.rfind('/') + 1)));
  }
  return step;
}

bool holds_step(const Store& store, int step) {
  QuadSet expected = quads_of_step(step);
  expected.merge(quads_of_step(step - 1));
  return stored_quads(*store.snapshot()) == expected;
}

int verified_step(const Store& store) {
  check_store(store);
  const int step = last_step(store);
  if (!holds_step(store, step)) throw std::runtime_error("the store holds part of a step");
  return step;
}

Store open_frail(const std::filesystem::path& folder, const FrailFiles& files, size_t memory) {
  return Store(Disk::open(folder, Disk::Purpose::write, memory, files.env()));
}

void require_no_temporary_file(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    REQUIRE_THAT(
        entry.path().filename().string(),
        Catch::Matchers::Matches(
            R"(TERNION|SEAL|CURRENT|IDENTITY|LOCK|(MANIFEST|OPTIONS)-\d+|\d+\.(sst|log))"));
  }
}

}  // namespace ternion::tests
