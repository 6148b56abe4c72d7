// What a highway pays, in metres of straight road on level ground.
#pragma once

#include <cardo/network.hpp>
#include <cardo/noise.hpp>
#include <cardo/param.hpp>
#include <cardo/site.hpp>

namespace cardo::least_cost {

struct Prices : Parameters {
  using Parameters::Parameters;
  double grade = param("grade_cost", 1.5, between(0, 100).typical(0.5, 4),
                       "Extra cost of a metre at the highway's grade limit; it rises with the grade squared.");
  double curvature = param("curvature_cost", 150.0, between(0, 10'000).typical(60, 400),
                           "Cost of a turn of one radian; it rises with the turn squared (m).");
  double bridge = param("bridge_cost", 6.0, between(1, 1000).typical(3, 12), "Cost of a metre of bridge.");
  double land = param("land_cost", 0.4, between(0, 10).typical(0, 1),
                      "Extra cost of a metre on the dearest land, which noise places.");
  double shared = param("shared_cost", 0.6, between(0, 1).typical(0.3, 0.8),
                        "Cost of a metre of highway that is already there. Lower shares more.");
  double longest_bridge =
      param("longest_bridge", 1000.0, between(0, 10'000).typical(400, 1500), "From end to end (m).");
};

/// The cost of building along a segment, which is infinite where that cannot be done.
class Costs {
 public:
  static constexpr double bank_gap = 16;       ///< m
  static constexpr double longest_piece = 38;  ///< Of road at one grade (m).

  Costs(const Prices& prices, const Site& site, Region obstacles, Random draws)
      : prices_(prices), site_(&site), obstacles_(std::move(obstacles)), dearness_(draws, 900) {}

  const Prices& prices() const { return prices_; }
  const Site& site() const { return *site_; }

  /// Bounded, so that a search costs no more on a vast map.
  static int pieces(const Segment& s) { return std::min(1 + static_cast<int>(length(s) / longest_piece), 24); }

  /// For the slope alone. The search keeps a margin under the limit, which leaves room to round its corners.
  double climb(const Segment& s, int pieces, double margin = 0.15) const {
    const Raster& height = site_->ground.height;
    const double run = length(s) / pieces;
    double cost = 0;
    double before = height.at(s.a);
    for (int i = 1; i <= pieces; ++i) {
      const double after = height.at(s.at(1.0 * i / pieces));
      const double steepness = std::abs(after - before) / (run * max_grade_);
      if (steepness > 1 - margin) return infinity;
      cost += run * prices_.grade * square(steepness);
      before = after;
    }
    return cost;
  }

  double bridge(const Segment& s) const {
    const bool spans = length(s) <= prices_.longest_bridge && site_->ground.water.touches(s) &&
                       !obstacles_.near_border(s, 2 * bank_gap);
    return spans ? (prices_.bridge * length(s)) + climb(s, 1) : infinity;
  }
  double turn(double angle) const { return prices_.curvature * square(angle); }
  /// Of a level metre.
  double land(Vec2 p) const { return 1 + (prices_.land * smoothstep(-0.2, 0.6, dearness_(p))); }

  bool is_clear(const Segment& s) const {
    return !site_->boundary.near_border(s, 1) && !obstacles_.near_border(s, 1);
  }
  bool is_dry(const Segment& s) const { return !site_->ground.water.touches(s, bank_gap); }

 private:
  Prices prices_;
  const Site* site_;
  Region obstacles_;
  double max_grade_ = standard_road_classes()[road_class::highway].max_grade;
  Noise dearness_;
};

}  // namespace cardo::least_cost
