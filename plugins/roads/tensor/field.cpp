#include "roads/tensor/field.hpp"

#include <Eigen/Eigenvalues>

namespace cardo::tensor {
namespace {

using Tensor = Eigen::Matrix2d;

constexpr double peak_strength = 20;  // of a basis field at its source, beside the grids' 1
constexpr double farthest = 1.7;      // reaches, past which a basis field is negligible

/// Has the eigenvalues |v|^2 along `v` and -|v|^2 across it.
Tensor aligned_with(Vec2 v) {
  const Eigen::Vector2d column(v.x, v.y);
  return (2 * column * column.transpose()) - (column.squaredNorm() * Tensor::Identity());
}

/// A Gaussian that has fallen to 1 at `reach`.
double strength(double distance, double reach) {
  return distance < farthest * reach ? std::pow(peak_strength, 1 - square(distance / reach)) : 0;
}

Tensor grid(double bearing) { return aligned_with(from_bearing(bearing + 90)); }
Tensor rings(Vec2 offset) { return aligned_with(left_of(unit(offset))); }

struct BasisFields {
  const Settings& settings;
  const Site& site;
  Random draws;

  /// The weighted mean of the grids of the nearest districts, which lie on a jittered lattice.
  Tensor districts(Vec2 p) const {
    const Vec2 here = (p - site.map.box().min) / settings.district_size + Vec2{1, 1};
    Tensor sum = Tensor::Zero();
    double weights = 0;
    for (int i = 0; i < 9; ++i) {
      const int column = static_cast<int>(here.x) + (i % 3) - 1;
      const int row = static_cast<int>(here.y) + (i / 3) - 1;
      Random district = draws.fork(column).fork(row);
      const Vec2 middle = district.point_in(Box::around(Vec2{column + 0.5, row + 0.5}, 0.25));
      const double weight = std::exp(-6 * squared_length(here - middle));
      sum += weight * grid(settings.bearing + district.uniform(-settings.variety, settings.variety));
      weights += weight;
    }
    return sum / weights;
  }

  /// The mean direction of the shores nearby, at the strength of the nearest.
  Tensor shoreline(Vec2 p) const {
    Tensor sum = Tensor::Zero();
    double weights = 0;
    double strongest = 0;
    site.ground.water.for_each_border(Box::around(p, farthest * settings.shore), [&](const Segment& side) {
      const double near = strength(distance(side, p), settings.shore);
      const double weight = square(near) * std::min(length(side), settings.shore);
      sum += weight * aligned_with(unit(side.b - side.a));
      weights += weight;
      strongest = std::max(strongest, near);
    });
    return weights > 0 ? Tensor(sum * strongest / weights) : sum;
  }

  Tensor contours(Vec2 p) const {
    constexpr double unit_slope = 0.1;
    const Vec2 uphill = site.ground.height.gradient(p, 2 * settings.block_size);
    return settings.terrain * aligned_with(left_of(uphill) / unit_slope);
  }

  Tensor at(Vec2 p) const {
    Tensor sum = districts(p) + shoreline(p) + contours(p);
    for (const Vec2 centre : site.density.centres)
      sum += strength(distance(p, centre), settings.radial) * rings(p - centre);
    for (const Element& element : settings.elements) {
      sum += strength(distance(p, element.at), element.reach) *
             (element.pattern == Pattern::grid ? grid(element.bearing) : rings(p - element.at));
    }
    return sum;
  }
};

}  // namespace

Field::Field(const Settings& settings, const Site& site, Random draws) {
  constexpr double most_across = 400;  // samples, on a square map
  const Map& map = site.map;
  const double spacing = std::max(
      {settings.block_size / 2, std::sqrt(map.area()) / most_across, map.longer_side() / square(most_across)});
  const BasisFields basis{settings, site, draws};
  xx_ = Raster(map.box(), spacing, [&](Vec2 p) { return basis.at(p)(0, 0); });
  xy_ = Raster(map.box(), spacing, [&](Vec2 p) { return basis.at(p)(0, 1); });
}

Vec2 Field::major(Vec2 p) const {
  const double xx = xx_.at(p);
  const double xy = xy_.at(p);
  Eigen::SelfAdjointEigenSolver<Tensor> solver;
  solver.computeDirect(Tensor{{xx, xy}, {xy, -xx}});
  return {solver.eigenvectors()(0, 1), solver.eigenvectors()(1, 1)};  // eigenvalues come in rising order
}

Vec2 Field::along(Vec2 p, Vec2 heading) const {
  Vec2 axis = major(p);
  if (std::abs(cross(axis, heading)) > std::abs(dot(axis, heading))) axis = left_of(axis);
  return dot(axis, heading) < 0 ? -axis : axis;
}

Vec2 Field::advance(Vec2 p, Vec2 heading, double step) const {
  const Vec2 k1 = heading;
  const Vec2 k2 = along(p + k1 * (step / 2), k1);
  const Vec2 k3 = along(p + k2 * (step / 2), k2);
  const Vec2 k4 = along(p + k3 * step, k3);
  return (k1 + 2 * (k2 + k3) + k4) * (step / 6);
}

}  // namespace cardo::tensor
