// Chen, Esch, Wonka, Müller and Zhang 2008, "Interactive procedural street modeling". Streets follow the two
// eigenvectors of a tensor field, which are everywhere square to each other.
#include <cardo/bridging.hpp>
#include <cardo/pruning.hpp>
#include <cardo/roads.hpp>

#include "roads/tensor/tracer.hpp"

namespace {

using namespace cardo;

/// Of the road from a dead end back to the first junction, measured no farther than `enough`.
double stub_length(const RoadBuilder& roads, NodeId tip, double enough) {
  double total = 0;
  EdgeId edge = roads.edges_at(tip).front();
  while (true) {
    total += length(roads.segment(edge));
    tip = roads.edge(edge).other_end(tip);
    if (total >= enough || roads.degree(tip) != 2) return total;
    const std::vector<EdgeId> pair = roads.edges_at(tip);
    edge = pair[0] == edge ? pair[1] : pair[0];
  }
}

struct TensorRule final : RoadRule {
  using RoadRule::RoadRule;
  const tensor::Settings settings = group<tensor::Settings>();

  double expected_edges(const Site& site) const override {
    constexpr double edges_per_block = 4.5;  // two streets, and the bends in them
    const double usual_block = settings.block_size * mix(1, settings.spread, 0.4);
    return edges_per_block * site.area_above(settings.threshold) / square(usual_block);
  }

  /// A line stops wherever it must, which is seldom at a junction. Its end is cut back to the last one if
  /// that is near, or else led on to the next road.
  void finish_ends(RoadBuilder& roads) const {
    const double shortest = 0.6 * settings.block_size;
    for (const NodeId tip : roads.node_ids()) {
      if (roads.degree(tip) != 1) continue;
      const EdgeId last = roads.edges_at(tip).front();
      if (roads.is_inherited(last) || roads.edge(last).bridge) continue;
      const Policy policy{.road_class = roads.edge(last).road_class,
                          .snap = 0.15 * settings.block_size,
                          .least_angle = from_degrees(45),
                          .bank_gap = 10};
      if (stub_length(roads, tip, shortest) < shortest) {
        remove_dead_end(roads, tip);
      } else {
        join_up(roads, tip, settings.block_size, policy);
      }
    }
  }

  void grow(const Site& site, RoadBuilder& roads) const override {
    if (map().shorter_side() < settings.block_size) context().warn("the map is smaller than a block");
    if (site.density.field.highest() == 0) return;
    const tensor::Field field(settings, site, random("districts"));
    tensor::trace_roads(settings, site, field, roads);
    finish_ends(roads);
    remove_fragments(roads);
  }
};

}  // namespace

CARDO_PLUGIN(TensorRule, "tensor", 1,
             "Streets along a tensor field of grids, rings, shores and contours (Chen et al. 2008).")
