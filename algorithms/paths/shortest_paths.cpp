// Delta-stepping (Meyer and Sanders): vertices wait in buckets by distance, and those of the
// nearest bucket relax their edges side by side.
#include "algorithms/paths/shortest_paths.h"

#include <atomic>
#include <cmath>
#include <optional>
#include <vector>

#include "algorithms/graph/random.h"
#include "algorithms/paths/breadth_first.h"
#include "algorithms/paths/buckets.h"
#include "algorithms/paths/path_search.h"

namespace ternion::algorithms {
namespace {

struct BucketPlan {
  double width;
  size_t near_count;  ///< Enough to reach across nearly any edge.
};

/// The width is a typical weight over a typical degree, so that few vertices of a bucket improve
/// one another. Typical is what an edge sees, since relaxing a hub again costs most.
BucketPlan plan_buckets(const Adjacency& out) {
  const uint64_t samples = std::min<uint64_t>(out.edge_count() / 16 + 1, 256);
  std::vector<double> weights;
  std::vector<uint64_t> degrees;
  for (uint64_t i = 0; i < samples; ++i) {
    const uint64_t edge = random_bits(0, i) % out.edge_count();
    if (std::isnormal(out.weights[edge])) weights.push_back(out.weights[edge]);
    degrees.push_back(out.degree(out.source_of(edge)));
  }
  if (weights.empty()) return {1, 1};
  std::ranges::sort(weights);
  std::ranges::sort(degrees);
  const double width =
      std::max({weights[weights.size() / 2] / (degrees[samples / 2] + 1), weights.front(), 1e-300});
  const double most_near = std::min<double>(out.vertex_count(), 4096);
  return {width, static_cast<size_t>(std::min(weights.back() / width + 2, most_near))};
}

class DeltaStepping {
 public:
  DeltaStepping(const Adjacency& out, Monitor& monitor)
      : out_(out),
        monitor_(monitor),
        distances_(out.vertex_count(), infinitely_far, monitor),
        buckets_([plan = plan_buckets(out), &monitor] {
          return Buckets(plan.width, plan.near_count, monitor);
        }),
        frontier_(monitor) {}

  /// None where the weights suit no one width, so that it keeps correcting the same vertices.
  std::optional<Array<double>> from(Vertex source) && {
    const uint64_t most_steps = 16 * (out_.edge_count() + out_.vertex_count());
    distances_[source] = 0;
    frontier_.push_back({0, source});
    const std::function<void(const Chunk&)> relax_chunk = [this](const Chunk& chunk) {
      for (size_t i = chunk.begin; i < chunk.end; i += batch) {
        relax({&frontier_[i], std::min(batch, chunk.end - i)}, buckets_[chunk]);
      }
    };
    while (!frontier_.empty()) {
      for_chunks(frontier_.size(), grain(), monitor_, relax_chunk);
      if (steps_ > most_steps) return std::nullopt;
      frontier_.clear();
      uint64_t next = Buckets::none;
      buckets_.for_each(
          [&](const Buckets& some) { next = std::min(next, some.nearest(current_)); });
      current_ = next;
      buckets_.for_each([&](Buckets& some) { some.move_out(current_, frontier_); });
    }
    return std::move(distances_);
  }

 private:
  using Waiting = Buckets::Entry;

  static constexpr size_t batch = 64;

  /// From a sample of the frontier, whose degrees fall as the search leaves the hubs behind.
  size_t grain() const {
    const size_t step = frontier_.size() / 16 + 1;
    uint64_t edges = 0;
    for (size_t i = 0; i < frontier_.size(); i += step) edges += out_.degree(frontier_[i].vertex);
    return grain_for(8 * (edges * step / frontier_.size() + 4));
  }

  // Which entries are outdated, and which edges improve a distance, cannot be predicted. So both
  // are picked out without a branch, which also lets their cache misses overlap.
  void relax(std::span<const Waiting> waiting, Buckets& buckets) {
    double* const known = distances_.data();
    const uint64_t* const offsets = out_.offsets.data();
    const Vertex* const targets = out_.targets.data();
    const double* const weights = out_.weights.data();
    std::array<Waiting, batch> due;
    size_t due_count = 0;
    for (const Waiting& entry : waiting) {
      __builtin_prefetch(offsets + entry.vertex);
      due[due_count] = entry;
      due_count += entry.key <= load_shared(known[entry.vertex]);
    }
    uint64_t steps = waiting.size();
    for (const Waiting& entry : std::span(due.data(), due_count)) {
      steps += offsets[entry.vertex + 1] - offsets[entry.vertex];
      __builtin_prefetch(targets + offsets[entry.vertex]);
      __builtin_prefetch(weights + offsets[entry.vertex]);
    }

    constexpr size_t stretch = 128;
    std::array<Waiting, 2 * stretch> offers;
    size_t offer_count = 0;
    for (const Waiting from : std::span(due.data(), due_count)) {
      for (uint64_t edge = offsets[from.vertex], end = offsets[from.vertex + 1]; edge < end;) {
        for (const uint64_t stop = std::min(end, edge + stretch); edge < stop; ++edge) {
          const Waiting offer = {from.key + weights[edge], targets[edge]};
          offers[offer_count] = offer;
          offer_count += offer.key < load_shared(known[offer.vertex]);
        }
        if (offer_count >= stretch) accept({offers.data(), std::exchange(offer_count, 0)}, buckets);
      }
    }
    accept({offers.data(), offer_count}, buckets);
    monitor_.advance(due_count);
    steps_.fetch_add(steps, std::memory_order_relaxed);
  }

  void accept(std::span<const Waiting> offers, Buckets& buckets) {
    double* const known = distances_.data();
    const uint64_t current = current_;
    for (const Waiting offer : offers) {
      if (lower_shared(known[offer.vertex], offer.key)) buckets.add(offer, current);
    }
  }

  const Adjacency& out_;
  Monitor& monitor_;
  Array<double> distances_;
  PerWorker<Buckets> buckets_;
  List<Waiting> frontier_;
  uint64_t current_ = 0;  ///< The frontier's bucket.
  alignas(64) std::atomic<uint64_t> steps_ = 0;
};

Array<double> distances_by_heap(const Graph& graph, Vertex source, Monitor& monitor) {
  PathSearch search(graph, monitor);
  search.run(source);
  Array<double> distances(graph.vertex_count(), infinitely_far, monitor);
  for (const Vertex v : search.reached()) distances[v] = search.distance(v);
  return distances;
}

}  // namespace

Array<double> shortest_distances(const Graph& graph, Vertex source, Monitor& monitor) {
  if (graph.weighted()) {
    monitor.begin_stage("searching", graph.vertex_count());
    auto distances = DeltaStepping(graph.out(monitor), monitor).from(source);
    return distances ? std::move(*distances) : distances_by_heap(graph, source, monitor);
  }
  const auto depths = breadth_first_depths(graph, Side::out, {&source, 1}, unreached, monitor);
  Array<double> distances(depths.size(), monitor);
  for_each_index(depths.size(), monitor, [&](size_t v) {
    distances[v] = depths[v] == unreached ? infinitely_far : depths[v];
  });
  return distances;
}

Array<Vertex> shortest_path_tree(const Graph& graph, Vertex source,
                                 std::span<const double> distances, Monitor& monitor) {
  monitor.begin_stage("finding predecessors", 0);
  const Adjacency& out = graph.out(monitor);
  Array<Vertex> predecessors(out.vertex_count(), no_vertex, monitor);
  bool level_edges = false;
  for_each_vertex(out, monitor, [&](Vertex from) {
    const double distance = distances[from];
    if (distance == infinitely_far) return;
    out.for_edges(from, [&](Vertex to, double weight) {
      if (distance + weight != distances[to]) return;
      if (distance < distances[to]) {
        lower_shared(predecessors[to], from);
      } else {
        store_shared(level_edges, true);
      }
    });
  });
  if (!level_edges) return predecessors;

  // Edges that add nothing to a distance could form cycles, so they only extend the tree.
  List<Vertex> tree(monitor);
  for (Vertex v = 0; v < out.vertex_count(); ++v) {
    if (v == source || predecessors[v] != no_vertex) tree.push_back(v);
  }
  Pacer pacer(monitor);
  for (size_t next = 0; next < tree.size(); ++next) {
    const Vertex from = tree[next];
    pacer.step(out.degree(from) + 1);
    out.for_edges(from, [&](Vertex to, double weight) {
      if (predecessors[to] != no_vertex || to == source) return;
      if (distances[from] + weight != distances[to]) return;
      predecessors[to] = from;
      tree.push_back(to);
    });
  }
  return predecessors;
}

}  // namespace ternion::algorithms
