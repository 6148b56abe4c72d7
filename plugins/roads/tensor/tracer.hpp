#pragma once

#include <cardo/road_builder.hpp>

#include "roads/tensor/field.hpp"

namespace cardo::tensor {

/// Lays highways, then avenues, then streets along the field's hyperstreamlines. Of the site's centres, only
/// the `towns` start main roads. A highway carries on for `country_run` metres past the city's edge.
void trace_roads(const Settings& settings, const Site& site, std::span<const Vec2> towns, double country_run,
                 const Field& field, RoadBuilder& roads);

}  // namespace cardo::tensor
