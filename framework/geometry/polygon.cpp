#include <cardo/polygon.hpp>

#include <boost/container/small_vector.hpp>

#include <algorithm>

namespace cardo {
namespace {

/// False if a side turns round.
bool move_sides_left(Outline& outline, double setback) {
  const Outline before = outline;
  const std::size_t count = before.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 in = left_of(unit(before[i] - before[(i + count - 1) % count]));
    const Vec2 out = left_of(unit(before[(i + 1) % count] - before[i]));
    outline[i] += (in + out) * (setback / (1 + dot(in, out)));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t next = (i + 1) % count;
    const bool same_way = dot(outline[next] - outline[i], before[next] - before[i]) > 0;
    if (!same_way) return false;
  }
  return true;
}

/// Without the points that lie along a straight side, as a neighbour's corners do on a lot's.
Outline true_corners(Outline outline) {
  constexpr double straight = 0.01;  // m
  for (std::size_t i = outline.size(); i-- > 0 && outline.size() > 3;) {
    const Segment chord{outline[(i + outline.size() - 1) % outline.size()], outline[(i + 1) % outline.size()]};
    if (distance(chord, outline[i]) < straight) outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return outline;
}

/// A point along a side goes only if a corner would pass it.
bool inset_outline(Outline& outline, double setback) {
  Outline before = outline;
  if (move_sides_left(outline, setback)) return true;
  outline = true_corners(std::move(before));
  return move_sides_left(outline, setback);
}

}  // namespace

double signed_area(std::span<const Vec2> outline) {
  double twice = 0;
  for_each_side(outline,
                [&](const Segment& side) { twice += cross(side.a - outline[0], side.b - outline[0]); });
  return twice / 2;
}

double area(const Polygon& polygon) {
  double total = std::abs(signed_area(polygon.outer));
  for (const Outline& hole : polygon.holes) total -= std::abs(signed_area(hole));
  return total;
}

Box bounds(std::span<const Vec2> points) {
  Box box;
  for (const Vec2 p : points) box.add(p);
  return box;
}

Vec2 centroid(const Polygon& polygon) {
  const Vec2 origin = bounds(polygon).centre();
  Vec2 moment;
  const auto add = [&](const Outline& outline, double sign) {
    const double weight = signed_area(outline) < 0 ? -sign : sign;
    for_each_side(outline, [&](const Segment& side) {
      moment += (side.a + side.b - 2 * origin) * (weight * cross(side.a - origin, side.b - origin) / 6);
    });
  };
  add(polygon.outer, 1);
  for (const Outline& hole : polygon.holes) add(hole, -1);
  const double size = area(polygon);
  return size > 0 ? origin + moment / size : origin;
}

Vec2 interior_point(const Polygon& polygon) {
  // The middle of the widest stretch that lies inside, on the east-west line through the centroid.
  Vec2 best = centroid(polygon);
  boost::container::small_vector<double, 8> cuts;
  for_each_side(polygon, [&](const Segment& side) {
    if ((side.a.y <= best.y) != (side.b.y <= best.y)) {
      cuts.push_back(side.at((best.y - side.a.y) / (side.b.y - side.a.y)).x);
    }
  });
  std::ranges::sort(cuts);
  double widest = 0;
  for (std::size_t i = 1; i < cuts.size(); i += 2) {
    if (cuts[i] - cuts[i - 1] > widest) {
      widest = cuts[i] - cuts[i - 1];
      best.x = mix(cuts[i - 1], cuts[i], 0.5);
    }
  }
  return best;
}

bool contains(std::span<const Vec2> outline, Vec2 p) {
  int turns = 0;
  for_each_side(outline, [&](const Segment& side) { turns += winding(side, p); });
  return turns != 0;
}

bool contains(const Polygon& polygon, Vec2 p) {
  return contains(polygon.outer, p) &&
         std::ranges::none_of(polygon.holes, [&](const Outline& hole) { return contains(hole, p); });
}

void orient(Polygon& polygon) {
  if (signed_area(polygon.outer) < 0) std::ranges::reverse(polygon.outer);
  for (Outline& hole : polygon.holes) {
    if (signed_area(hole) > 0) std::ranges::reverse(hole);
  }
}

Polygon rectangle(const Segment& front, double depth) {
  const Vec2 back = left_of(unit(front.b - front.a)) * depth;
  return {{front.a, front.b, front.b + back, front.a + back}};
}

Polygon rectangle(const Box& box) {
  return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

std::optional<Polygon> inset(Polygon polygon, double setback) {
  orient(polygon);
  if (!inset_outline(polygon.outer, setback)) return std::nullopt;
  for (Outline& hole : polygon.holes) {
    if (!inset_outline(hole, setback)) return std::nullopt;
  }
  return polygon;
}

Outline left_part(std::span<const Vec2> outline, const Segment& line) {
  Outline part;
  part.reserve(outline.size() + 1);
  for_each_side(outline, [&](const Segment& side) {
    const double from = cross(line.b - line.a, side.a - line.a);
    const double to = cross(line.b - line.a, side.b - line.a);
    if (from >= 0) part.push_back(side.a);
    if (from * to < 0) part.push_back(side.at(from / (from - to)));
  });
  return part;
}

}  // namespace cardo
