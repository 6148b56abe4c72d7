// The little of GEOS that the insets need.
#pragma once

#include <cardo/polygon.hpp>

#include <map>

namespace cardo::parcels {

/// Lines, by the gap (m) that land must keep from them. None may be given twice.
using Obstacles = std::map<double, std::vector<Segment>>;

/// The parts of `shape` that keep clear of the obstacles, with mitred corners and square ends. Nothing if
/// GEOS gives up. Safe on any thread.
std::optional<std::vector<Polygon>> clear_parts(const Polygon& shape, const Obstacles& obstacles);

}  // namespace cardo::parcels
