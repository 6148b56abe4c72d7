// A lot as its builder sees it: from the street.
#pragma once

#include <cardo/city.hpp>

#include <array>

namespace cardo {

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
        origin_ = side.a;
        along_ = (side.b - side.a) / size;
      }
    });
    if (signed_area(lot.shape.outer) < 0) along_ = -along_;
    for (const Vec2 corner : lot.shape.outer) extent_.add(to_local(corner));
  }

  Vec2 to_local(Vec2 p) const { return {dot(p - origin_, along_), cross(along_, p - origin_)}; }
  Vec2 to_map(Vec2 local) const { return origin_ + rotated(local, along_); }
  Polygon to_map(const Box& local) const {
    Polygon shape = rectangle(local);
    for (Vec2& corner : shape.outer) corner = to_map(corner);
    return shape;
  }

  /// A large upright box that keeps `gap` from every side of the lot; empty if none is found.
  Box clear_box(double gap) const {
    constexpr double slack = 1e-6;
    const Vec2 heart = to_local(interior_point(*shape_));
    Box box = extent_.grown(-slack);
    for_each_side(*shape_, [&](const Segment& side) {
      if (box.empty()) return;
      if (const auto inside = clipped({to_local(side.a), to_local(side.b)}, box))
        box = cut_back(box, inside->box(), heart).grown(-slack);
    });
    return box.empty() || !contains(*shape_, to_map(box.centre())) ? Box{} : box.grown(-gap);
  }

 private:
  /// The largest part of `box` on one side of `obstacle`; by preference one that holds `heart`.
  static Box cut_back(const Box& box, const Box& obstacle, Vec2 heart) {
    const std::array<Box, 4> parts{{{box.min, {obstacle.min.x, box.max.y}},
                                    {box.min, {box.max.x, obstacle.min.y}},
                                    {{obstacle.max.x, box.min.y}, box.max},
                                    {{box.min.x, obstacle.max.y}, box.max}}};
    return std::ranges::max(parts, {}, [&](const Box& part) {
      return part.size().x * part.size().y * (part.contains(heart) ? 10 : 1);
    });
  }

  const Polygon* shape_;
  Vec2 origin_;
  Vec2 along_{1, 0};
  Box extent_;
};

}  // namespace cardo
