// How far one street network is from another. docs/studies.md gives the definition.
#pragma once

#include <cardo/report.hpp>

#include <array>

namespace cardo::study {

/// The measures that the indicators are made of.
inline constexpr std::array indicator_measures{"dead_end_share",   "four_way_share", "median_edge_length",
                                               "mean_edge_length", "circuity",       "orientation_order"};

/// Six indicators, each in units of about its spread among real cities.
using Indicators = std::array<double, 6>;

/// None if the measure `streets` was not taken, or there are no streets.
std::optional<Indicators> indicators_of(const Measurements& measures);

/// The root mean square of the differences, or `undefined`.
double distance_between(const Measurements& a, const Measurements& b);

}  // namespace cardo::study
