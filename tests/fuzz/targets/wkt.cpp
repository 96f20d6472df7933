// Well-known text, and the relations between the shapes that it describes.
#include "sparql/geometry/wkt.h"

#include <fmt/core.h>

#include "sparql/geometry/distance.h"
#include "sparql/geometry/relations.h"
#include "tests/fuzz/targets/checks.h"
#include "tests/fuzz/targets/targets.h"

namespace ternion::fuzz {
namespace {

using sparql::Geometry;
using sparql::Position;

std::string wkt_of(const Geometry& shape) {
  const auto list = [&](const std::vector<Position>& positions) {
    std::string text;
    for (const Position position : positions) {
      require(shape.bounds.meets({position, position}), "a shape lies within its bounds");
      text +=
          fmt::format("{}{} {}", text.empty() ? "(" : ",", position.longitude, position.latitude);
    }
    return text + ')';
  };
  std::string text = "GEOMETRYCOLLECTION(POINT EMPTY";
  for (const Position point : shape.points) text += ",POINT" + list({point});
  for (const sparql::LineString& line : shape.lines) text += ",LINESTRING" + list(line);
  for (const sparql::Polygon& polygon : shape.polygons) {
    text += ",POLYGON(" + list(polygon.outer);
    for (const sparql::Ring& hole : polygon.holes) text += ',' + list(hole);
    text += ')';
  }
  return text + ')';
}

void require_wkt_round_trip(const Geometry& shape) {
  const std::string text = wkt_of(shape);
  Geometry read;
  require(sparql::read_wkt(Term::string(text), read), text + " is WKT");
  // A ring without area has no direction, so it may come back reversed.
  require(read.points == shape.points && read.lines == shape.lines &&
              wkt_of(read).size() == text.size(),
          text + " reads back");
}

void relate(const Geometry& a, const Geometry& b) {
  const Job job(Job::Seconds(1));
  const bool meet = sparql::intersects(a, b, job);
  const bool inside = sparql::within(a, b, job);
  require(a.bounds.meets(b.bounds) || (!meet && !inside), "shapes meet only if their bounds do");
  const std::optional<double> metres = sparql::distance_metres(a, b, job);
  require(!metres || (meet ? metres == 0 : metres >= 0), "shapes that meet are no distance apart");
}

}  // namespace

/// Each line is a shape, and is related to the one before.
void try_wkt(std::string_view input) {
  Geometry previous;
  while (!input.empty()) {
    const Term text = Term::string(take_until('\n', input));
    refusal_of([&] {
      Geometry shape;
      if (!sparql::read_wkt(text, shape)) return;
      require_wkt_round_trip(shape);
      if (shape.system == previous.system) {
        relate(shape, previous);
        relate(previous, shape);
      }
      previous = std::move(shape);
    });
  }
}

}  // namespace ternion::fuzz
