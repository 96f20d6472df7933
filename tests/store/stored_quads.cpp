#include "tests/store/stored_quads.h"

#include <utility>

#include "store/ids/inline_terms.h"
#include "store/rdf/vocabulary.h"

namespace ternion::tests {
namespace {

Id intern_any(store::Transaction& transaction, TermView term) {
  if (!term) return default_graph;
  if (!term.is_triple()) return transaction.intern(term);
  const auto [subject, predicate, object] = term.parts();
  return transaction.intern_triple({intern_any(transaction, subject),
                                    intern_any(transaction, predicate),
                                    intern_any(transaction, object)});
}

Term random_object(std::mt19937_64& random, uint64_t variety) {
  const std::string number = std::to_string(random() % variety);
  switch (random() % 7) {
    case 0: return Term::string("text " + number);
    case 1: return Term::language(number, "en");
    case 2: return Term::typed(number, xsd::integer);
    case 3: return Term::typed("0" + number, xsd::integer);
    case 4:
      return Term::triple(Term::iri("urn:part:" + number), Term::iri("urn:p"),
                          random_object(random, variety));
    default: return Term::iri("http://example.org/s" + number);
  }
}

}  // namespace

std::string iri_bytes(std::string_view stem, uint64_t number) {
  return "<http://example.org/" + std::string(stem) + std::to_string(number);
}

std::string bytes_of(const Term& term) { return std::string(term.view().bytes()); }

QuadSet random_quads(std::mt19937_64& random, size_t count) {
  const uint64_t variety = 2 + count;
  QuadSet quads;
  while (count-- != 0) {
    quads.insert({iri_bytes("s", random() % variety), iri_bytes("p", random() % 5),
                  bytes_of(random_object(random, variety)),
                  random() % 2 ? "" : iri_bytes("g", random() % 3)});
  }
  return quads;
}

void load_quads(store::Transaction& transaction, const QuadSet& quads) {
  const QuadSink sink = transaction.document();
  QuadBatch batch;
  for (const auto& [s, p, o, g] : quads) {
    batch.add(TermView::from_bytes(s), TermView::from_bytes(p), TermView::from_bytes(o),
              TermView::from_bytes(g));
    if (batch.quads.size() == 300) sink(std::exchange(batch, {}));
  }
  sink(std::move(batch));
}

store::Changes commit_quads(store::Store& store, const QuadSet& quads) {
  Job job;
  store::Transaction transaction = store.begin(job);
  load_quads(transaction, quads);
  return transaction.commit();
}

void check_store(const store::Store& store) {
  Job job;
  store.check(job);
}

store::QuadColumns intern_quads(store::Transaction& transaction, const QuadSet& quads) {
  store::QuadColumns columns;
  for (const TextQuad& quad : quads) {
    for (size_t i = 0; i < quad.size(); ++i) {
      columns[i].push_back(intern_any(transaction, TermView::from_bytes(quad[i])));
    }
  }
  return columns;
}

Term stored_term(store::TermReader& reader, Id id) {
  Term term;
  if (is_inline(id)) {
    print_inline(id, term);
  } else if (tag_of(id) == Tag::blank) {
    term.set_blank(std::to_string(payload_of(id)));
  } else if (tag_of(id) == Tag::triple) {
    const auto [s, p, o] = reader.read_triple(id);
    term.set_triple(stored_term(reader, s), stored_term(reader, p), stored_term(reader, o));
  } else if (id != default_graph) {
    term.set(reader.read(id));
  }
  return term;
}

QuadSet stored_quads(const store::Snapshot& snapshot) {
  store::Cursor cursor = snapshot.cursor(store::Index::psog);
  store::TermReader reader(snapshot);
  QuadSet quads;
  for (uint64_t row = 0; row < cursor.size(); ++row) {
    const auto bytes = [&](size_t column) {
      return std::string(stored_term(reader, cursor.at(row, column)).view().bytes());
    };
    quads.insert({bytes(1), bytes(0), bytes(2), bytes(3)});
    reader.release();
  }
  return quads;
}

}  // namespace ternion::tests
