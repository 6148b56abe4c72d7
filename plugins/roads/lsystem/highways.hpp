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

/// The same without the links, for centres on land that have been linked as far as they can be.
void grow_highways_from(std::span<const Vec2> centres, const Settings& settings, const Site& site,
                        RoadBuilder& roads, Random draws);

}  // namespace cardo::lsystem
