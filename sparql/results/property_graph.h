// Triples as other graph tools see them: vertices and edges with attributes.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sparql/library/result.h"
#include "store/control/memory.h"
#include "store/rdf/term_table.h"

namespace ternion::sparql {

/// A triple between two resources is an edge. One with a literal gives its subject an attribute,
/// and an annotation gives its edge one. Terms are numbers in `terms`.
struct PropertyGraph {
  struct Edge {
    uint32_t source;  ///< A place in `vertices`, as is the target.
    uint32_t target;
    uint32_t predicate;
    std::optional<double> weight;
  };

  struct Attribute {
    uint32_t owner;  ///< A place in `vertices` or `edges`.
    uint32_t predicate;
    uint32_t value;

    auto key() const { return std::array{owner, predicate, value}; }
  };

  /// Reads the rest of the result.
  explicit PropertyGraph(Result& result);

  Reservation memory;
  TermTable terms;
  std::vector<uint32_t> vertices;  ///< In the order of their first mention.
  std::vector<Edge> edges;
  std::vector<Attribute> vertex_attributes;  ///< Sorted, as are those of edges.
  std::vector<Attribute> edge_attributes;

  /// The numeric annotations whose local name is "weight", or failing that all numeric ones. If
  /// there is just one, the sum of its values on an edge is that edge's weight.
  std::vector<uint32_t> weight_candidates;
  std::optional<uint32_t> odd_weight;  ///< A value of that one which is no finite number.
};

/// What follows the last '/', '#' or ':'.
std::string_view local_name_of(TermView iri);

/// Passes `text` on and empties it, if it has grown large.
void send_if_full(std::string& text, const OutputSink& sink, const Job& job);

}  // namespace ternion::sparql
