// The six indicators by which street networks are compared, and the distance between two networks.
#pragma once

#include "support/cities.hpp"

namespace cardo::test {

enum Indicator : std::uint8_t { dead_ends, four_ways, median_length, mean_over_median, circuity, order };
using Indicators = std::array<double, 6>;

inline Indicators indicators_of(const Result& city) {
  const double median = figure(city, "median_edge_length");
  return {figure(city, "dead_end_share"),
          figure(city, "four_way_share"),
          median,
          figure(city, "mean_edge_length") / median,
          figure(city, "circuity"),
          figure(city, "orientation_order")};
}

/// Each difference counts in units of about its spread among real cities, and lengths by their logarithms.
inline double distance_between(Indicators a, Indicators b) {
  constexpr Indicators spreads{0.07, 0.14, 0.3, 0.14, 0.045, 0.22};
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const bool is_length = i == median_length || i == mean_over_median;
    sum += square((is_length ? std::log(a.at(i) / b.at(i)) : a.at(i) - b.at(i)) / spreads.at(i));
  }
  return std::sqrt(sum / 6);
}

}  // namespace cardo::test
