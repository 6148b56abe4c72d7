// The directions that streets want to take.
#pragma once

#include <cardo/random.hpp>
#include <cardo/site.hpp>

#include "roads/tensor/settings.hpp"

namespace cardo::tensor {

/// The sum of the basis fields, sampled once. Immutable.
class Field {
 public:
  Field(const Settings& settings, const Site& site, Random draws);

  /// The major eigenvector, in either of its senses. The minor one is square to it.
  Vec2 major(Vec2 p) const;
  /// Of the eigenvectors, in both senses, the one that is nearest to `heading`.
  Vec2 along(Vec2 p, Vec2 heading) const;
  /// The way that a hyperstreamline goes in `step` metres, by the classic Runge-Kutta method. `heading` is
  /// its direction at `p`, which the field cannot give at a singularity.
  Vec2 advance(Vec2 p, Vec2 heading, double step) const;

 private:
  // The tensors are symmetric and traceless, so their first row is all that need be kept.
  Raster xx_;
  Raster xy_;
};

}  // namespace cardo::tensor
