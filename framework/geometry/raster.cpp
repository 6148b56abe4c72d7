#include <cardo/parallel.hpp>
#include <cardo/raster.hpp>

namespace cardo {
namespace {

int samples_across(double size, double spacing) {
  return std::max(2, static_cast<int>(std::ceil(size / spacing)) + 1);
}

}  // namespace

Raster::Raster(const Box& box, double spacing, const std::function<double(Vec2)>& field)
    : box_(box),
      columns_(samples_across(box.size().x, spacing)),
      rows_(samples_across(box.size().y, spacing)),
      per_metre_{(columns_ - 1) / box.size().x, (rows_ - 1) / box.size().y},
      values_(static_cast<std::size_t>(columns_) * rows_) {
  const auto sample_row = [&](std::size_t row) {
    for (int column = 0; column < columns_; ++column) {
      values_[(row * columns_) + column] = static_cast<float>(field(position(column, static_cast<int>(row))));
    }
  };
  parallel_for(rows_, sample_row, 8);
  find_extremes();
}

Vec2 Raster::gradient(Vec2 p, double reach) const {
  const Vec2 east{reach, 0};
  const Vec2 north{0, reach};
  return Vec2{at(p + east) - at(p - east), at(p + north) - at(p - north)} / (2 * reach);
}

double Raster::lowest_in(const Polygon& polygon) const {
  if (is_constant()) return lowest_;
  // A bilinear field has no dip within a cell, so the least value is on the outline or at a sample.
  const double step = 0.1 / std::max(per_metre_.x, per_metre_.y);
  double lowest = infinity;
  for_each_side(polygon.outer, [&](const Segment& side) {
    const int pieces = static_cast<int>(length(side) / step) + 1;
    for (int i = 0; i < pieces; ++i) lowest = std::min(lowest, at(side.at(1.0 * i / pieces)));
  });
  const Vec2 first = box_.clamp(bounds(polygon).min) - box_.min;
  const Vec2 last = box_.clamp(bounds(polygon).max) - box_.min;
  for (int row = static_cast<int>(first.y * per_metre_.y); row <= last.y * per_metre_.y; ++row) {
    for (int column = static_cast<int>(first.x * per_metre_.x); column <= last.x * per_metre_.x; ++column) {
      if (sample(column, row) < lowest && contains(polygon.outer, position(column, row)))
        lowest = sample(column, row);
    }
  }
  return lowest;
}

void Raster::divide_by(double divisor) {
  for (float& value : values_) value = static_cast<float>(value / divisor);
  find_extremes();
}

void Raster::find_extremes() {
  const auto [lowest, highest] = std::ranges::minmax(values_);
  lowest_ = lowest;
  highest_ = highest;
}

}  // namespace cardo
