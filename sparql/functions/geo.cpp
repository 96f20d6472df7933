// The GeoSPARQL functions.
#include "sparql/functions/geo.h"

#include <fmt/core.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <numbers>

#include "sparql/functions/families.h"
#include "sparql/geometry/crossings.h"
#include "sparql/geometry/distance.h"
#include "sparql/geometry/relations.h"
#include "sparql/geometry/wkt.h"
#include "store/ids/inline_numbers.h"

namespace ternion::sparql {
namespace {

bool is_only_points(const Geometry& shape) { return shape.lines.empty() && shape.polygons.empty(); }

/// The shapes of one argument. Those that take long to read are kept.
class Shapes {
 public:
  explicit Shapes(MemoryBudget& budget)
      : memory_(budget, "geometries"), most_bytes_(budget.limit() / 32) {}

  /// Null for an error. Valid until the next call.
  const Geometry* find(ValuePool& values, Id id) {
    if (id == last_id_ && !is_transient(id)) return &last_;
    if (const auto known = kept_.find(id); known != kept_.end()) return known->second.get();
    const TermView term = values.term(id);
    last_id_ = no_id;
    if (!read_wkt(term, last_)) return nullptr;
    if (is_transient(id) || is_only_points(last_)) {
      last_id_ = id;
      return &last_;
    }
    if (memory_.bytes() > most_bytes_) {
      kept_.clear();
      memory_.release();
    }
    memory_.grow(2 * (sizeof(Geometry) + term.bytes().size()));
    return (kept_[id] = std::make_unique<Geometry>(std::move(last_))).get();
  }

 private:
  Reservation memory_;
  size_t most_bytes_;
  boost::unordered_flat_map<Id, std::unique_ptr<Geometry>> kept_;
  Id last_id_ = no_id;
  Geometry last_;
};

struct ShapePairs {
  explicit ShapePairs(MemoryBudget& budget) : first(budget), second(budget) {}

  /// Calls `function` with both shapes, if they are valid and in one reference system.
  template <class ShapeFunction>
  Id apply(ValuePool& values, Id a, Id b, ShapeFunction function) {
    const Geometry* x = first.find(values, a);
    const Geometry* y = second.find(values, b);
    if (!x || !y || x->system != y->system) return no_id;
    if (is_only_points(*x) || is_only_points(*y)) return function(*x, *y);
    const Context& context = values.context();
    context.job.check();
    const Reservation memory = reserve_for_crossings(*x, *y, context.memory, context.job);
    return function(*x, *y);
  }

  Shapes first;
  Shapes second;
};

bool shape_contains(const Geometry& a, const Geometry& b, const Job& job) {
  return within(b, a, job);
}

template <bool (*Relation)(const Geometry&, const Geometry&, const Job&)>
void relate_shapes(const Call& call) {
  auto& pairs = state_of<ShapePairs>(call, call.values.context().memory);
  map_rows<2>(call, [&](ValuePool& values, Id a, Id b) {
    return pairs.apply(values, a, b, [&](const Geometry& x, const Geometry& y) {
      return boolean_id(Relation(x, y, values.context().job));
    });
  });
}

std::optional<double> metres_in(std::string_view unit) {
  struct Unit {
    std::string_view ogc_name;
    std::string_view qudt_name;
    double metres;
  };
  constexpr Unit units[] = {
      {"metre", "M", 1},
      {"meter", "M", 1},
      {"kilometre", "KiloM", 1000},
      {"kilometer", "KiloM", 1000},
      {"mile", "MI", 1609.344},
      {"nauticalMile", "MI_N", 1852},
      {"foot", "FT", 0.3048},
      {"radian", "RAD", earth_radius_metres},
      {"degree", "DEG", earth_radius_metres * std::numbers::pi / 180},
  };
  const auto is = [&](std::string_view prefix, std::string_view name) {
    return unit.starts_with(prefix) && unit.substr(prefix.size()) == name;
  };
  for (const Unit& known : units) {
    if (is("http://www.opengis.net/def/uom/OGC/1.0/", known.ogc_name) ||
        is("http://qudt.org/vocab/unit/", known.qudt_name)) {
      return known.metres;
    }
  }
  return std::nullopt;
}

/// In metres unless a unit is given.
void measure_distance(const Call& call) {
  auto& pairs = state_of<ShapePairs>(call, call.values.context().memory);
  Job& job = call.values.context().job;
  Id last_unit = no_id;
  std::optional<double> metres;
  map_rows<3>(call, [&](ValuePool& values, Id a, Id b, Id unit) {
    if (unit == no_id) {
      metres = 1;
    } else if (unit != std::exchange(last_unit, unit)) {
      const std::string_view name = values.term(unit).value();
      metres = metres_in(name);
      if (!metres) job.notice(fmt::format("geof:distance does not know the unit <{:.100}>", name));
    }
    if (!metres) return no_id;
    return pairs.apply(values, a, b, [&](const Geometry& x, const Geometry& y) {
      const std::optional<double> distance = distance_metres(x, y, job);
      return distance ? values.make_double(*distance / *metres) : no_id;
    });
  });
}

}  // namespace

Functions geo_functions() {
  return {
      {std::string(geof::contains), 2, 2, relate_shapes<shape_contains>},
      {std::string(geof::within), 2, 2, relate_shapes<within>},
      {std::string(geof::intersects), 2, 2, relate_shapes<intersects>},
      {"http://www.opengis.net/def/function/geosparql/distance", 2, 3, measure_distance},
      {"http://www.opengis.net/def/function/geosparql/metricDistance", 2, 2, measure_distance},
  };
}

}  // namespace ternion::sparql
