#include "results.hpp"

#include <cardo/report.hpp>

#include <boost/math/statistics/linear_regression.hpp>

namespace cardo::bench {

void Sample::add(const std::string& key, double value) { numbers_[key] = std::fmin((*this)[key], value); }

double Sample::operator[](const std::string& key) const {
  return numbers_.contains(key) ? numbers_.at(key) : undefined;
}

double Curve::exponent() const {
  if (size() < 2) return undefined;
  std::vector<double> items;
  std::vector<double> seconds;
  for (const auto& [asked, sample] : *this) {
    items.push_back(std::log(sample["items"]));
    seconds.push_back(std::log(sample["seconds"]));
  }
  if (items.front() == items.back()) return undefined;
  return boost::math::statistics::simple_ordinary_least_squares(items, seconds).second;
}

std::map<std::string, Curve> Results::group(const std::string& name) const {
  std::map<std::string, Curve> subjects;
  for (const auto& [full_name, curve] : *this) {
    if (full_name.starts_with(name + '/')) subjects[full_name.substr(name.size() + 1)] = curve;
  }
  return subjects;
}

double Results::unit() const { return curve("even/boost_rtree").at_size(1'000'000).seconds_per_item(); }

}  // namespace cardo::bench
