// The cheapest way across country, by A* on a lattice of places and headings.
#pragma once

#include "roads/least_cost/costs.hpp"

namespace cardo::least_cost {

/// A place where a new highway may begin.
struct Start {
  Vec2 at;
  double cost = 0;            ///< Of getting there.
  std::vector<Vec2> taken{};  ///< The headings of the highways that leave it already.
};

struct Journey {
  std::vector<Start> starts;
  Segment goal;    ///< A point, or a stretch of the window's border.
  Box window;      ///< Where to search.
  double spacing;  ///< Of the lattice (m).
};

/// From a start to the goal, in straight moves of which those over water are bridges. Empty if there is no
/// way, and a single point if a start is the goal. `pulse` is called now and then, and may throw.
Polyline cheapest_route(const Costs& costs, const Journey& journey, const std::function<void()>& pulse);

}  // namespace cardo::least_cost
