// Puts quads into a store and reads them back, as terms.
#pragma once

#include <optional>
#include <random>
#include <set>
#include <string>

#include "store/control/error.h"
#include "store/store.h"
#include "tests/support/fault_of.h"

namespace ternion::tests {

inline constexpr size_t ample_memory = size_t{256} << 20;

/// So little that a few thousand quads spill, and are staged before their commit.
inline constexpr size_t scant_memory = size_t{512} << 10;

/// The bytes of a subject, predicate, object and graph. The default graph has none.
using TextQuad = std::array<std::string, 4>;
using QuadSet = std::set<TextQuad>;

std::string iri_bytes(std::string_view stem, uint64_t number);
std::string bytes_of(const Term& term);

/// At most `count`, with objects of every kind, in four graphs.
QuadSet random_quads(std::mt19937_64& random, size_t count);

/// As one document, in several batches.
void load_quads(store::Transaction& transaction, const QuadSet& quads);

store::Changes commit_quads(store::Store& store, const QuadSet& quads);
void check_store(const store::Store& store);

/// For quads without blank nodes.
store::QuadColumns intern_quads(store::Transaction& transaction, const QuadSet& quads);

/// A blank node's label is its number.
Term stored_term(store::TermReader& reader, Id id);
QuadSet stored_quads(const store::Snapshot& snapshot);

}  // namespace ternion::tests
