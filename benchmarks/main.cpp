// Machines are noisy, so the table at the end gives ratios within this one run.
#include <fmt/core.h>
#include <tbb/global_control.h>

#include <map>

#include "suite.hpp"

namespace cardo::bench {
namespace {

class RatioReporter final : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_Tabular) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      const auto rate = run.counters.find("items_per_second");
      if (rate == run.counters.end()) {
        failed_ = true;
      } else if (run.run_type == Run::RT_Iteration) {
        // Of repetitions, the fastest is the least disturbed.
        const double cost = 1e6 / rate->second.value;
        double& least =
            costs_[run.run_name.function_name].try_emplace(std::stol(run.run_name.args), cost).first->second;
        least = std::min(least, cost);
      }
    }
  }

  bool failed() const { return failed_; }

  void print_ratios() const {
    const auto tree = costs_.find("intersections/boost_rtree");
    const double r = tree != costs_.end() && tree->second.contains(1'000'000) ? tree->second.at(1'000'000) : 0;
    fmt::print("\n| Work | Items | µs an item | In R | Against a tenth the size |\n|---|--:|--:|--:|--:|\n");
    for (const auto& [name, sizes] : costs_) {
      for (const auto& [size, cost] : sizes) {
        fmt::print("| {} | {} | {:.3f} | {} | {} |\n", name, size, cost,
                   r > 0 ? fmt::format("{:.2f}", cost / r) : "",
                   sizes.contains(size / 10) ? fmt::format("{:.2f}", cost / sizes.at(size / 10)) : "");
      }
    }
    fmt::print("\nR is the time of Boost's R-tree for one query and one insert, on a million segments.\n");
  }

 private:
  std::map<std::string, std::map<std::int64_t, double>> costs_;  // µs an item
  bool failed_ = false;
};

}  // namespace
}  // namespace cardo::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  cardo::bench::register_intersections();
  cardo::bench::register_growth();
  cardo::bench::RatioReporter reporter;
  const std::size_t count = benchmark::RunSpecifiedBenchmarks(&reporter);
  reporter.print_ratios();
  return count == 0 || reporter.failed() ? 1 : 0;
}
