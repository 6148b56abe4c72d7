// Where streets are wanted, and how close together.
#pragma once

#include <cardo/network.hpp>
#include <cardo/noise.hpp>
#include <cardo/site.hpp>

#include "roads/subdivision/settings.hpp"

namespace cardo::subdivision {

/// Between centre lines (m).
struct BlockShape {
  double length = 0;
  double width = 0;

  double area() const { return length * width; }
  double size() const { return std::sqrt(area()); }
};

class Demand {
 public:
  Demand(const Settings& settings, const Site& site, Random draws);
  /// For the land that `whole` left without streets. It wants the same blocks, and right down to the threshold.
  Demand(const Demand& whole, const Site& rest);

  /// The block that is wanted at `p`.
  BlockShape block(Vec2 p) const;
  /// The smallest of a few in an outline, or a dense corner of a large one would be left whole.
  BlockShape block_in(const Outline& outline) const;
  /// Whether a road of this class is wanted at `p`. The greater the road, the farther out it goes.
  bool wants(RoadClassId road_class, Vec2 p) const;
  /// About how many blocks the city has within an outline, from a lattice of samples.
  double blocks_in(const Outline& outline, int samples_across) const;
  /// Whether the city may reach into an outline.
  bool reaches(const Outline& outline) const;

  /// The map without its border, which is no road and sets no street's direction.
  Box inland() const { return site_.map.box().grown(-1); }

 private:
  template <class Visit>
  void for_each_sample(const Box& box, int across, Visit&& visit) const;

  const Settings& settings_;
  const Site& site_;
  Noise patches_;
  std::optional<Noise> fringe_;
  double scale_ = 1;
};

}  // namespace cardo::subdivision
