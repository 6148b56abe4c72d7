// The rows of one variant, added up as they pass, so that memory does not grow with the seeds.
#pragma once

#include "study/references.hpp"

namespace cardo::study {

/// By Welford's method.
class Mean {
 public:
  /// Ignores `undefined`.
  void add(double value);

  double value() const { return count_ > 0 ? mean_ : undefined; }
  /// Half the width of the mean's 95% interval, by Student's t. Undefined for under two values.
  double margin() const;

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

struct Summary {
  struct Verdicts {
    std::size_t passed = 0;
    std::size_t failed = 0;
  };

  std::size_t cities = 0;
  std::vector<Mean> measures;   ///< In the order of the study's `MeasureNames`; it may end early.
  std::vector<Mean> distances;  ///< To each reference.
  Mean microseconds_per_edge;
  std::map<std::string, Verdicts> checks;
  /// Of a variant that the report pictures: its first city, and its distributions summed over the seeds.
  std::optional<Sketch> sketch;
  std::uint64_t sketch_seed = 0;
  std::vector<Series> series;
};

/// Every measure that any row has, in the order in which they were met, with its unit and no value.
using MeasureNames = std::vector<Figure>;

/// `row` has a city, and `summary` a distance for each reference.
void add_row(Summary& summary, const Row& row, MeasureNames& names, const std::vector<Reference>& references);
void add_series(Summary& summary, const Row& row);

}  // namespace cardo::study
