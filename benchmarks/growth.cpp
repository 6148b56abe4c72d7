// Stages as the pipeline times them, on one centre on flat ground. The map is sized to give about the number
// of items asked for, and the cost is per item actually made.
#include <fmt/core.h>

#include "host/pipeline.hpp"
#include "suite.hpp"

namespace cardo::bench {
namespace {

/// `sets` switch on the stages that are wanted.
Result grow(double side, const std::vector<std::string>& sets) {
  std::vector<Override> overrides;
  for (const Stage& stage : stages) overrides.push_back({fmt::format("{}=[]", stage.key)});
  overrides.push_back({fmt::format("map={{width: {0}, height: {0}}}", side)});
  overrides.push_back({fmt::format("density={{use: centres, radius: {}}}", side / 3)});
  for (const std::string& set : sets) overrides.push_back({set});
  Problems problems;
  Observer nobody;
  return run_pipeline(check_config({}, "benchmark", overrides, problems), nobody);
}

struct Workload {
  std::vector<std::string> sets;
  std::vector<Kind> timed;
  bool counts_lots = false;

  double items(const Result& result) const {
    return static_cast<double>(counts_lots ? result.city.lots.size() : result.city.roads.edges.size());
  }

  void operator()(benchmark::State& state) const {
    constexpr double trial_side = 5000;
    const double side =
        trial_side * std::sqrt(static_cast<double>(state.range(0)) / items(grow(trial_side, sets)));
    double made = 0;
    for ([[maybe_unused]] auto turn : state) {
      const Result result = grow(side, sets);
      double seconds = 0;
      for (const Kind kind : timed) seconds += result.log.seconds.at(index_of(kind));
      state.SetIterationTime(seconds);
      made = items(result);
    }
    if (made < 0.4 * static_cast<double>(state.range(0))) {
      state.SkipWithError("a larger map did not give it more items");
      return;
    }
    state.counters["made"] = made;
    state.SetItemsProcessed(state.iterations() * std::llround(made));
  }
};

}  // namespace

void register_growth() {
  for (const std::string& rule : Catalogue().names(Kind::roads)) {
    if (rule == "import" || rule == "least_cost") continue;  // which fill no map
    add("growth/" + rule, 1'000'000, Workload{{"roads=" + rule}, {Kind::roads}})->UseManualTime();
  }
  for (const auto& [lots, buildings] : {std::pair("frontage", "storeys"), {"parcels", "massing"}}) {
    const Workload workload{{"roads=lsystem", "zoning=density_bands", fmt::format("lots={}", lots),
                             fmt::format("buildings={}", buildings)},
                            {Kind::lots, Kind::buildings},
                            true};
    add(fmt::format("lots/{}+{}", lots, buildings), 100'000, workload)->UseManualTime();
  }
}

}  // namespace cardo::bench
