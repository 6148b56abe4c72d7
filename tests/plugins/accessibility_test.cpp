#include <cardo/zoning.hpp>

#include <gtest/gtest.h>

#include "host/instance.hpp"
#include "support/cities.hpp"

namespace cardo::test {
namespace {

/// The plugin, prepared on a city made by hand.
class Zoned {
 public:
  Zoned(const std::string& settings, City city)
      : city_(std::move(city)), config_(config_of("", {"zoning={use: accessibility, " + settings + "}"})) {
    city_.faces = find_faces(city_.roads);
    plugin_.as<Zoning>().prepare(city_, city_.zones);
  }

  std::string at(Vec2 p) { return city_.zones[plugin_.as<Zoning>().at(p)].name; }

 private:
  City city_;
  Config config_;
  Instance plugin_{config_[Kind::zoning].at(0), config_, idle_context()};
};

/// Streets 100 m apart, in a square of 1,000 m about `middle`.
void add_town(std::vector<Polyline>& lines, Vec2 middle) {
  for (int i = -5; i <= 5; ++i) {
    for (const Vec2 along : {Vec2{100, 0}, Vec2{0, 100}}) {
      Polyline& line = lines.emplace_back();
      for (int j = -5; j <= 5; ++j) line.push_back(middle + along * j + left_of(along) * i);
    }
  }
}

/// Two towns of even density, 200 m apart, and one link between the middles of their sides.
City twin_towns() {
  std::vector<Polyline> lines{{{-100, 0}, {100, 0}}};
  add_town(lines, {-600, 0});
  add_town(lines, {600, 0});
  City city;
  city.density.field = Raster(1);
  city.roads = network_of(lines);
  return city;
}

TEST(Accessibility, BandsGoByTheStreetsAndNotAsTheCrowFlies) {
  Zoned zoned("shops: 0, parks: 0, industry: 0", twin_towns());
  EXPECT_EQ(zoned.at({-550, 10}), "high_rise");
  EXPECT_EQ(zoned.at({550, 10}), "high_rise");
  EXPECT_EQ(zoned.at({-550, 290}), "mid_rise");
  EXPECT_EQ(zoned.at({-110, 450}), "house");  // near the other town, but far round by the link
  EXPECT_EQ(zoned.at({0, 1500}), "house");
}

TEST(Accessibility, ShopsLineTheStreetThatAllMustUse) {
  Zoned zoned("shops: 0.02, parks: 0, industry: 0", twin_towns());
  EXPECT_EQ(zoned.at({0, 20}), "shops");
  EXPECT_EQ(zoned.at({-150, -20}), "shops");
  EXPECT_NE(zoned.at({0, 60}), "shops");
  EXPECT_NE(zoned.at({-1050, 490}), "shops");
}

TEST(Accessibility, IndustryKeepsToHighwaysAndWater) {
  City city = twin_towns();
  city.ground.water = Region({rectangle(Box{{1150, -900}, {1500, 900}})});
  for (const EdgeId id : city.roads.edges.ids()) {
    if (city.roads.segment(id).at(0.5).y == 500) city.roads.edges[id].road_class = road_class::highway;
  }
  Zoned zoned("shops: 0, parks: 0, industry: 1", city);
  EXPECT_EQ(zoned.at({-550, 410}), "industry");
  EXPECT_EQ(zoned.at({1090, -250}), "industry");
  EXPECT_EQ(zoned.at({-550, -490}), "house");
}

TEST(Accessibility, ParksAreWholeBlocks) {
  Zoned zoned("parks: 0.4, patch_size: 200", twin_towns());
  int parks = 0;
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 10; ++column) {
      const Vec2 middle{150.0 + (100 * column), -450.0 + (100 * row)};
      const bool is_park = zoned.at(middle) == "park";
      parks += is_park ? 1 : 0;
      for (const double bearing : {45, 135, 225, 315})
        EXPECT_EQ(zoned.at(middle + from_bearing(bearing) * 65) == "park", is_park);
    }
  }
  EXPECT_NEAR(parks, 40, 15);
}

TEST(Accessibility, GivesAGrownCityLotsInEveryBuiltZone) {
  const Result result =
      grow(harbour, {"map={width: 2500, height: 2500}", "zoning=accessibility", "validators=lots"});
  EXPECT_EQ(failures(result), "");
  for (const std::string zone : {"house", "mid_rise", "high_rise", "industry", "park", "shops"})
    EXPECT_GT(figure(result, "area_" + zone), 20'000) << zone;
}

TEST(Accessibility, LeavesAMapWithoutRoadsToHouses) {
  EXPECT_EQ(Zoned("radius: 100", City{}).at({0, 0}), "house");
}

}  // namespace
}  // namespace cardo::test
