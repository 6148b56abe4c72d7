#pragma once

#include <cardo/polygon.hpp>

namespace cardo::gltf {

/// Joins segments that share an end into lines, which run on through each junction as straight as they can.
/// Each segment is in one line, and no line ends where it starts.
std::vector<Polyline> strokes_of(std::span<const Segment> segments);

}  // namespace cardo::gltf
