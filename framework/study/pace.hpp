// Keeps a search within its time, however slow the rule or the machine.
#pragma once

#include <algorithm>

namespace cardo::study {

class Pace {
 public:
  explicit Pace(double seconds) : seconds_left_(seconds) {}

  /// Later runs are expected to cost what these did.
  void record(double runs, double seconds) {
    seconds_left_ -= seconds;
    runs_per_second_ = runs / seconds;
  }

  /// How many of `runs` there is time for.
  int afford(int runs) {
    const double most = std::max(0.0, seconds_left_) * runs_per_second_;
    if (runs_per_second_ == 0 || runs <= most) return runs;
    has_cut_ = true;
    return static_cast<int>(most);
  }

  bool has_cut() const { return has_cut_; }

 private:
  double seconds_left_;
  double runs_per_second_ = 0;
  bool has_cut_ = false;
};

}  // namespace cardo::study
