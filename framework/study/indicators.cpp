#include "study/indicators.hpp"

#include <algorithm>

namespace cardo::study {

std::optional<Indicators> indicators_of(const Measurements& measures) {
  const auto value = [&](std::string_view name) { return measures[name].value_or(undefined); };
  const double median = value("median_edge_length");
  const Indicators found{value("dead_end_share") / 0.07, value("four_way_share") / 0.14,
                         std::log(median) / 0.3,         std::log(value("mean_edge_length") / median) / 0.14,
                         value("circuity") / 0.045,      value("orientation_order") / 0.22};
  if (std::ranges::all_of(found, [](double x) { return std::isfinite(x); })) return found;
  return std::nullopt;
}

double distance_between(const Measurements& a, const Measurements& b) {
  const auto from = indicators_of(a);
  const auto to = indicators_of(b);
  if (!from || !to) return undefined;
  double sum = 0;
  for (std::size_t i = 0; i < from->size(); ++i) sum += square(from->at(i) - to->at(i));
  return std::sqrt(sum / static_cast<double>(from->size()));
}

}  // namespace cardo::study
