// The kernels of paths and flows against plain verifiers.
#include <cmath>
#include <random>
#include <set>

#include "algorithms/paths/all_paths.h"
#include "algorithms/paths/breadth_first.h"
#include "algorithms/paths/max_flow.h"
#include "algorithms/paths/shortest_paths.h"
#include "tests/algorithms/sample_graphs.h"
#include "tests/support/catch.h"

namespace ternion::tests {

using namespace algorithms;

TEST_CASE("shortest distances and their tree are right, with free edges too") {
  for (const PlainGraph& plain : {large_graph(), unweighted(large_graph())}) {
    const Graph graph = plain.built();
    const std::vector<double> expected = plain_distances(plain, 0);
    for (const int threads : {1, 3, 3}) {  // From its second search on, a graph is also pulled.
      with_threads(threads, [&] {
        CHECK(worst_error(shortest_distances(graph, 0, unwatched), expected) == 0);
      });
    }
    PathSearch search(graph, unwatched);
    search.run(7919, 5);
    search.run(0);
    const Array<Vertex> tree = shortest_path_tree(graph, 0, expected, unwatched);
    const Adjacency& out = graph.built();
    size_t wrong = 0;
    for (Vertex v = 0; v < plain.vertex_count; ++v) {
      double walked = 0;
      Vertex at = v;
      for (size_t steps = 0; tree[at] != no_vertex && steps < 100; ++steps, at = tree[at]) {
        walked += out.weight(out.find(tree[at], at));
      }
      wrong +=
          (at == 0 ? walked : infinitely_far) != expected[v] || search.distance(v) != expected[v];
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("delta-stepping copes with weights of very different sizes") {
  PlainGraph plain = random_graph(3000, 9000, 2);
  for (auto& edge : plain.edges) edge.weight = std::pow(1e4, edge.weight - 5);
  CHECK(worst_error(shortest_distances(plain.built(), 0, unwatched), plain_distances(plain, 0)) ==
        0);
}

TEST_CASE("negative weights work, and a negative cycle is refused") {
  PlainGraph plain = one_way(random_graph(300, 3000, 3, -5));
  std::erase_if(plain.edges, [](const PlainGraph::Edge& edge) { return edge.from == edge.to; });
  const std::vector<double> expected = plain_distances(plain, 0);
  const Graph graph = plain.built();
  PathSearch search(graph, unwatched);
  search.run(0);
  for (Vertex v = 0; v < 300; ++v) REQUIRE(search.distance(v) == expected[v]);

  const auto farthest = static_cast<Vertex>(std::ranges::min_element(expected) - expected.begin());
  plain.edges.push_back({farthest, 0, -expected[farthest]});
  CHECK_NOTHROW(PathSearch(plain.built(), unwatched).run(0));
  plain.edges.back().weight -= 1;
  CHECK_THROWS_AS(PathSearch(plain.built(), unwatched).run(0), Unsolvable);
}

TEST_CASE("a cycle whose decimal weights sum to zero is not negative") {
  std::mt19937 random(4);
  for (int round = 0; round < 200; ++round) {
    const Vertex count = 3 + random() % 20;
    PlainGraph ring = {count, {}, true};
    int cents = 0;
    for (Vertex v = 0; v < count; ++v) {
      const int step = v + 1 < count ? static_cast<int>(random() % 2001) - 1000 : -cents;
      ring.edges.push_back({v, (v + 1) % count, step / 100.0});
      cents += step;
    }
    REQUIRE_NOTHROW(PathSearch(ring.built(), unwatched).run(0));
    ring.edges.back().weight -= 1e-9;
    REQUIRE_THROWS_AS(PathSearch(ring.built(), unwatched).run(0), Unsolvable);
  }
}

TEST_CASE("shortest distances are right where the weights span twenty orders") {
  // Each vertex of a chain has a shorter way to a hub, which then corrects all its leaves.
  constexpr Vertex length = 500;
  constexpr Vertex hub = length + 1;
  PlainGraph plain = {.vertex_count = 2 * hub, .edges = {{0, 1, 1e7}}, .weighted = true};
  for (Vertex v = 1; v <= length; ++v) {
    if (v < length) plain.edges.push_back({v, v + 1, 1e-13});
    plain.edges.push_back({v, hub, 1.0 * (hub - v)});
    plain.edges.push_back({hub, hub + v, 1e-13});
  }
  CHECK(worst_error(shortest_distances(plain.built(), 0, unwatched), plain_distances(plain, 0)) ==
        0);
}

TEST_CASE("A* finds a shortest path in any unit, and looks at less") {
  PlainGraph plain = grid(60);
  plain.weighted = true;
  std::mt19937 random(4);
  for (auto& edge : plain.edges) edge.weight = 0.001 * (20 + random() % 5);
  const Graph graph = plain.built(Side::both);
  Array<StraightLines::Place> places(plain.vertex_count, unwatched);
  for (Vertex v = 0; v < places.size(); ++v) places[v] = {v % 60 * 1.0, std::floor(v / 60.0), 0};
  const StraightLines lines(graph, std::move(places), unwatched);
  PathSearch search(graph, unwatched);
  search.run(1830, 1859);
  const double distance = search.distance(1859);
  const size_t unguided = search.reached().size();
  search.run(1830, 1859, &lines);
  CHECK(search.distance(1859) == distance);
  CHECK(search.reached().size() < unguided / 3);
}

TEST_CASE("a flow keeps to its capacities, loses nothing, and fills a cut") {
  for (unsigned seed = 0; seed < 10; ++seed) {
    PlainGraph plain = random_graph(200, 1500, seed, 0);
    for (auto& edge : plain.edges) edge.weight /= 7;
    const Graph graph = plain.built(seed % 2 ? Side::both : Side::out);
    const std::vector<Vertex> sources = {0, 3};
    const std::vector<Vertex> sinks = {38, 119};
    const MaxFlow found = max_flow(graph, sources, sinks, unwatched);
    std::vector<double> surplus(200);
    double cut = 0;
    double excess = 0;
    for (const EdgeFlow& edge : found.edges) {
      const double capacity = graph.built().weights[graph.built().find(edge.from, edge.to)];
      excess = std::max(excess, edge.flow - capacity);
      cut += edge.in_cut ? capacity : 0;
      surplus[edge.from] -= edge.flow;
      surplus[edge.to] += edge.flow;
    }
    CHECK(excess == 0);
    CHECK(found.total > 0);
    CHECK(cut == Approx(found.total));
    CHECK(surplus[38] + surplus[119] == Approx(found.total));
    surplus[0] = surplus[3] = surplus[38] = surplus[119] = 0;
    CHECK(worst_error(surplus, std::vector<double>(200)) < 1e-12);
  }
}

TEST_CASE("all_paths lists each simple path once, and gives up on a walled-off destination") {
  const PathAutomaton forwards = {.follow = {2, 2}, .entered_by = {2, 0}, .accepting = 2};
  const auto list = [&](const PlainGraph& plain, const AllPaths::Request& request) {
    const Graph walkable = walkable_edges(plain.built(), forwards, unwatched);
    AllPaths paths(walkable, forwards, request, unwatched);
    std::multiset<std::vector<Vertex>> found;
    for (auto steps = paths.next(); !steps.empty(); steps = paths.next()) {
      std::vector<Vertex> path = {request.source};
      for (const AllPaths::Step& step : steps) path.push_back(step.to);
      found.insert(path);
    }
    return found;
  };
  for (unsigned seed = 0; seed < 30; ++seed) {
    const PlainGraph plain = unweighted(random_graph(10, 70, seed));
    const AllPaths::Request request = {seed % 10, (seed + 3) % 10, seed % 4,
                                       seed % 2 ? 5 : unreached};
    std::multiset<std::vector<Vertex>> expected;
    each_simple_path(plain, {request.source}, 0,
                     [&](const std::vector<Vertex>& path, double length) {
                       if (path.back() != request.destination) return;
                       if (length >= request.least_length && length <= request.most_length)
                         expected.insert(path);
                     });
    CHECK((list(plain, request) == expected));
  }

  PlainGraph clique = {41, {{0, 40}}};
  for (Vertex pair = 0; pair < 1600; ++pair) clique.edges.push_back({pair / 40, pair % 40});
  CHECK(list(clique, {0, 40, 1, unreached}).size() == 1);
}

}  // namespace ternion::tests
