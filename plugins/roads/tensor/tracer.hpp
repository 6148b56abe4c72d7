#pragma once

#include <cardo/road_builder.hpp>

#include "roads/tensor/field.hpp"

namespace cardo::tensor {

/// Lays highways, then avenues, then streets along the field's hyperstreamlines.
void trace_roads(const Settings& settings, const Site& site, const Field& field, RoadBuilder& roads);

}  // namespace cardo::tensor
