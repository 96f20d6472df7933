// Shapes that do not meet are nearest at a vertex of one of them.
#include "sparql/geometry/distance.h"

#include <algorithm>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/strategies/spherical/distance_cross_track.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

#include "sparql/geometry/edges.h"
#include "sparql/geometry/relations.h"

namespace ternion::sparql {
namespace {

double metres_to_arc(Position point, Position from, Position to) {
  if (from == to) return great_circle_metres(point, from);
  namespace bg = boost::geometry;
  using Point = bg::model::point<double, 2, bg::cs::spherical_equatorial<bg::degree>>;
  const auto on_globe = [](Position p) { return Point(p.longitude, p.latitude); };
  return bg::strategy::distance::cross_track<>(earth_radius_metres)
      .apply(on_globe(point), on_globe(from), on_globe(to));
}

/// The least of `best` and the distance to an edge, which is straight in longitude and latitude.
/// It is halved until the great circles between its parts' ends keep close to it.
double metres_to_edge(Position point, Position from, Position to, double best, const Job& job) {
  constexpr double radians = std::numbers::pi / 180;
  constexpr double tolerated_metres = 0.05;
  const double east = std::abs(to.longitude - from.longitude) * radians;
  const double north = std::abs(to.latitude - from.latitude) * radians;
  if (east + north < 1) {
    const double most_apart = earth_radius_metres * east * (east / 2 + 2 * north) / 6;
    const double to_arc = metres_to_arc(point, from, to);
    if (most_apart < tolerated_metres || to_arc - most_apart >= best) return std::min(best, to_arc);
  }
  job.check();
  const Position middle = {std::midpoint(from.longitude, to.longitude),
                           std::midpoint(from.latitude, to.latitude)};
  best = std::min(best, great_circle_metres(point, middle));
  if (great_circle_metres(point, to) < great_circle_metres(point, from)) std::swap(from, to);
  return metres_to_edge(point, middle, to, metres_to_edge(point, from, middle, best, job), job);
}

/// The least of `best` and the distances from the vertices of `a` to the edges of `b`.
double from_vertices(const Geometry& a, const Geometry& b, double best, const Job& job) {
  // A vertex is at most as much nearer than the last measured one as it is away from that.
  Position measured;
  double measured_metres = 0;
  const auto try_vertex = [&](Position vertex) {
    if (measured_metres - great_circle_metres(measured, vertex) >= best) return;
    job.check();
    measured = vertex;
    measured_metres = Bounds::far;
    for_each_edge(b, [&](Position from, Position to) {
      measured_metres = metres_to_edge(vertex, from, to, measured_metres, job);
    });
    best = std::min(best, measured_metres);
  };
  for_each_edge(a, [&](Position from, Position) { try_vertex(from); });
  for (const LineString& line : a.lines) try_vertex(line.back());
  return best;
}

bool is_on_globe(const Geometry& shape) {
  const auto is_in_range = [](Position corner) {
    return std::abs(corner.latitude) <= 90 && std::abs(corner.longitude) <= 360;
  };
  return shape.system.empty() && is_in_range(shape.bounds.least) &&
         is_in_range(shape.bounds.greatest);
}

bool is_one_position(const Geometry& shape) { return shape.bounds.least == shape.bounds.greatest; }

}  // namespace

std::optional<double> distance_metres(const Geometry& a, const Geometry& b, const Job& job) {
  if (!is_on_globe(a) || !is_on_globe(b)) return std::nullopt;
  if (is_one_position(a) && is_one_position(b)) {
    return great_circle_metres(a.bounds.least, b.bounds.least);
  }
  if (intersects(a, b, job)) return 0;
  return from_vertices(b, a, from_vertices(a, b, Bounds::far, job), job);
}

}  // namespace ternion::sparql
