// Where streets are wanted, and how close together.
#pragma once

#include <cardo/network.hpp>
#include <cardo/noise.hpp>
#include <cardo/site.hpp>

#include "roads/subdivision/settings.hpp"

namespace cardo::subdivision {

class Demand {
 public:
  Demand(const Settings& settings, const Site& site, Random draws);

  /// Side of a square with the area of a block at `p` (m).
  double block_size(Vec2 p) const;
  /// Whether a road of this class is wanted at `p`. The greater the road, the farther out it goes.
  bool wants(RoadClassId road_class, Vec2 p) const;
  /// About how many blocks the city has within an outline, from a lattice of samples.
  double blocks_in(const Outline& outline, int samples_across) const;
  /// Whether the city may reach into an outline.
  bool reaches(const Outline& outline) const;

 private:
  template <class Visit>
  void for_each_sample(const Box& box, int across, Visit&& visit) const;

  const Settings& settings_;
  const Site& site_;
  Noise patches_;
  Noise fringe_;
  double scale_ = 1;
};

}  // namespace cardo::subdivision
