// The graph that a call's properties choose, written once for all services.
#pragma once

#include <memory>

#include "sparql/services/calls/arguments.h"
#include "sparql/services/calls/profile.h"
#include "sparql/services/graphs/edge_stream.h"

namespace ternion::sparql {

/// It must not outlive its arguments.
class GraphChoice {
 public:
  GraphChoice(const Arguments& arguments, const store::GraphSet& graphs, Context& context)
      : arguments_(arguments), graphs_(graphs), context_(context) {}

  /// The stored triples that are the edges. It has no labels where a pattern gives the edges.
  StoredEdges stored_edges() const;

  /// The graph for these solutions of the block's pattern, from the cache where it can be. Gives
  /// notices about labels without edges and about vertices of mixed kinds.
  std::shared_ptr<const NamedGraph> graph(const Batch& solutions, Profile& profile);

  /// For a call on the cluster, whose graph() has no edges: those of the last one. Otherwise null.
  const EdgeStream* edge_stream() const { return stream_ ? &*stream_ : nullptr; }

 private:
  GraphShape shape() const;
  std::shared_ptr<const NamedGraph> stored_graph(Profile& profile);
  std::shared_ptr<const NamedGraph> pattern_graph(const Batch& solutions, Profile& profile);
  std::shared_ptr<const NamedGraph> streamed_graph(const Batch& solutions, Profile& profile);
  void tell_of_absent(std::span<const Id> labels);
  ListedEdges listed_edges(const Batch& solutions, Profile& profile);
  void notice(const std::string& text) const { arguments_.notice(context_.job, text); }

  const Arguments& arguments_;
  const store::GraphSet& graphs_;
  Context& context_;
  std::shared_ptr<const NamedGraph> stored_;  ///< The same for every group.
  bool cached_ = false;
  Array<Id> unbound_;  ///< Stands for a column that the solutions lack.
  std::optional<EdgeStream> stream_;
};

}  // namespace ternion::sparql
