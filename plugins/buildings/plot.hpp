// A lot as its builder sees it: from the street.
#pragma once

#include <cardo/carving.hpp>
#include <cardo/city.hpp>

#include <array>

namespace cardo {

/// A large upright box inside a convex outline; empty if there is none. Size beyond `wanted` counts for
/// little, so that a house stays at the front of a lot that widens towards the back.
inline Box largest_box(std::span<const Vec2> convex, Vec2 wanted = {infinity, infinity}) {
  constexpr std::array shares{0.0, 0.02, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.98, 1.0};
  constexpr double slack = 1e-6;
  const Box extent = bounds(convex).grown(-slack);
  if (extent.empty()) return {};
  std::array<Box, shares.size()> rows{};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double y = mix(extent.min.y, extent.max.y, shares.at(i));
    for_each_side(convex, [&](const Segment& side) {
      if ((side.a.y < y) != (side.b.y < y))
        rows.at(i).add(Vec2{side.at((y - side.a.y) / (side.b.y - side.a.y)).x, y});
    });
  }
  Box best;
  double most = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const Box& back : std::span(rows).subspan(i + 1)) {
      const Box& front = rows.at(i);
      const Box box{{std::max(front.min.x, back.min.x), front.min.y},
                    {std::min(front.max.x, back.max.x), back.max.y}};
      const double use = std::min(box.size().x, wanted.x) * std::min(box.size().y, wanted.y);
      const double merit = (use * (1 - (0.3 * shares.at(i)))) + (0.01 * box.size().x * box.size().y);
      if (!box.empty() && merit > most) {
        most = merit;
        best = box;
      }
    }
  }
  return best;
}

/// Works in the lot's own frame: x along its front, and y away from the street.
class Plot {
 public:
  Plot(const City& city, const Lot& lot) : shape_(&lot.shape) {
    const Segment street = city.roads.segment(lot.edge);
    double least = infinity;
    for_each_side(lot.shape.outer, [&](const Segment& side) {
      // The front is near the street, and runs along it.
      const double size = length(side);
      const double skew = std::abs(cross(side.b - side.a, street.b - street.a)) / (size * length(street));
      const double score = distance(street, side.at(0.5)) + (20 * skew) + (20 / size);
      if (score < least) {
        least = score;
        front_ = side;
        along_ = (side.b - side.a) / size;
      }
    });
    if (signed_area(lot.shape.outer) < 0) along_ = -along_;
  }

  /// One of the lot's sides, on the map.
  const Segment& front() const { return front_; }
  Vec2 to_local(Vec2 p) const { return {dot(p - front_.a, along_), cross(along_, p - front_.a)}; }
  Vec2 to_map(Vec2 local) const { return front_.a + rotated(local, along_); }
  Polygon to_map(Polygon local) const {
    for (Vec2& corner : local.outer) corner = to_map(corner);
    for (Outline& hole : local.holes) {
      for (Vec2& corner : hole) corner = to_map(corner);
    }
    return local;
  }
  Polygon to_map(const Box& local) const { return to_map(rectangle(local)); }

  /// A large convex part of the lot that keeps `setback(side)`, which is above 0, from each of its sides.
  /// The sides are given as they lie on the map. Empty if none is found.
  template <class Setback>
  Outline envelope(Setback&& setback) const {
    struct Limit {
      Segment side;
      double gap;
      double nearness;
    };
    const Vec2 heart = to_local(interior_point(*shape_));
    std::vector<Limit> limits;
    limits.reserve(shape_->outer.size());
    Box extent;
    for_each_side(*shape_, [&](const Segment& side) {
      const Segment local{to_local(side.a), to_local(side.b)};
      limits.push_back({local, setback(side), distance(local, heart)});
      extent.add(local.a);
    });
    // The nearest sides go first, since their cuts often clear the farther ones too.
    std::ranges::stable_sort(limits, {}, &Limit::nearness);
    Outline convex = rectangle(extent).outer;
    for (const Limit& limit : limits) keep_clear(convex, heart, limit.side, limit.gap);
    Polygon found{std::move(convex)};
    return area(found) > 1 && contains(*shape_, to_map(centroid(found))) ? std::move(found.outer) : Outline{};
  }

  /// A large upright box that keeps `gap` from every side of the lot; empty if none is found.
  Box clear_box(double gap) const {
    return largest_box(envelope([gap](const Segment& /*side*/) { return gap; }));
  }

 private:
  const Polygon* shape_;
  Segment front_;
  Vec2 along_{1, 0};
};

}  // namespace cardo
