#pragma once

#include <cardo/random.hpp>
#include <cardo/road_builder.hpp>

#include "roads/lsystem/settings.hpp"

namespace cardo::lsystem {

/// Avenues and then streets, branching from the roads that exist.
void grow_streets(const Settings& settings, const Site& site, RoadBuilder& roads, Random draws);

}  // namespace cardo::lsystem
