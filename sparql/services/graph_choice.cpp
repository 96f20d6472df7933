#include "sparql/services/graph_choice.h"

#include <fmt/core.h>

#include <algorithm>

#include "sparql/services/graph_cache.h"
#include "sparql/services/graphs/listed_graph.h"
#include "sparql/services/graphs/triple_scan.h"
#include "store/control/spelling.h"
#include "store/rdf/vocabulary.h"

namespace ternion::sparql {
namespace {

/// Adds the predicates that the path names. False if it also follows others.
bool add_predicates(const Path& path, Terms& terms, std::vector<Id>& predicates) {
  for (const Term& iri : path.iris) predicates.push_back(terms.id(iri));
  return path.kind != Path::Kind::other_link &&
         std::ranges::all_of(
             path.parts, [&](const Path& part) { return add_predicates(part, terms, predicates); });
}

/// The predicate that `label` was most likely meant to be: by its last part first, since a wrong
/// namespace is as common as a misspelling.
Id nearest_predicate(Id label, Context& context) {
  constexpr size_t longest_compared = 200;
  const auto last_part = [](std::string_view iri) {
    return iri.substr(iri.find_last_of("/#:") + 1);
  };
  Terms terms = context.terms();
  const std::string wanted(terms.term(label).value().substr(0, longest_compared));
  std::pair<size_t, size_t> least = {SIZE_MAX, SIZE_MAX};
  Id nearest = no_id;
  for (const Id predicate : all_predicates(*context.snapshot)) {
    context.job.check();
    const std::string_view iri = terms.term(predicate).value().substr(0, longest_compared);
    const std::pair distance = {edit_distance(last_part(wanted), last_part(iri)),
                                edit_distance(wanted, iri)};
    if (distance < least) std::tie(least, nearest) = std::tuple(distance, predicate);
    terms.release();
  }
  return nearest;
}

/// Whether one of the first reified triples has this predicate.
bool is_quoted(Id label, const store::GraphSet& graphs, Context& context) {
  Terms terms = context.terms();
  const TripleScan reified(*context.snapshot, graphs, terms.id(Term::iri(rdf::reifies)),
                           store::Index::psog);
  bool found = false;
  if (reified.parts() == 0) return found;
  reified.read(0, [&](std::span<const Id>, std::span<const Id> triples) {
    found = found || std::ranges::any_of(triples, [&](Id triple) {
              return tag_of(triple) == Tag::triple && terms.triple_parts(triple)[1] == label;
            });
    terms.release();
  });
  return found;
}

std::string why_no_edges(Id label, const store::GraphSet& graphs, Context& context) {
  Terms terms = context.terms();
  const std::string none = "no edge has the label " + quote_term(label, terms);
  if (context.snapshot->predicate_counts(label).quads > 0) {
    return none + " here; it is in other graphs, which FROM or <csi:graph> can name";
  }
  if (is_quoted(label, graphs, context)) {
    return none + "; `<< s p o >>` only quotes a triple, and `s p o {| ... |}` also states it";
  }
  const Id nearest = nearest_predicate(label, context);
  return nearest ? none + "; the nearest predicate is " + quote_term(nearest, terms) : none;
}

GraphCache::Key cache_key(const StoredEdges& edges, const GraphShape& shape,
                          const store::Snapshot& snapshot) {
  const bool weighted = edges.weight || shape.weights == Weights::label;
  GraphCache::Key key = {edges.weight, weighted ? static_cast<uint64_t>(shape.weights) : 0,
                         shape.undirected, shape.reverse, edges.labels.size()};
  key.insert(key.end(), edges.labels.begin(), edges.labels.end());
  if (!edges.graphs.covers_store()) {
    key.push_back(no_id);
    for (const Id graph : edges.graphs.members(snapshot)) key.push_back(graph);
  }
  return key;
}

}  // namespace

StoredEdges GraphChoice::stored_edges() const {
  StoredEdges edges = {graphs_};
  if (arguments_.has("edge-source")) return edges;
  Terms terms = context_.terms();
  if (arguments_.service().weights != Weights::label) {
    for (const TermPattern& label : arguments_.values("edge-label")) {
      edges.labels.push_back(terms.id(std::get<Term>(label)));
    }
  } else if (const Path* path = arguments_.label_path();
             !path || !add_predicates(*path, terms, edges.labels)) {
    edges.labels = all_predicates(*context_.snapshot);
  }
  std::ranges::sort(edges.labels);
  edges.labels.erase(std::unique(edges.labels.begin(), edges.labels.end()), edges.labels.end());
  if (arguments_.has("weight")) {
    edges.weight = terms.id(std::get<Term>(arguments_.values("weight")[0]));
  }
  return edges;
}

GraphShape GraphChoice::shape() const {
  const Declaration& service = arguments_.service();
  // A service that is given labels tells the two directions of an edge apart by itself.
  if (service.weights == Weights::label && !arguments_.has("edge-source")) {
    return {.weights = Weights::label};
  }
  if (service.weights == Weights::label) return {};
  return {service.side, service.weights, arguments_.flag("undirected"), arguments_.flag("reverse")};
}

std::shared_ptr<const NamedGraph> GraphChoice::graph(const Batch& solutions, Profile& profile) {
  const bool from_pattern = arguments_.has("edge-source");
  auto named = arguments_.on_cluster() ? streamed_graph(solutions, profile)
               : from_pattern          ? pattern_graph(solutions, profile)
                                       : stored_graph(profile);
  profile.count_graph(named->graph, cached_);
  if (stream_) profile.count_streamed_edges(stream_->size());
  if (from_pattern && named->ids.empty()) notice("its pattern gives no edges");

  // Ids are in the order of their tags, so literals stand last but for triple terms and blanks.
  const Array<Id>& ids = named->ids;
  const Id* const past_iris = std::ranges::lower_bound(ids, make_id(Tag::string, 0));
  const bool mixed = past_iris != ids.begin() && past_iris != ids.end() &&
                     (is_literal(*past_iris) || is_literal(ids[ids.size() - 1]));
  if (mixed && arguments_.service().weights != Weights::label) {
    notice("its vertices are a mix of IRIs and literals");
  }
  return named;
}

std::shared_ptr<const NamedGraph> GraphChoice::stored_graph(Profile& profile) {
  if (stored_) return stored_;
  const StoredEdges edges = stored_edges();
  const store::Snapshot& snapshot = *context_.snapshot;
  GraphCache* const cache = context_.graph_cache;
  const GraphCache::Key key = cache_key(edges, shape(), snapshot);
  // The id of a term that the store lacks means something else in the next query.
  const bool cacheable =
      cache && !is_local(edges.weight) && std::ranges::none_of(edges.labels, is_local);
  if (cacheable) stored_ = cache->find(snapshot, key);
  cached_ = stored_ != nullptr;
  if (cached_) return stored_;

  std::vector<Id> absent;
  stored_ = std::make_shared<const NamedGraph>(
      shape().weights == Weights::label
          ? read_labelled_graph(edges, absent, context_, profile)
          : read_stored_graph(edges, shape(), absent, context_, profile));
  const Path* path = arguments_.label_path();
  std::vector<Id> named;
  Terms terms = context_.terms();
  if (!arguments_.has("edge-label") || (path && !add_predicates(*path, terms, named))) {
    absent.clear();
    if (stored_->ids.empty()) notice("the graph has no triples");
  }
  tell_of_absent(absent);
  // One that is not kept gives its notices every time.
  if (cacheable && absent.empty() && !stored_->ids.empty()) cache->keep(snapshot, key, stored_);
  return stored_;
}

std::shared_ptr<const NamedGraph> GraphChoice::pattern_graph(const Batch& solutions,
                                                             Profile& profile) {
  return std::make_shared<const NamedGraph>(
      build_listed_graph(listed_edges(solutions, profile), shape(), context_, profile));
}

std::shared_ptr<const NamedGraph> GraphChoice::streamed_graph(const Batch& solutions,
                                                              Profile& profile) {
  stream_.emplace(stored_edges(), listed_edges(solutions, profile), shape(), context_, profile);
  std::vector<Id> absent;
  auto vertices = std::make_shared<const NamedGraph>(stream_->read_vertices(absent));
  tell_of_absent(absent);
  return vertices;
}

void GraphChoice::tell_of_absent(std::span<const Id> labels) {
  constexpr size_t most_explained = 5;  // Each takes a search through all predicates.
  for (const Id label : labels.first(std::min(labels.size(), most_explained))) {
    notice(why_no_edges(label, stored_edges().graphs, context_));
  }
  if (labels.size() <= most_explained) return;
  notice(fmt::format("{} more of its labels have no edges", labels.size() - most_explained));
}

ListedEdges GraphChoice::listed_edges(const Batch& solutions, Profile& profile) {
  const auto column = [&](std::string_view name) -> std::span<const Id> {
    const std::optional<Variable> variable = arguments_.variable(name);
    if (!variable) return {};
    if (const Id* ids = solutions.find(*variable)) return {ids, solutions.rows()};
    if (unbound_.size() != solutions.rows()) unbound_ = {solutions.rows(), no_id, profile};
    return unbound_;
  };
  return {column("edge-source"), column("edge-target"), column("weight")};
}

}  // namespace ternion::sparql
