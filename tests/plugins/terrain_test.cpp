#include <gtest/gtest.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

City ground_of(const std::string& terrain, int seed = 1) {
  return grow_roads("", {"terrain=" + terrain, "roads=[]", "seed=" + std::to_string(seed)}).city;
}

double wet_share(const City& city) {
  constexpr int points = 20'000;
  Random draws(1);
  int wet = 0;
  for (int i = 0; i < points; ++i) wet += city.ground.water.contains(draws.point_in(city.map.box())) ? 1 : 0;
  return 1.0 * wet / points;
}

TEST(Flat, IsLevelAndDry) {
  const City city = ground_of("{use: flat, elevation: 12}");
  EXPECT_EQ(city.ground.height.lowest(), 12);
  EXPECT_EQ(city.ground.height.highest(), 12);
  EXPECT_TRUE(city.ground.water.empty());
}

TEST(River, CrossesTheWholeMapAtAboutItsWidth) {
  for (int seed = 1; seed <= 5; ++seed) {
    const City city = ground_of("{use: river, width: 200, bearing: 90, meander: 0.3}", seed);
    EXPECT_TRUE(city.ground.height.is_constant());
    for (const double x : {-2000, -700, 0, 1300, 2000}) {
      const std::vector<Interval> wet = city.ground.water.stretches({{x, -2000}, {x, 2000}});
      ASSERT_EQ(wet.size(), 1);
      EXPECT_NEAR(wet[0].size(), 200, 45);
    }
  }
}

TEST(Hills, StayWithinTheirHeightAndStackOnTheGroundBelow) {
  const Raster height = ground_of("[{use: flat, elevation: 500}, {use: hills, height: 100}]").ground.height;
  EXPECT_GE(height.lowest(), 500);
  EXPECT_LE(height.highest(), 600);
  EXPECT_GT(height.highest() - height.lowest(), 60);
}

TEST(Coast, CoversItsShareOnItsSide) {
  const City city = ground_of("{use: coast, bearing: 180, share: 0.3}");
  EXPECT_NEAR(wet_share(city), 0.3, 0.05);
  EXPECT_TRUE(city.ground.water.contains({0, -1900}));
  EXPECT_FALSE(city.ground.water.contains({0, 1900}));
  EXPECT_EQ(wet_share(ground_of("{use: coast, share: 1}")), 1);
  EXPECT_EQ(wet_share(ground_of("{use: coast, share: 0}")), 0);
}

TEST(Terrain, HillsFallToTheLevelOfTheWater) {
  for (int seed = 1; seed <= 3; ++seed) {
    const City city = ground_of("[hills, coast, river]", seed);
    const Raster& height = city.ground.height;
    EXPECT_GT(height.highest(), height.lowest() + 30);
    Random draws(seed);
    for (int i = 0; i < 5000; ++i) {
      const Vec2 p = draws.point_in(city.map.box());
      ASSERT_TRUE(!city.ground.water.contains(p) || height.at(p) < height.lowest() + 0.5);
    }
  }
}

}  // namespace
}  // namespace cardo::test
