#include "roads/lsystem/patterns.hpp"

#include <array>

namespace cardo::lsystem {

Patterns::Goal Patterns::at(Vec2 p) const {
  constexpr double least_slope = 0.005;  // flatter ground has no contours to follow
  Goal goal = district_at(p);
  if (goal.pattern == Pattern::radial && p != goal.hub) goal.axis = left_of(unit(p - goal.hub));
  if (goal.pattern == Pattern::contour) {
    const Vec2 uphill = site_->ground.height.gradient(p, settings_->block_size);
    if (length(uphill) > least_slope) goal.axis = left_of(unit(uphill));
  }
  return goal;
}

Patterns::Goal Patterns::district_at(Vec2 p) const {
  for (const District& district : settings_->districts) {
    if (distance(p, district.at) <= district.radius)
      return {district.pattern, from_bearing(district.bearing + 90), district.at};
  }
  if (settings_->pattern == Pattern::mixed) return drawn_district_at(p);
  if (settings_->pattern != Pattern::radial) return {settings_->pattern, east_};
  return {Pattern::radial, east_, std::ranges::min(site_->density.centres, {}, [&](Vec2 centre) {
            return squared_length(centre - p);
          })};
}

/// Each square of the map holds one random point, and a place belongs to the nearest.
Patterns::Goal Patterns::drawn_district_at(Vec2 p) const {
  constexpr std::array choices{Pattern::grid, Pattern::grid, Pattern::radial, Pattern::organic,
                               Pattern::contour};
  const double size = settings_->district_size;
  Random chosen = draws_;
  Vec2 hub{infinity, infinity};
  for (const double east : {-1, 0, 1}) {
    for (const double north : {-1, 0, 1}) {
      const Vec2 square{std::round(p.x / size) + east, std::round(p.y / size) + north};
      Random draws = draws_.fork(std::llround(square.x)).fork(std::llround(square.y));
      const Vec2 point = draws.point_in(Box::around(square * size, 0.35 * size));
      if (squared_length(point - p) >= squared_length(hub - p)) continue;
      hub = point;
      chosen = draws;
    }
  }
  return {choices.at(chosen.index(choices.size())), chosen.heading(), hub};
}

}  // namespace cardo::lsystem
