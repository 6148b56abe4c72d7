// The lines along which a tract can be divided.
#pragma once

#include <cardo/cutting.hpp>
#include <cardo/noise.hpp>
#include <cardo/road_builder.hpp>

namespace cardo::subdivision {

/// How the streets of a district are laid out. Each is a chance or a strength, from 0 to 1.
struct Character {
  double crossroads = 0;
  double dead_ends = 0;
  double loops = 0;
  double winding = 0;
  double organic =
      0;  ///< At 0 streets keep to the district's axis; at 1 they are square to the roads they meet.
};

/// Draws lines at random across one outline. Each runs from its border to its border, or is empty.
struct Survey {
  const Outline& outline;
  const Character& character;
  const RoadBuilder& roads;
  const Noise& bends;
  Vec2 heading;    ///< The way that the lines run.
  double spacing;  ///< Wanted between neighbouring lines (m).

  /// From side to side. With `freedom` at 0 it leaves room for whole blocks; at 1 it may lie anywhere.
  Polyline through(double freedom, Random& draws) const;
  /// In from one side, and back to it.
  Polyline crescent(Random& draws) const;
  /// In from one side, and round a corner to the next.
  Polyline elbow(Random& draws) const;
  /// Whether `line` leaves room for houses between itself and the border.
  bool has_room(const Polyline& line) const;

 private:
  std::optional<Segment> chord_at(double share, Vec2 way) const;
  std::optional<Vec2> side_street_near(const BorderPoint& place, double radius) const;
  BorderPoint junction_for(const BorderPoint& place, std::optional<Vec2> side_street, bool line_up) const;
  Polyline curve_between(const BorderPoint& start, const BorderPoint& end) const;
};

}  // namespace cardo::subdivision
