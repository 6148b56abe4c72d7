#include <cardo/segment.hpp>

namespace cardo {

std::optional<double> meeting(const Segment& s, const Segment& other) {
  const Vec2 along = s.b - s.a;
  const Vec2 across = other.b - other.a;
  const double turn = cross(along, across);
  if (turn == 0) return std::nullopt;
  const double share = cross(other.a - s.a, across) / turn;
  const double other_share = cross(other.a - s.a, along) / turn;
  if (share < 0 || share > 1 || other_share < 0 || other_share > 1) return std::nullopt;
  return share;
}

double distance(const Segment& s, const Segment& other) {
  // The boxes rule out the false meetings that rounding gives to segments on one line.
  if (s.box().touches(other.box()) && meeting(s, other)) return 0;
  const auto squared_gap = [](const Segment& to, Vec2 p) { return squared_length(nearest_point(to, p) - p); };
  return std::sqrt(std::min(
      {squared_gap(s, other.a), squared_gap(s, other.b), squared_gap(other, s.a), squared_gap(other, s.b)}));
}

std::optional<Segment> clipped(const Segment& s, const Box& box) {
  Interval kept{0, 1};
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double start = s.a.*axis;
    const double run = s.b.*axis - start;
    if (run == 0) {
      if (start < box.min.*axis || start > box.max.*axis) return std::nullopt;
      continue;
    }
    const double first = (box.min.*axis - start) / run;
    const double second = (box.max.*axis - start) / run;
    kept = {std::max(kept.low, std::min(first, second)), std::min(kept.high, std::max(first, second))};
  }
  if (kept.size() < 0) return std::nullopt;
  return Segment{box.clamp(s.at(kept.low)), box.clamp(s.at(kept.high))};
}

double length(std::span<const Vec2> line) {
  double total = 0;
  for (std::size_t i = 1; i < line.size(); ++i) total += distance(line[i - 1], line[i]);
  return total;
}

Polyline resampled(std::span<const Vec2> line, double step) {
  const double total = length(line);
  if (total == 0) return {line.begin(), line.end()};
  const auto pieces = static_cast<std::size_t>(std::max(1.0, std::round(total / step)));
  const double spacing = total / static_cast<double>(pieces);
  Polyline points{line.front()};
  double next = spacing;  // from the start of the current segment
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double size = distance(line[i - 1], line[i]);
    while (next <= size && points.size() < pieces) {
      points.push_back(mix(line[i - 1], line[i], next / size));
      next += spacing;
    }
    next -= size;
  }
  points.push_back(line.back());
  return points;
}

std::vector<std::pair<std::size_t, std::size_t>> spanning_tree(std::span<const Vec2> points) {
  // Prim's method. The links past `done` are each outside point's best way in so far.
  std::vector<std::pair<std::size_t, std::size_t>> links;
  for (std::size_t i = 1; i < points.size(); ++i) links.emplace_back(0, i);
  const auto size = [&](const auto& link) { return squared_length(points[link.first] - points[link.second]); };
  for (auto done = links.begin(); done != links.end(); ++done) {
    std::iter_swap(done, std::ranges::min_element(done, links.end(), {}, size));
    for (auto link = done + 1; link != links.end(); ++link) {
      if (size(std::pair(done->second, link->second)) < size(*link)) link->first = done->second;
    }
  }
  return links;
}

}  // namespace cardo
