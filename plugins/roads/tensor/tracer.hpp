#pragma once

#include <cardo/road_builder.hpp>

#include "roads/tensor/field.hpp"

namespace cardo::tensor {

/// Lays highways, then avenues, then streets along the field's hyperstreamlines. Of the site's centres, only
/// the `towns` start main roads.
void trace_roads(const Settings& settings, const Site& site, std::span<const Vec2> towns, const Field& field,
                 RoadBuilder& roads);

}  // namespace cardo::tensor
