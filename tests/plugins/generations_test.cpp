// What leaf, colonize and settlement have in common.
#include <gmock/gmock.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

using testing::HasSubstr;

class Generations : public testing::TestWithParam<std::string> {
 protected:
  static Result grown(std::vector<std::string> sets = {}) {
    sets.insert(sets.begin(), "roads=" + GetParam());
    return grow_roads(harbour, sets);
  }
};

/// Metres of road to a hectare of the land whose density is in `band`.
double road_density(const City& city, Interval band) {
  const auto within = [&](Vec2 p) { return city.density.at(p) >= band.low && city.density.at(p) < band.high; };
  double road = 0;
  for (const EdgeId edge : city.roads.edges.ids()) {
    if (const Segment s = city.roads.segment(edge); within(s.at(0.5))) road += length(s);
  }
  return road / (city.area_above(band.low) - city.area_above(band.high)) * 1e4;
}

TEST_P(Generations, HousesThousandsOnHillsByTheSea) {
  const Result result = grow(harbour, {"roads=" + GetParam(), "terrain=[hills, coast, river]",
                                       "validators=[euler, crossings, lots, grade]", "renderers=[]"});
  EXPECT_EQ(failures(result), "");
  EXPECT_GT(result.city.buildings.size(), 6000);
}

TEST_P(Generations, ReachesEveryCentreAndBridgesTheRiverInOnePiece) {
  for (int seed = 1; seed <= 4; ++seed) {
    const Result result =
        grown({"terrain=[hills, coast, river]", "density.count=3", "seed=" + std::to_string(seed)});
    EXPECT_EQ(failures(result), "");
    EXPECT_EQ(figure(result, "components"), 1);
    EXPECT_GE(figure(result, "bridges"), 2);
    for (const Vec2 centre : result.city.density.centres) {
      EXPECT_GT(std::ranges::count_if(result.city.roads.nodes,
                                      [&](const Node& node) { return distance(node.position, centre) < 300; }),
                30);
    }
  }
}

TEST_P(Generations, FollowsTheDensity) {
  const Result result = grown({"terrain=flat"});
  EXPECT_GT(road_density(result.city, {0.6, 2}), 1.2 * road_density(result.city, {0.1, 0.25}));
  EXPECT_LT(road_density(result.city, {0.001, 0.05}), 5);
}

TEST_P(Generations, BuildsMainRoadsBeforeStreets) {
  const Network roads = grown({"terrain=flat"}).city.roads;
  std::vector<std::uint32_t> main_roads;
  std::vector<std::uint32_t> streets;
  for (const Edge& edge : roads.edges)
    (roads.classes[edge.road_class].rank < 2 ? main_roads : streets).push_back(edge.birth);
  ASSERT_GT(main_roads.size(), 100);
  ASSERT_GT(streets.size(), 3 * main_roads.size());
  EXPECT_LT(std::ranges::max(main_roads), std::ranges::min(streets));
}

TEST_P(Generations, GrowsOnFromAnEarlierRule) {
  const std::string sparse = "{use: lsystem, block_size: 400}";
  const Result before = grown({"roads=" + sparse});
  const Result after = grown({"roads=[" + sparse + ", " + GetParam() + "]"});
  EXPECT_EQ(failures(after), "");
  EXPECT_EQ(figure(after, "components"), 1);
  EXPECT_GT(figure(after, "total_length"), 1.8 * figure(before, "total_length"));
}

TEST_P(Generations, WarnsOfAMapSmallerThanABlock) {
  const Result result = grown({"terrain=flat", "map={width: 20, height: 20}"});
  EXPECT_LT(result.city.roads.edges.size(), 5);
  EXPECT_THAT(warnings(result), HasSubstr("smaller than a block"));
}

TEST_P(Generations, WarnsOfACentreThatNoBridgeCanReach) {
  EXPECT_EQ(warnings(grown()), "");
  const Result result = grown({"roads={use: " + GetParam() + ", longest_bridge: 0}"});
  EXPECT_EQ(figure(result, "bridges"), 0);
  EXPECT_THAT(warnings(result), HasSubstr("of the people are cut off"));
}

INSTANTIATE_TEST_SUITE_P(Rules, Generations, testing::Values("leaf", "colonize", "settlement"),
                         [](const auto& rule) { return rule.param; });

}  // namespace
}  // namespace cardo::test
