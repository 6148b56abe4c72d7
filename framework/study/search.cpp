// In rounds. Each grows a cloud of points round the best so far, on seeds that they share, and moves to where
// the response surface is lowest. The cloud shrinks from round to round.
#include "study/search.hpp"

#include <algorithm>

namespace cardo::study {
namespace {

constexpr double widest = 0.32;  // of a parameter's range
constexpr double narrowest = 0.07;
constexpr int most_rounds = 14;

class Search {
 public:
  Search(const SearchSpace& space, int budget, const Evaluate& evaluate, Random draws)
      : space_(space), evaluate_(evaluate), draws_(draws), left_(budget), centre_(space.start()) {}

  Point run() && {
    const int axes = static_cast<int>(centre_.size());
    const int budget = left_;
    const int for_the_final = std::min(budget / 12, 64);
    const int rounds = std::clamp(budget / (axes + 4), 1, most_rounds);
    for (int round = 0; round < rounds; ++round) {
      const int runs = std::max(1, (left_ - for_the_final) / (rounds - round));
      const int spent = round == rounds / 4 || round == rounds / 2 ? try_options(runs) : 0;
      const double radius = widest * std::pow(narrowest / widest, round / std::max(1.0, rounds - 1.0));
      explore(runs - (spent / 2), radius);
    }
    return final_choice();
  }

 private:
  std::vector<Sample> grow(const std::vector<Point>& points, int seeds) {
    std::vector<Sample> found = evaluate_(points, next_seed_, seeds);
    next_seed_ += seeds;
    left_ -= static_cast<int>(points.size()) * seeds;
    samples_.insert(samples_.end(), found.begin(), found.end());
    return found;
  }

  /// Changes one flag or choice at a time, and keeps each that is clearly better. Gives the runs spent.
  int try_options(int runs) {
    std::vector<Point> points{centre_};
    for (std::size_t axis = 0; axis < centre_.size(); ++axis) {
      for (std::size_t option = 0; option < space_.axes()[axis].options.size(); ++option) {
        if (static_cast<double>(option) != centre_[axis])
          points.emplace_back(centre_)[axis] = static_cast<double>(option);
      }
    }
    const int count = static_cast<int>(points.size());
    if (count == 1 || count > runs) return 0;
    const int seeds = std::min(runs / count, 3);
    const std::vector<Sample> found = grow(points, seeds);
    const Sample best = std::ranges::min(found, {}, &Sample::loss);
    if (best.loss() < 0.8 * found.front().loss()) centre_ = best.point;
    return count * seeds;
  }

  void explore(int runs, double radius) {
    runs = std::min(runs, left_);
    if (runs < 1) return;
    const int seeds = std::clamp(runs / static_cast<int>(centre_.size() + 6), 1, 5);
    std::vector<Point> points{centre_};
    while (std::ssize(points) < runs / seeds) {
      Point& point = points.emplace_back(centre_);
      for (std::size_t axis = 0; axis < point.size(); ++axis) {
        if (!space_.axes()[axis].options.empty()) continue;
        point[axis] = std::clamp(point[axis] + (draws_.sign() * radius * draws_.uniform(0.4, 1)), 0.0, 1.0);
      }
    }
    // The model is trusted unless it has led somewhere far worse than a point that is known.
    const double here = grow(points, seeds).front().loss();
    if (const Sample best = std::ranges::min(samples_, {}, &Sample::loss); here > (2 * best.loss()) + 1)
      centre_ = best.point;
    centre_ = best_nearby(space_, samples_, centre_, radius);
  }

  /// The best sample was partly lucky, so it has to beat the model's answer on new seeds.
  Point final_choice() {
    const Sample best = std::ranges::min(samples_, {}, &Sample::loss);
    const int seeds = left_ / 2;
    if (seeds < 1) return best.point;
    const std::vector<Sample> found = grow({centre_, best.point}, seeds);
    return found.back().loss() < found.front().loss() ? best.point : centre_;
  }

  const SearchSpace& space_;
  const Evaluate& evaluate_;
  Random draws_;
  int left_;
  int next_seed_ = 0;
  Point centre_;
  std::vector<Sample> samples_;
};

}  // namespace

Point search(const SearchSpace& space, int budget, const Evaluate& evaluate, Random draws) {
  return Search(space, budget, evaluate, draws).run();
}

}  // namespace cardo::study
