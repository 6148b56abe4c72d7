#include <gtest/gtest.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

/// One grid over level ground, and no other field.
const std::string plain = R"(
map: {width: 2000, height: 2000}
terrain: flat
density: {use: centres, radius: 900, noise: 0, centres: [{at: [0, 0]}]}
roads: {use: tensor, variety: 0, radial: 0, shore: 0, terrain: 0}
)";

/// Of the road length where `axis` is not zero, the share within 10 degrees of that axis or of square to it.
double share_aligned(const Result& result, const std::function<Vec2(Vec2)>& axis) {
  const Network& roads = result.city.roads;
  double aligned = 0;
  double total = 0;
  for (const EdgeId id : roads.edges.ids()) {
    const Segment s = roads.segment(id);
    if (axis(s.at(0.5)) == Vec2{}) continue;
    total += length(s);
    if (std::abs(std::remainder(angle_between(axis(s.at(0.5)), s.b - s.a), pi / 2)) < from_degrees(10))
      aligned += length(s);
  }
  return aligned / total;
}

TEST(Tensor, OneGridFieldHasAnOrderNearOne) {
  const Result result = grow_roads(plain, {"roads.bearing=30"});
  EXPECT_GT(figure(result, "orientation_order"), 0.98);
  EXPECT_GT(share_aligned(result, [](Vec2 /*p*/) { return from_bearing(30); }), 0.98);
}

TEST(Tensor, ARadialFieldGivesRingsAndSpokes) {
  const Result result = grow_roads(plain, {"roads.radial=5000"});
  EXPECT_GT(share_aligned(result, [](Vec2 p) { return p; }), 0.95);
  EXPECT_LT(figure(result, "orientation_order"), 0.1);
}

TEST(Tensor, AnElementRulesItsOwnNeighbourhood) {
  const Result result = grow_roads(plain, {"roads.elements=[{at: [500, 0], reach: 500, bearing: 40}]"});
  EXPECT_GT(
      share_aligned(result, [](Vec2 p) { return distance(p, {500, 0}) < 250 ? from_bearing(40) : Vec2{}; }),
      0.9);
  EXPECT_GT(share_aligned(result, [](Vec2 p) { return p.x < -300 ? from_bearing(0) : Vec2{}; }), 0.9);
}

TEST(Tensor, StreetsFollowTheShore) {
  const auto share = [](const std::string& reach) {
    const Result result = grow_roads(
        plain, {"terrain={use: coast, bearing: 130, share: 0.3, raggedness: 0}", "roads.shore=" + reach});
    return share_aligned(
        result, [&](Vec2 p) { return result.city.ground.water.touches(p, 200) ? from_bearing(130) : Vec2{}; });
  };
  EXPECT_GT(share("400"), 0.9);
  EXPECT_LT(share("0"), 0.4);
}

TEST(Tensor, StreetsFollowTheContours) {
  const auto share = [](const std::string& strength) {
    const Result result = grow_roads(plain, {"terrain={use: hills, octaves: 1}", "roads.terrain=" + strength});
    return share_aligned(result, [&](Vec2 p) { return result.city.ground.height.gradient(p, 50); });
  };
  EXPECT_GT(share("100"), 0.8);
  EXPECT_LT(share("0"), 0.4);
}

TEST(Tensor, BlocksAreLargerWhereTheDensityIsLower) {
  const City city = grow(plain, {"roads.spread=3", "lots=[]", "buildings=[]"}).city;
  const auto mean_area = [&](double from, double to) {
    double total = 0;
    int count = 0;
    for (const Block& block : city.faces.blocks) {
      if (const double r = length(centroid(block.shape)); r < from || r > to) continue;
      total += area(block.shape);
      ++count;
    }
    return total / count;
  };
  EXPECT_NEAR(mean_area(0, 200), square(75), 1200);
  EXPECT_GT(mean_area(800, 1100), 1.8 * mean_area(0, 200));
}

TEST(Tensor, BuildsItsMainRoadsFirst) {
  const Network roads = grow_roads(plain).city.roads;
  std::array<std::vector<std::uint32_t>, 3> births;
  for (const EdgeId id : roads.edges.ids()) births.at(roads.class_of(id).rank).push_back(roads.edges[id].birth);
  for (std::vector<std::uint32_t>& tier : births) {
    ASSERT_FALSE(tier.empty());
    std::ranges::sort(tier);
  }
  // The last few of each tier close its loose ends.
  EXPECT_LT(births[0][births[0].size() * 9 / 10], births[1].front());
  EXPECT_LT(births[1][births[1].size() * 9 / 10], births[2].front());
}

TEST(Tensor, BridgesARiverAmongHills) {
  for (const int seed : {11, 12}) {
    const Result result =
        grow_roads(harbour, {"roads=tensor", "terrain=[hills, coast, river]", "seed=" + std::to_string(seed)});
    EXPECT_EQ(failures(result) + warnings(result), "") << seed;
    EXPECT_EQ(figure(result, "components"), 1) << seed;
    EXPECT_GE(figure(result, "bridges"), 2) << seed;
    EXPECT_GT(figure(result, "total_length"), 150'000) << seed;
  }
}

TEST(Tensor, GrowsRoundAnOlderTownAndLeavesItsStreetsAlone) {
  const auto length_in_town = [](const Result& result) {
    double total = 0;
    for (const EdgeId id : result.city.roads.edges.ids()) {
      const Segment s = result.city.roads.segment(id);
      total += length(s.at(0.5)) < 400 ? length(s) : 0;
    }
    return total;
  };
  const Result town = grow_roads(plain, {"roads={use: lsystem, threshold: 0.6}"});
  const Result city = grow_roads(plain, {"roads=[{use: lsystem, threshold: 0.6}, tensor]"});
  EXPECT_NEAR(length_in_town(city) / length_in_town(town), 1, 0.03);
  EXPECT_GT(figure(city, "total_length"), 2 * figure(town, "total_length"));
  EXPECT_EQ(figure(city, "components"), 1);
}

}  // namespace
}  // namespace cardo::test
