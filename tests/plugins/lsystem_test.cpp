#include <boost/pending/disjoint_sets.hpp>
#include <gtest/gtest.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

class LSystem : public testing::TestWithParam<int> {
 protected:
  static Result harbour_with(std::vector<std::string> sets) {
    sets.push_back("seed=" + std::to_string(GetParam()));
    return grow_roads(harbour, sets);
  }
};

/// The share of the streets' length that runs within 15 degrees of `axis(place)`, or of square to it.
template <class Axis>
std::pair<double, double> shares_along_and_across(const Network& roads, Axis&& axis) {
  double along = 0;
  double across = 0;
  double total = 0;
  for (const EdgeId id : roads.edges.ids()) {
    const Segment s = roads.segment(id);
    const Vec2 wanted = unit(axis(s.at(0.5)));
    if (roads.edges[id].road_class == road_class::highway || wanted == Vec2{}) continue;
    const double cosine = std::abs(dot(unit(s.b - s.a), wanted));
    along += cosine > std::cos(from_degrees(15)) ? length(s) : 0;
    across += cosine < std::sin(from_degrees(15)) ? length(s) : 0;
    total += length(s);
  }
  return {along / total, across / total};
}

TEST_P(LSystem, RegularityRunsFromManhattanToATangle) {
  const Result grid = harbour_with({"roads.regularity=1"});
  const Result tangle = harbour_with({"roads.regularity=0"});
  EXPECT_GT(figure(grid, "orientation_order"), 0.8);
  EXPECT_LT(figure(tangle, "orientation_order"), 0.2);
  EXPECT_LT(figure(tangle, "gamma"), figure(grid, "gamma") - 0.05);
  EXPECT_GT(figure(tangle, "dead_ends"), figure(grid, "dead_ends"));
  EXPECT_GT(figure(tangle, "dead_end_share"), figure(grid, "dead_end_share"));
  EXPECT_GT(figure(tangle, "three_way_share"), figure(tangle, "four_way_share"));
}

TEST_P(LSystem, HighwaysComeFirstLinkTheCentresAndAloneBridgeTheRiver) {
  const City city = harbour_with({"density.count=4", "terrain.width=260"}).city;
  boost::disjoint_sets_with_storage<> linked(city.roads.nodes.size());
  std::uint32_t last_highway = 0;
  std::uint32_t first_street = std::numeric_limits<std::uint32_t>::max();
  std::vector<NodeId> on_highways;
  for (const Edge& edge : city.roads.edges) {
    if (edge.road_class != road_class::highway) {
      EXPECT_FALSE(edge.bridge);
      first_street = std::min(first_street, edge.birth);
      continue;
    }
    last_highway = std::max(last_highway, edge.birth);
    linked.union_set(index_of(edge.u), index_of(edge.v));
    on_highways.insert(on_highways.end(), {edge.u, edge.v});
  }
  EXPECT_LT(last_highway, first_street);
  EXPECT_GE(std::ranges::count(city.roads.edges, true, &Edge::bridge), 2);
  const auto network_at = [&](Vec2 centre) {
    const auto gap = [&](NodeId node) { return distance(city.roads.nodes[node].position, centre); };
    const NodeId nearest = std::ranges::min(on_highways, {}, gap);
    EXPECT_LT(gap(nearest), 60);
    return linked.find_set(index_of(nearest));
  };
  for (const Vec2 centre : city.density.centres)
    EXPECT_EQ(network_at(centre), network_at(city.density.centres.front()));
}

TEST_P(LSystem, DoesNotLinkCentresThatAnEarlierRuleHasLinked) {
  const Network roads =
      harbour_with({"terrain=hills",
                    "density={use: centres, radius: 300, centres: [{at: [-1200, 0]}, {at: [1200, 0]}]}",
                    "roads=[{use: least_cost, exits: 0}, lsystem]"})
          .city.roads;
  int links = 0;
  for (const EdgeId id : roads.edges.ids())
    links += meeting(roads.segment(id), {{0.0005, -700}, {0.0005, 700}}) ? 1 : 0;
  EXPECT_EQ(links, 1);
}

TEST_P(LSystem, RadialStreetsAreRingsAndSpokes) {
  const City city = harbour_with({"roads.pattern=radial", "density.count=1"}).city;
  const auto [spokes, rings] =
      shares_along_and_across(city.roads, [&](Vec2 p) { return p - city.density.centres.front(); });
  EXPECT_GT(spokes, 0.3);
  EXPECT_GT(rings, 0.3);
  EXPECT_GT(spokes + rings, 0.85);
}

TEST_P(LSystem, OrganicStreetsHaveNoAxisEvenWhenRegular) {
  EXPECT_LT(figure(harbour_with({"roads.pattern=organic", "roads.regularity=1"}), "orientation_order"), 0.1);
}

TEST_P(LSystem, ContourStreetsRunAlongTheSlopesWithFewerLinksAcross) {
  const City city = harbour_with({"roads.pattern=contour", "terrain=hills"}).city;
  const auto [up, level] = shares_along_and_across(city.roads, [&](Vec2 p) {
    const Vec2 uphill = city.ground.height.gradient(p, 80);
    return length(uphill) > 0.03 ? uphill : Vec2{};
  });
  EXPECT_GT(level, 0.45);  // a sixth, for streets that ignore the ground
  EXPECT_GT(level, 1.3 * up);
  EXPECT_GT(up, 0.2);
}

TEST_P(LSystem, DistrictsMixPatterns) {
  const Network roads = harbour_with({"terrain=flat", "density=uniform", "roads.regularity=1",
                                      "roads.districts=[{at: [-900, 0], radius: 800, pattern: radial}, {at: "
                                      "[900, 0], radius: 800, bearing: 30}]"})
                            .city.roads;
  const auto aligned = [&](Vec2 middle, auto&& axis) {
    const auto [along, across] =
        shares_along_and_across(roads, [&](Vec2 p) { return distance(p, middle) < 600 ? axis(p) : Vec2{}; });
    return along + across;
  };
  EXPECT_GT(aligned({-900, 0}, [](Vec2 p) { return p - Vec2{-900, 0}; }), 0.8);
  EXPECT_GT(aligned({900, 0}, [](Vec2 /*p*/) { return from_bearing(30); }), 0.9);
  EXPECT_GT(aligned({0, 1400}, [](Vec2 /*p*/) { return from_bearing(0); }), 0.9);
}

INSTANTIATE_TEST_SUITE_P(Seeds, LSystem, testing::Range(1, 6));

TEST(Grid, HasExactCounts) {
  const Network roads = grow_roads("{map: {width: 1050, height: 500}, terrain: flat, roads: grid}").city.roads;
  EXPECT_EQ(roads.nodes.size(), 11 * 6);
  EXPECT_EQ(roads.edges.size(), (10 * 6) + (11 * 5));
}

TEST(Grid, LeavesOutItsShareOfLinks) {
  EXPECT_NEAR(grow_roads("{terrain: flat, roads: {use: grid, missing: 0.25}}").city.roads.edges.size(),
              0.75 * 2 * 40 * 41, 80);
}

}  // namespace
}  // namespace cardo::test
