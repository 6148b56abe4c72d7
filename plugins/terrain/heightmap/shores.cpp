// Marching squares, one shore at a time, with the water on the left. All round the raster is dry, so every
// shore closes.
#include "terrain/heightmap/shores.hpp"

#include <cardo/box_grid.hpp>

namespace cardo::heightmap {
namespace {

struct Step {
  int x, y;

  friend bool operator==(Step, Step) = default;
  friend Step operator+(Step a, Step b) { return {a.x + b.x, a.y + b.y}; }
  Step left() const { return {-y, x}; }
  Step right() const { return {y, -x}; }
};

constexpr Step east{1, 0};

class Tracer {
 public:
  explicit Tracer(const Raster& height) : height_(&height), traced_(height.values().size()) {}

  /// Anticlockwise round water, and clockwise round islands.
  std::vector<Outline> shores() {
    std::vector<Outline> found;
    for (int row = 0; row < height_->rows(); ++row) {
      for (int column = 0; column < height_->columns(); ++column) {
        const Step at{column, row};
        if (is_wet(at) && !is_wet(at + east) && !traced_[index(at)]) found.push_back(trace(at));
      }
    }
    return found;
  }

 private:
  std::size_t index(Step at) const { return (static_cast<std::size_t>(at.y) * height_->columns()) + at.x; }
  bool is_inside(Step at) const {
    return at.x >= 0 && at.y >= 0 && at.x < height_->columns() && at.y < height_->rows();
  }
  bool is_wet(Step at) const { return is_inside(at) && height_->sample(at.x, at.y) <= 0; }

  /// It keeps a little off both samples, where shores would touch.
  Vec2 waterline(Step wet, Step dry) const {
    const double depth = -height_->sample(wet.x, wet.y);
    const double share = is_inside(dry) ? depth / (depth + height_->sample(dry.x, dry.y)) : 0.5;
    return mix(height_->position(wet.x, wet.y), height_->position(dry.x, dry.y), std::clamp(share, 0.05, 0.95));
  }

  /// Wet samples that meet at a corner are joined, so a narrow river stays in one piece.
  Outline trace(Step start) {
    Outline shore;
    Step wet = start;
    Step landward = east;
    do {
      if (landward == east) traced_[index(wet)] = true;
      shore.push_back(waterline(wet, wet + landward));
      const Step ahead = wet + landward.left();
      if (is_wet(ahead + landward)) {
        wet = ahead + landward;
        landward = landward.right();
      } else if (is_wet(ahead)) {
        wet = ahead;
      } else {
        landward = landward.left();
      }
    } while (wet != start || landward != east);
    return shore;
  }

  const Raster* height_;
  std::vector<bool> traced_;  ///< The shore east of each sample.
};

}  // namespace

std::vector<Polygon> flooded(const Raster& height, double least_area) {
  std::vector<Polygon> waters;
  std::vector<Outline> islands;
  std::vector<Box> boxes;
  std::vector<double> areas;
  for (Outline& shore : Tracer(height).shores()) {
    const double enclosed = signed_area(shore);
    if (std::abs(enclosed) < least_area) continue;
    if (enclosed < 0) {
      islands.push_back(std::move(shore));
      continue;
    }
    boxes.push_back(bounds(shore));
    areas.push_back(enclosed);
    waters.push_back({std::move(shore)});
  }
  const BoxGrid grid(std::move(boxes));
  for (Outline& island : islands) {
    std::optional<std::size_t> home;
    grid.for_each({island.front(), island.front()}, [&](std::size_t water) {
      if ((!home || areas[water] < areas[*home]) && contains(waters[water].outer, island.front())) home = water;
    });
    if (home) waters[*home].holes.push_back(std::move(island));
  }
  return waters;
}

}  // namespace cardo::heightmap
