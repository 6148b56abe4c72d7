// The global goal of the streets: which way they should run at each place.
#pragma once

#include <cardo/random.hpp>
#include <cardo/site.hpp>

#include "roads/lsystem/settings.hpp"

namespace cardo::lsystem {

class Patterns {
 public:
  struct Goal {
    Pattern pattern = Pattern::grid;
    Vec2 axis;   ///< Along the long sides of the blocks, either way; the short sides are square to it.
    Vec2 hub{};  ///< Of a radial pattern.
  };

  Patterns(const Settings& settings, const Site& site, Random draws)
      : settings_(&settings), site_(&site), draws_(draws), east_(from_bearing(settings.bearing + 90)) {}

  /// An organic pattern has no axis of its own, and gives the grid's.
  Goal at(Vec2 p) const;

 private:
  Goal district_at(Vec2 p) const;
  Goal drawn_district_at(Vec2 p) const;

  const Settings* settings_;
  const Site* site_;
  Random draws_;
  Vec2 east_;
};

}  // namespace cardo::lsystem
