// How far apart two shapes are on the globe.
#pragma once

#include "sparql/geometry/geometry.h"
#include "store/control/job.h"

namespace ternion::sparql {

/// The least great-circle distance between two shapes, whose edges are straight in longitude and
/// latitude. None if one is empty, in another reference system, or off the globe.
std::optional<double> distance_metres(const Geometry& a, const Geometry& b, const Job& job);

}  // namespace ternion::sparql
