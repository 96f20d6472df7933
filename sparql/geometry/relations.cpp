// Each pairing of Boost.Geometry's types costs seconds to compile, so every shape is taken as
// points, a multi-line and a multi-polygon, and only three pairs go through relation().
#include "sparql/geometry/relations.h"

#include <algorithm>
#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/algorithms/relation.hpp>
#include <boost/geometry/algorithms/within.hpp>
#include <boost/geometry/geometries/register/linestring.hpp>
#include <boost/geometry/geometries/register/multi_linestring.hpp>
#include <boost/geometry/geometries/register/multi_polygon.hpp>
#include <boost/geometry/geometries/register/ring.hpp>
#include <boost/geometry/strategies/relate/cartesian.hpp>

namespace ternion::sparql {
namespace {

/// Boost.Geometry has no way to stop a relation, which can take minutes. But it keeps reading
/// latitudes, and those reads check the job while one of these lives on the thread.
class WatchedReads {
 public:
  explicit WatchedReads(const Job& job) { watched = &job; }
  ~WatchedReads() { watched = nullptr; }
  WatchedReads(const WatchedReads&) = delete;
  WatchedReads& operator=(const WatchedReads&) = delete;

  static double latitude_of(const Position& position) {
    if (++reads == 0 && watched) [[unlikely]]
      watched->check();
    return position.latitude;
  }

 private:
  static inline thread_local const Job* watched = nullptr;
  static inline thread_local uint16_t reads = 0;
};

}  // namespace
}  // namespace ternion::sparql

namespace boost::geometry::traits {

using ternion::sparql::Position;

template <>
struct tag<Position> : std::type_identity<point_tag> {};
template <>
struct dimension<Position> : std::integral_constant<size_t, 2> {};
template <>
struct coordinate_type<Position> : std::type_identity<double> {};
template <>
struct coordinate_system<Position> : std::type_identity<cs::cartesian> {};
template <>
struct access<Position, 0> {
  static double get(const Position& at) { return at.longitude; }
  static void set(Position& at, double value) { at.longitude = value; }
};
template <>
struct access<Position, 1> {
  static double get(const Position& at) { return ternion::sparql::WatchedReads::latitude_of(at); }
  static void set(Position& at, double value) { at.latitude = value; }
};

}  // namespace boost::geometry::traits

BOOST_GEOMETRY_REGISTER_LINESTRING(ternion::sparql::LineString)
BOOST_GEOMETRY_REGISTER_RING(ternion::sparql::Ring)
BOOST_GEOMETRY_REGISTER_MULTI_LINESTRING(ternion::sparql::LineStrings)
BOOST_GEOMETRY_REGISTER_MULTI_POLYGON(ternion::sparql::Polygons)

// There is no such macro for polygons.
namespace boost::geometry::traits {

using ternion::sparql::Polygon;
using ternion::sparql::Ring;

template <>
struct tag<Polygon> : std::type_identity<polygon_tag> {};
template <>
struct ring_const_type<Polygon> : std::type_identity<const Ring&> {};
template <>
struct ring_mutable_type<Polygon> : std::type_identity<Ring&> {};
template <>
struct interior_const_type<Polygon> : std::type_identity<const std::vector<Ring>&> {};
template <>
struct interior_mutable_type<Polygon> : std::type_identity<std::vector<Ring>&> {};
template <>
struct exterior_ring<Polygon> {
  static auto& get(auto& polygon) { return polygon.outer; }
};
template <>
struct interior_rings<Polygon> {
  static auto& get(auto& polygon) { return polygon.holes; }
};

}  // namespace boost::geometry::traits

namespace ternion::sparql {
namespace {

namespace bg = boost::geometry;

/// Where one geometry lies in another.
struct Placement {
  bool meets = false;
  bool meets_interior = false;  ///< With its own interior.
  bool covered = false;
};

template <class Inner, class Outer>
Placement place(const Inner& inner, const Outer& outer) {
  if (inner.empty() || outer.empty()) return {};
  // The rows and columns are interior, boundary and exterior.
  const auto matrix = bg::relation(inner, outer);
  const auto has = [&](size_t row, size_t column) { return matrix[3 * row + column] != 'F'; };
  return {has(0, 0) || has(0, 1) || has(1, 0) || has(1, 1), has(0, 0), !has(0, 2) && !has(1, 2)};
}

Placement place_point(Position point, const Geometry& shape, const Job& job) {
  if (!shape.bounds.meets({point, point})) return {};
  job.check();
  if (std::ranges::find(shape.points, point) != shape.points.end()) return {true, true, true};
  if (!bg::covered_by(point, shape.polygons) && !bg::covered_by(point, shape.lines)) return {};
  return {true, bg::within(point, shape.polygons) || bg::within(point, shape.lines), true};
}

}  // namespace

bool intersects(const Geometry& a, const Geometry& b, const Job& job) {
  if (!a.bounds.meets(b.bounds)) return false;
  const WatchedReads watch(job);
  const auto has_point_in = [&](const Geometry& from, const Geometry& to) {
    return std::ranges::any_of(from.points,
                               [&](Position p) { return place_point(p, to, job).meets; });
  };
  return has_point_in(a, b) || has_point_in(b, a) || place(a.lines, b.lines).meets ||
         place(a.lines, b.polygons).meets || place(b.lines, a.polygons).meets ||
         place(a.polygons, b.polygons).meets;
}

bool within(const Geometry& inner, const Geometry& outer, const Job& job) {
  if (!inner.bounds.meets(outer.bounds)) return false;
  const WatchedReads watch(job);
  bool meets_interior = false;
  const auto is_covered = [&](Placement placement) {
    meets_interior |= placement.covered && placement.meets_interior;
    return placement.covered;
  };
  // Boost's relation of whole multi-lines overlooks a later line that touches only with its end.
  const auto covers_line = [&](const LineString& line) {
    const LineStrings one = {{line}};
    return is_covered(place(one, outer.lines)) || is_covered(place(one, outer.polygons));
  };
  // And it can fail to place a polygon among others that touch each other.
  const auto covers_polygon = [&](const Polygon& polygon) {
    const Polygons one = {{polygon}};
    return std::ranges::any_of(outer.polygons, [&](const Polygon& other) {
      return is_covered(place(one, Polygons{{other}}));
    });
  };
  const auto covers_lines = [&] {
    return inner.lines.empty() || is_covered(place(inner.lines, outer.polygons)) ||
           (!outer.lines.empty() && std::ranges::all_of(inner.lines, covers_line));
  };
  const auto covers_polygons = [&] {
    const Placement whole = place(inner.polygons, outer.polygons);
    return inner.polygons.empty() || is_covered(whole) ||
           (whole.meets_interior && outer.polygons.size() > 1 &&
            std::ranges::all_of(inner.polygons, covers_polygon));
  };
  return std::ranges::all_of(inner.points,
                             [&](Position p) { return is_covered(place_point(p, outer, job)); }) &&
         covers_lines() && covers_polygons() && meets_interior;
}

}  // namespace ternion::sparql
