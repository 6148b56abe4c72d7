#include <cardo/validators.hpp>

#include <fmt/core.h>

namespace {

using namespace cardo;

struct Grade final : Validator {
  using Validator::Validator;

  Findings check(const City& city) const override {
    constexpr double rounding = 0.001;  // m of height
    const Network& roads = city.roads;
    Findings findings;
    double steepest = 0;
    for (const EdgeId id : roads.edges.ids()) {
      if (roads.edges[id].imported) continue;
      const double rise = std::abs(double{roads.nodes[roads.edges[id].v].z} - roads.nodes[roads.edges[id].u].z);
      const double run = length(roads.segment(id));
      const RoadClass& kind = roads.class_of(id);
      steepest = std::fmax(steepest, rise / run);
      if (rise <= (kind.max_grade * run) + rounding) continue;
      findings.fail(roads.segment(id).at(0.5),
                    fmt::format("edge {} has a grade of {:.1f}%, over the {:.1f}% of its class {}",
                                index_of(id), 100 * rise / run, 100 * kind.max_grade, kind.name));
    }
    findings.numbers.add("steepest", steepest);
    findings.summary = fmt::format(
        "no grown road is too steep for its class; the steepest has a grade of {:.1f}%", 100 * steepest);
    return findings;
  }
};

}  // namespace

CARDO_PLUGIN(Grade, "grade", 1, "No grown road is steeper than its class allows.")
