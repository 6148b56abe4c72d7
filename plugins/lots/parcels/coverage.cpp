// Each lot is rounded to millimetres on its own, so a corner that lay on a neighbour's side ends up just inside
// or outside it. Corners that nearly meet become one, and each side is led through the corners that nearly lie
// on it. That moves the side a little, so it is repeated until nothing changes.
#include "lots/parcels/coverage.hpp"

#include <cardo/box_grid.hpp>
#include <cardo/parallel.hpp>

namespace cardo::parcels {
namespace {

/// In m. Rounding, and dropping a corner that is all but straight, can part two copies of a border by less.
constexpr double reach = 0.0045;

bool is_before(Vec2 a, Vec2 b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); }

/// Removes repeated corners, and tips so thin that both their sides have become one.
void drop_spikes(Outline& outline) {
  for (std::size_t i = 0; i < outline.size() && outline.size() > 3;) {
    const Vec2 before = outline[(i + outline.size() - 1) % outline.size()];
    if (before == outline[i] || before == outline[(i + 1) % outline.size()]) {
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(i));
      i = 0;
    } else {
      ++i;
    }
  }
}

/// `corners` are in order. Each corner of the outline moves to the first of them that is within reach.
Outline merged(Outline outline, std::span<const Vec2> corners) {
  for (Vec2& own : outline) {
    const auto first =
        std::ranges::find_if(corners, [&](Vec2 p) { return squared_length(p - own) < square(reach); });
    if (first != corners.end() && is_before(*first, own)) own = *first;
  }
  return outline;
}

Outline led_through(const Outline& outline, std::span<const Vec2> corners) {
  Outline led;
  for_each_side(outline, [&](const Segment& side) {
    led.push_back(side.a);
    const auto first = std::ssize(led);
    const Box near = side.box().grown(reach);
    for (const Vec2 p : corners) {
      if (!near.contains(p)) continue;
      const bool is_between = dot(p - side.a, side.b - side.a) > 0 && dot(p - side.b, side.a - side.b) > 0;
      if (is_between && distance(side, p) < reach) led.push_back(p);
    }
    // In the same order from either end, since the neighbour runs along it the other way.
    const bool forwards = is_before(side.a, side.b);
    const Segment line = forwards ? side : Segment{side.b, side.a};
    std::stable_sort(led.begin() + first, led.end(),
                     [&](Vec2 p, Vec2 q) { return dot(q - p, line.b - line.a) > 0; });
    if (!forwards) std::reverse(led.begin() + first, led.end());
  });
  return led;
}

class Stitcher {
 public:
  explicit Stitcher(Lots& lots) : lots_(lots) {
    constexpr double margin = 10 * reach;  // which also holds what the corners move
    std::vector<Box> boxes(lots.size());
    std::ranges::transform(lots, boxes.begin(), [](const Lot& lot) { return bounds(lot.shape).grown(margin); });
    grid_ = BoxGrid(std::move(boxes));
  }

  /// Replaces each outline with `change(outline, the corners near its lot)` until none changes.
  template <class Change>
  void settle(Change&& change) {
    constexpr int most_passes = 8;
    std::vector<std::uint8_t> due(lots_.size(), 1);
    for (int pass = 0; pass < most_passes; ++pass) {
      std::vector<Polygon> changed(lots_.size());
      parallel_for(lots_.size(), [&](std::size_t i) {
        if (due[i] != 0) changed[i] = reshaped(i, change);
      });
      std::ranges::fill(due, 0);
      bool settled = true;
      for (std::size_t i = 0; i < lots_.size(); ++i) {
        if (changed[i].outer.empty()) continue;
        lots_[i].shape = std::move(changed[i]);
        grid_.for_each(grid_.box(i), [&](std::size_t other) { due[other] = 1; });
        settled = false;
      }
      if (settled) return;
    }
  }

 private:
  /// Those of the lot and its neighbours, in order.
  std::vector<Vec2> corners_near(std::size_t i) const {
    std::vector<Vec2> corners;
    corners.reserve(32);
    grid_.for_each(grid_.box(i), [&](std::size_t other) {
      for_each_side(lots_[other].shape, [&](const Segment& side) {
        if (grid_.box(i).contains(side.a)) corners.push_back(side.a);
      });
    });
    std::ranges::sort(corners, is_before);
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    return corners;
  }

  /// Empty if it stays as it is.
  template <class Change>
  Polygon reshaped(std::size_t i, Change& change) const {
    const std::vector<Vec2> corners = corners_near(i);
    const auto reshape = [&](const Outline& outline) {
      Outline result = change(outline, corners);
      drop_spikes(result);
      return result;
    };
    const Polygon& shape = lots_[i].shape;
    Polygon result{reshape(shape.outer)};
    for (const Outline& hole : shape.holes) result.holes.push_back(reshape(hole));
    if (result.outer == shape.outer && result.holes == shape.holes) return {};
    return result;
  }

  std::span<Lot> lots_;
  BoxGrid grid_;
};

}  // namespace

void share_corners(Lots& lots) {
  Stitcher stitcher(lots);
  stitcher.settle(merged);
  stitcher.settle(led_through);
}

}  // namespace cardo::parcels
