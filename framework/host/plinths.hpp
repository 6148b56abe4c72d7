#pragma once

#include <cardo/city.hpp>
#include <cardo/parallel.hpp>

namespace cardo {

/// Lifts each building, whose rule designed it for level ground, until its ground floor stands at the highest
/// ground under it. Sets its base and its plinth, and adds the plinth to its height.
inline void stand_on_plinths(City& city) {
  // A power of two, so that adding a plinth to a round height and taking it off again is exact. Rounding would
  // otherwise move a building of 30 m to another height class.
  constexpr double steps_a_metre = 1024;
  constexpr std::size_t batch = 1024;
  const auto stand = [&](std::size_t i) {
    Building& building = city.buildings[static_cast<BuildingId>(i)];
    const Interval ground = city.ground.height.range_in(building.footprint);
    building.base = ground.low;
    building.plinth = std::round(ground.size() * steps_a_metre) / steps_a_metre;
    building.height += building.plinth;
  };
  parallel_for(city.buildings.size(), stand, batch);
}

}  // namespace cardo
