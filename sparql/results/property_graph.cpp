#include "sparql/results/property_graph.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "sparql/results/numbers.h"
#include "store/rdf/vocabulary.h"

namespace ternion::sparql {
namespace {

using TermNumbers = std::array<uint32_t, 3>;

class PropertyGraphBuilder {
 public:
  PropertyGraphBuilder(PropertyGraph& graph, Job& job) : graph_(graph), job_(job) {}

  void read(Result& result) {
    constexpr size_t bytes_per_triple = 128;
    size_t count = 0;
    while (const Rows* rows = result.next()) {
      for (size_t row = 0; row < rows->count; ++row) add((*rows)[row]);
      count += rows->count;
      graph_.memory.resize(graph_.terms.bytes() + count * bytes_per_triple);
    }
  }

  /// A reifier may be known as one only after its annotations have been read.
  void build() {
    for (size_t i = 0; i < triples_.size(); ++i) {
      if (i % 65536 == 0) job_.check();
      if (!reified_.contains(triples_[i][0])) place(triples_[i]);
    }
    bool lacks_edge = false;
    for (const auto& [subject, predicate, object] : triples_) {
      const auto reifier = reified_.find(subject);
      if (reifier == reified_.end()) continue;
      if (reifier->second.size() > 1) job_.check();
      for (const TermNumbers& triple : reifier->second) {
        const auto edge = edge_places_.find(triple);
        if (edge != edge_places_.end()) annotate({edge->second, predicate, object});
        lacks_edge = lacks_edge || edge == edge_places_.end();
      }
    }
    if (lacks_edge) {
      job_.notice("annotations are left out where their triple has a literal or is not asserted");
    }
    std::ranges::sort(graph_.vertex_attributes, {}, &PropertyGraph::Attribute::key);
    std::ranges::sort(graph_.edge_attributes, {}, &PropertyGraph::Attribute::key);
    weigh();
  }

 private:
  TermNumbers numbers_of(std::span<const TermView> terms) {
    return {graph_.terms.intern(terms[0]), graph_.terms.intern(terms[1]),
            graph_.terms.intern(terms[2])};
  }

  void add(std::span<const TermView> triple) {
    if (triple[2].is_triple() && triple[1].value() == rdf::reifies) {
      reified_[graph_.terms.intern(triple[0])].push_back(numbers_of(triple[2].parts()));
    } else {
      triples_.push_back(numbers_of(triple));
    }
  }

  uint32_t vertex_of(uint32_t term) {
    const auto [entry, is_new] = vertex_places_.emplace(term, graph_.vertices.size());
    if (is_new) graph_.vertices.push_back(term);
    return entry->second;
  }

  void place(const TermNumbers& triple) {
    const auto [subject, predicate, object] = triple;
    const uint32_t source = vertex_of(subject);
    if (graph_.terms[object].is_iri() || graph_.terms[object].is_blank()) {
      if (!reified_.empty()) edge_places_.emplace(triple, graph_.edges.size());
      graph_.edges.push_back({source, vertex_of(object), predicate});
    } else {
      graph_.vertex_attributes.push_back({source, predicate, object});
    }
  }

  void annotate(const PropertyGraph::Attribute& attribute) {
    // A reifier of many triples gives each of them all its annotations.
    constexpr size_t step = 65536;
    if ((graph_.edge_attributes.size() + 1) % step == 0) {
      job_.check();
      graph_.memory.grow(3 * step * sizeof attribute);
    }
    graph_.edge_attributes.push_back(attribute);
    if (finite_number_of(graph_.terms[attribute.value])) numeric_.insert(attribute.predicate);
  }

  void weigh() {
    std::vector<uint32_t>& candidates = graph_.weight_candidates;
    std::ranges::copy_if(numeric_, std::back_inserter(candidates), [&](uint32_t predicate) {
      return local_name_of(graph_.terms[predicate]) == "weight";
    });
    if (candidates.empty()) candidates.assign(numeric_.begin(), numeric_.end());
    if (candidates.size() != 1) return;
    for (const auto& [edge, predicate, value] : graph_.edge_attributes) {
      if (predicate != candidates[0]) continue;
      if (const auto number = finite_number_of(graph_.terms[value])) {
        graph_.edges[edge].weight = graph_.edges[edge].weight.value_or(0) + *number;
      } else {
        graph_.odd_weight = value;
      }
    }
  }

  PropertyGraph& graph_;
  Job& job_;
  std::vector<TermNumbers> triples_;
  boost::unordered_flat_map<uint32_t, std::vector<TermNumbers>> reified_;
  boost::unordered_flat_map<uint32_t, uint32_t> vertex_places_;
  boost::unordered_flat_map<TermNumbers, uint32_t> edge_places_;
  std::set<uint32_t> numeric_;
};

}  // namespace

PropertyGraph::PropertyGraph(Result& result) : memory(result.memory(), "the graph to export") {
  PropertyGraphBuilder builder(*this, result.job());
  builder.read(result);
  builder.build();
}

std::string_view local_name_of(TermView iri) {
  return iri.value().substr(iri.value().find_last_of("/#:") + 1);
}

void send_if_full(std::string& text, const OutputSink& sink, const Job& job) {
  if (text.size() < 1 << 18) return;
  job.check();
  sink(text);
  text.clear();
}

}  // namespace ternion::sparql
