#include <fmt/core.h>

#include <algorithm>

#include "sparql/results/numbers.h"
#include "sparql/results/property_graph.h"
#include "sparql/results/writers.h"
#include "store/control/error.h"
#include "store/rdf/term_text.h"

namespace ternion::sparql {
namespace {

/// A matrix has one entry for each pair of vertices: the sum of the weights, 1 where none is given.
void merge_parallel_edges(std::vector<PropertyGraph::Edge>& edges) {
  const auto ends = [](const PropertyGraph::Edge& edge) {
    return std::pair(edge.source, edge.target);
  };
  std::ranges::stable_sort(edges, {}, ends);
  size_t kept = 0;
  for (PropertyGraph::Edge edge : edges) {
    edge.weight = edge.weight.value_or(1);
    if (kept > 0 && ends(edges[kept - 1]) == ends(edge)) {
      *edges[kept - 1].weight += *edge.weight;
    } else {
      edges[kept++] = edge;
    }
  }
  edges.resize(kept);
}

}  // namespace

void write_matrix_market(Result& result, const OutputSink& sink) {
  PropertyGraph graph(result);
  if (const auto& candidates = graph.weight_candidates; candidates.size() > 1) {
    throw Error(
        Fault::invalid,
        fmt::format("a matrix holds one weight, and both {} and {} could be it; construct "
                    "only one, or name one \"weight\"",
                    to_string(graph.terms[candidates[0]]), to_string(graph.terms[candidates[1]])));
  }
  if (graph.odd_weight) {
    throw Error(Fault::invalid,
                fmt::format("the weight {:.200} is no finite number; construct only those that are",
                            to_string(graph.terms[*graph.odd_weight])));
  }
  merge_parallel_edges(graph.edges);

  std::string text = "%%MatrixMarket matrix coordinate real general\n";
  for (size_t i = 0; i < graph.vertices.size(); ++i) {
    const TermView vertex = graph.terms[graph.vertices[i]];
    text += fmt::format("% {} {}{}\n", i + 1, vertex.is_blank() ? "_:" : "", vertex.value());
    send_if_full(text, sink, result.job());
  }
  text += fmt::format("{0} {0} {1}\n", graph.vertices.size(), graph.edges.size());
  for (const PropertyGraph::Edge& edge : graph.edges) {
    fmt::format_to(std::back_inserter(text), "{} {} ", edge.source + 1, edge.target + 1);
    append_number(text, *edge.weight);
    text += '\n';
    send_if_full(text, sink, result.job());
  }
  sink(text);
}

}  // namespace ternion::sparql
