#include "roads/subdivision/survey.hpp"

#include <cardo/alignment.hpp>

namespace cardo::subdivision {
namespace {

constexpr double least_gap = 16;  // m between centre lines, and between junctions

}  // namespace

Polyline Survey::through(double freedom, Random& draws) const {
  const double width = span_along(outline, left_of(heading)).size();
  const double rows = std::max(2.0, std::round(width / spacing));
  const double middle = std::floor((rows / 2) + draws.uniform(0, 0.99));
  const double even = (middle + (draws.uniform(-0.25, 0.25) * character.organic)) / rows;
  const double share = mix(even, draws.uniform(0.1, 0.9), freedom);
  const std::optional<Segment> chord = chord_at(share, heading);
  if (!chord) return {};

  // It starts at whichever end has a street across the road, and moves sideways to meet that or to miss it.
  const double leeway = std::min(0.7 * spacing, 0.2 * width);
  Vec2 way = heading;
  BorderPoint start = nearest_entry(outline, chord->a, way);
  std::optional<Vec2> opposite = side_street_near(start, leeway);
  if (!opposite) {
    way = -way;
    start = nearest_entry(outline, chord->b, way);
    opposite = side_street_near(start, leeway);
  }
  start = junction_for(start, opposite, draws.chance(character.crossroads));

  const std::optional<BorderPoint> end = first_exit(outline, start.at, way);
  if (!end) return {};
  const double skew = std::min(leeway, mix(0.1, 0.25, character.organic) * distance(start.at, end->at));
  opposite = side_street_near(*end, std::max(least_gap, skew));
  return curve_between(start, junction_for(*end, opposite, draws.chance(character.crossroads)));
}

Polyline Survey::crescent(Random& draws) const {
  const Vec2 way = heading * draws.sign();
  const double width = span_along(outline, left_of(heading)).size();
  const double half = std::max(0.16, 0.4 * spacing / width);
  const std::optional<Segment> in = chord_at(0.5 - half, way);
  const std::optional<Segment> out = chord_at(0.5 + half, way);
  if (!in || !out) return {};
  const Vec2 back = way * (-0.7 * spacing);
  if (std::min(length(*in), length(*out)) < 1.4 * spacing) return {};
  const double reach = spacing * mix(0.2, 0.7, character.organic);
  return filleted(Polyline{in->a, in->b + back, out->b + back, out->a}, reach, spacing / 8);
}

Polyline Survey::elbow(Random& draws) const {
  const Vec2 way = heading * draws.sign();
  const Vec2 aside = left_of(heading) * draws.sign();
  const std::optional<Segment> in = chord_at(draws.uniform(0.42, 0.58), way);
  if (!in || length(*in) < 1.4 * spacing) return {};
  const Vec2 corner = in->b - way * (0.75 * spacing);
  const std::optional<BorderPoint> end = first_exit(outline, corner, aside);
  if (!end) return {};
  return filleted(Polyline{in->a, corner, end->at}, spacing * mix(0.2, 0.8, character.organic), spacing / 8);
}

bool Survey::has_room(const Polyline& line) const {
  constexpr double most_samples = 24;
  const double size = length(line);
  const double gap = std::max(least_gap, 0.4 * spacing);
  if (size < 1.2 * gap) return false;
  const Polyline points = resampled(line, std::clamp(gap, size / most_samples, size / 2));
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const double from_end = std::min(distance(points[i], line.front()), distance(points[i], line.back()));
    if (distance_to_border(outline, points[i]) < std::min(gap, 0.6 * from_end)) return false;
  }
  return contains(outline, points[points.size() / 2]);
}

std::optional<Segment> Survey::chord_at(double share, Vec2 way) const {
  const Interval span = span_along(outline, left_of(heading));
  return longest_chord(outline, left_of(heading) * mix(span.low, span.high, share), way);
}

/// The nearest junction where a street leaves this side of the outline on its far side.
std::optional<Vec2> Survey::side_street_near(const BorderPoint& place, double radius) const {
  std::optional<Vec2> nearest;
  for (const NodeId node : roads.nodes_near(place.at, radius)) {
    const Vec2 at = roads.position(node);
    if (roads.degree(node) != 3 || distance(at, place.at) > radius) continue;
    if (distance(nearest_entry(outline, at, place.inward).at, at) > 3) continue;
    nearest = at;
    radius = distance(at, place.at);
  }
  return nearest;
}

/// Opposite the side street, or far enough from it to make two T-junctions.
BorderPoint Survey::junction_for(const BorderPoint& place, std::optional<Vec2> side_street,
                                 bool line_up) const {
  if (!side_street) return place;
  if (line_up) return {*side_street, nearest_entry(outline, *side_street, place.inward).inward};
  const double stagger = std::max(least_gap, 0.3 * spacing);
  if (distance(place.at, *side_street) >= stagger) return place;
  const Vec2 along = left_of(place.inward);
  const double away = std::copysign(stagger, dot(place.at - *side_street, along));
  return nearest_entry(outline, *side_street + along * away, place.inward);
}

Polyline Survey::curve_between(const BorderPoint& start, const BorderPoint& end) const {
  const double size = distance(start.at, end.at);
  if (size < least_gap) return {};
  const Vec2 way = (end.at - start.at) / size;
  const int legs = std::max(3, static_cast<int>(size / spacing));
  // Even a planned street turns at the last moment, rather than meet a road at a sharp angle.
  const auto approach = [&](const BorderPoint& place, Vec2 straight) {
    const bool sharp = dot(straight, place.inward) < 0.7;
    return unit(mix(straight, place.inward, std::max(0.8 * character.organic, sharp ? 0.6 : 0))) *
           (size / legs);
  };
  const Segment middle{start.at + approach(start, way), end.at + approach(end, -way)};

  // Neighbours feel the same noise, so they bend together.
  const double sway = character.winding * std::min(0.45 * size, 1.6 * spacing);
  const auto drift = [&](double share) { return bends(mix(start.at, end.at, share)); };
  Polyline guide{start.at};
  for (int leg = 1; leg < legs; ++leg) {
    const double share = 1.0 * leg / legs;
    const double aside = drift(share) - mix(drift(0), drift(1), share);
    guide.push_back(middle.at((leg - 1.0) / (legs - 2)) + left_of(way) * (sway * aside));
  }
  guide.push_back(end.at);
  return thinned(filleted(guide, infinity, std::min(20.0, spacing / 5)), 0.2);
}

}  // namespace cardo::subdivision
