#include <cardo/fairing.hpp>
#include <cardo/street_graph.hpp>

#include <gmock/gmock.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

using testing::HasSubstr;

/// Two centres 2 km apart, with no ways out and no dear land.
const std::string two_towns = R"(
map: {width: 3000, height: 2000}
terrain: flat
density: {use: centres, radius: 400, centres: [{at: [-1000, 0]}, {at: [1000, 0], strength: 0.8}]}
roads: {use: least_cost, exits: 0, land_cost: 0}
)";

double steepest(const Network& roads) {
  double most = 0;
  for (const EdgeId id : roads.edges.ids()) {
    const double rise = roads.nodes[roads.edges[id].u].z - roads.nodes[roads.edges[id].v].z;
    most = std::max(most, std::abs(rise) / length(roads.segment(id)));
  }
  return most;
}

double sharpest_bend(const Network& roads) {
  const StreetGraph graph = dissolve(roads);
  double most = 0;
  for (const Street& street : graph.streets) {
    const std::span<const HalfEdge> steps = graph.steps_of(street);
    for (std::size_t i = 1; i < steps.size(); ++i) {
      const Segment before = steps[i - 1].segment(roads);
      most = std::max(most, std::abs(angle_between(before.b - before.a, steps[i].segment(roads).b - before.b)));
    }
  }
  return to_degrees(most);
}

TEST(LeastCost, RunsStraightOverLevelGround) {
  const Result result = grow_roads(two_towns);
  EXPECT_NEAR(figure(result, "total_length"), 2000, 45);
  EXPECT_NEAR(figure(result, "circuity"), 1, 0.002);
  EXPECT_EQ(warnings(result), "");
}

TEST(LeastCost, WindsToKeepWithinTheGradeLimit) {
  for (const int seed : {1, 2, 3}) {
    const Result result =
        grow_roads(two_towns, {"terrain={use: hills, height: 300}", "seed=" + std::to_string(seed)});
    EXPECT_EQ(failures(result) + warnings(result), "") << seed;
    EXPECT_LE(steepest(result.city.roads), 0.08) << seed;
    EXPECT_GT(steepest(result.city.roads), 0.05) << seed;
    EXPECT_GT(figure(result, "total_length"), 2200) << seed;
  }
}

TEST(LeastCost, BendsGentlyAmongLowHillsAndOverARiver) {
  const Result result =
      grow_roads(two_towns, {"terrain=[{use: hills, height: 40}, {use: river, bearing: 20}]"});
  EXPECT_EQ(figure(result, "bridges"), 1);
  EXPECT_LT(sharpest_bend(result.city.roads), 15);
}

TEST(LeastCost, CrossesMoreSquarelyWhenBridgesAreDear) {
  const auto span = [](const std::string& cost) {
    const Network roads =
        grow_roads(two_towns, {"terrain={use: river, width: 200, bearing: 55, meander: 0, offset: 0}",
                               "roads.bridge_cost=" + cost})
            .city.roads;
    double total = 0;
    for (const EdgeId id : roads.edges.ids()) total += roads.edges[id].bridge ? length(roads.segment(id)) : 0;
    return total;
  };
  EXPECT_GT(span("1"), 350);  // 200 m of water at 35 degrees
  EXPECT_THAT(span("50"), testing::AllOf(testing::Gt(200), testing::Lt(270)));
}

TEST(LeastCost, ClosesALoopOnlyIfTheWayRoundIsDearer) {
  const auto loops = [](const std::string& cost) {
    const Network roads =
        grow_roads(two_towns, {"density.centres=[{at: [-800, -600]}, {at: [800, -600]}, {at: [0, 750]}]",
                               "roads.shared_cost=" + cost})
            .city.roads;
    return roads.edges.size() + 1 - roads.nodes.size();
  };
  EXPECT_EQ(loops("0.1"), 0);
  EXPECT_EQ(loops("1"), 1);
}

TEST(LeastCost, LeadsFromALoneCentreToTheEdgesAndSharesTheWay) {
  const auto grown = [](const std::string& cost) {
    return grow_roads(two_towns,
                      {"density.centres=[{at: [0, 0]}]", "roads.exits=8", "roads.shared_cost=" + cost});
  };
  const Result sharing = grown("0.2");
  const Box inner = sharing.city.map.box().grown(-0.1);
  EXPECT_EQ(std::ranges::count_if(sharing.city.roads.nodes,
                                  [&](const Node& node) { return !inner.contains(node.position); }),
            8);
  EXPECT_EQ(figure(sharing, "components"), 1);
  const auto forks_in_the_country = [](const Network& roads) {
    return std::ranges::count_if(dissolve(roads).junctions, [&](const Junction& junction) {
      return junction.degree > 2 && length(roads.nodes[junction.node].position) > 400;
    });
  };
  EXPECT_GE(forks_in_the_country(sharing.city.roads), 3);
  EXPECT_LE(forks_in_the_country(grown("1").city.roads), 1);
}

TEST(LeastCost, CutsThroughAnEarlierRulesStreetsAndKeepsOffItsBridges) {
  const Result result = grow_roads(harbour, {"roads=[grid, least_cost]", "terrain=[hills, coast, river]"});
  EXPECT_EQ(failures(result) + warnings(result), "");
  EXPECT_GT(result.proposals.back().total(), 200);
  EXPECT_EQ(result.proposals.back()[Reason::midway], 0);
}

TEST(LeastCost, NamesACentreThatItCannotReach) {
  const Result result =
      grow_roads(two_towns, {"terrain={use: river, width: 200, bearing: 0}", "roads.longest_bridge=100"});
  EXPECT_THAT(warnings(result), HasSubstr("to the one at (1000, 0)"));
}

TEST(LeastCost, CoarsensItsLatticeOnAVastMap) {
  const Result result =
      grow_roads("{map: {width: 900000, height: 900000}, terrain: flat, roads: {use: least_cost, exits: 1}}");
  EXPECT_GT(figure(result, "total_length"), 350'000);
  EXPECT_EQ(failures(result), "");
}

TEST(Fairing, RoundsACornerButKeepsOutOfForbiddenGround) {
  const Polyline corner = resampled(Polyline{{-100, 0}, {0, 0}, {0, 100}}, 10);
  Polyline free = corner;
  fair(free, 100, [](const Segment& /*side*/) { return true; });
  EXPECT_GT(length(free[10]), 8);
  EXPECT_EQ(free.front(), corner.front());
  EXPECT_EQ(free.back(), corner.back());

  const Vec2 post{-8, 8};
  Polyline held = corner;
  fair(held, 100, [&](const Segment& side) { return distance(side, post) > 7; });
  EXPECT_NE(held, corner);
  for (std::size_t i = 1; i < held.size(); ++i) EXPECT_GT(distance(Segment{held[i - 1], held[i]}, post), 7);
}

}  // namespace
}  // namespace cardo::test
