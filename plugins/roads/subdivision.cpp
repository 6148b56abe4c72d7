// Cardo's own rule, made to be fitted to real cities. Main roads part the map into tracts; arterials halve
// those until they are districts; and streets halve each district, in its own manner, until it is blocks.
#include <cardo/pruning.hpp>
#include <cardo/roads.hpp>

#include "roads/subdivision/districts.hpp"
#include "roads/subdivision/main_roads.hpp"

namespace {

using namespace cardo;

struct Subdivision final : RoadRule {
  using RoadRule::RoadRule;
  const subdivision::Settings settings = group<subdivision::Settings>();

  double expected_edges(const Site& site) const override {
    const subdivision::Demand demand(settings, site, random("demand"));
    const double blocks = demand.blocks_in(rectangle(map().box()).outer, 96);
    return (blocks * mix(4, 10, settings.curves)) + (map().longer_side() / 10);
  }

  void grow(const Site& site, RoadBuilder& roads) const override {
    if (map().shorter_side() < settings.block_size) return context().warn("the map is smaller than a block");
    if (site.density.field.highest() == 0) return;
    const subdivision::Demand demand(settings, site, random("demand"));
    subdivision::Works works(site, demand, roads);
    subdivision::lay_main_roads(settings, site, roads, works, random("main roads"));
    subdivision::divide_land(settings, site, demand, roads, works, context(), random("districts"));
    works.tidy(std::sqrt(settings.dead_ends), random("loose ends"));
    remove_fragments(roads);
  }
};

}  // namespace

CARDO_PLUGIN(
    Subdivision, "subdivision", 1,
    "Arterials bound districts, which split into blocks by through streets, crescents and cul-de-sacs.")
