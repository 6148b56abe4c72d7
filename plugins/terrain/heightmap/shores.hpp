#pragma once

#include <cardo/raster.hpp>

namespace cardo::heightmap {

/// Where `height` is 0 or less, as polygons that neither cross nor touch themselves or each other. Ponds and
/// islets of under `least_area` (m2) are left out.
std::vector<Polygon> flooded(const Raster& height, double least_area);

}  // namespace cardo::heightmap
