// What the reader takes from a layer. Call these inside `offline`.
#pragma once

#include <cardo/context.hpp>
#include <cardo/network.hpp>
#include <cardo/polygon.hpp>

namespace cardo::gis {

/// Every line is a street.
Placed<Network> read_streets(const DataFile& file, const Map& map, Context& context);
/// Valid polygons, with those that touch or overlap made one, so that every outline is a true border.
Placed<std::vector<Polygon>> read_areas(const DataFile& file, const Map& map, Context& context);

}  // namespace cardo::gis
