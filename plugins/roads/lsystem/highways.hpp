#pragma once

#include <cardo/random.hpp>
#include <cardo/road_builder.hpp>

#include "roads/lsystem/settings.hpp"

namespace cardo::lsystem {

inline double highway_step(const Settings& settings) {
  return std::clamp(1.3 * settings.block_size, 60.0, 160.0);
}

/// Links the centres, runs out from them to the city's edge, branches, and bridges the water.
void grow_highways(const Settings& settings, const Site& site, RoadBuilder& roads, Random draws);

}  // namespace cardo::lsystem
