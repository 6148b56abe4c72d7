#include <gtest/gtest.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

void expect_figures(const Measurements& measures, const std::vector<std::pair<std::string, double>>& expected) {
  for (const auto& [name, value] : expected)
    EXPECT_NEAR(figure(measures, name), value, 1e-9 * std::max(1.0, value)) << name;
}

Measurements streets_of(Network roads) {
  City city;
  city.roads = std::move(roads);
  return measure("streets", city);
}

TEST(Streets, OfAStar) {
  const Measurements star =
      streets_of(network_of({{{-10, 0}, {0, 0}, {20, 0}}, {{0, -30}, {0, 0}, {0, 20}, {0, 60}}}));
  expect_figures(star, {{"nodes", 5},
                        {"edges", 4},
                        {"mean_degree", 1.6},
                        {"total_length", 120},
                        {"mean_edge_length", 30},
                        {"median_edge_length", 25},
                        {"dead_end_share", 0.8},
                        {"three_way_share", 0},
                        {"four_way_share", 0.2},
                        {"circuity", 1},
                        {"orientation_entropy", std::log(4)},
                        {"orientation_order", 1},
                        {"gamma", 4.0 / 9},
                        {"meshedness", 0},
                        {"components", 1},
                        {"bridges", 0},
                        {"dead_ends", 4},
                        {"network_length", 120},
                        {"largest_share", 1}});
}

TEST(Streets, OfALattice) {
  // 5 by 5 nodes, less the four corners, which dissolve.
  const Result grid = grow_roads("{map: {width: 400, height: 400}, terrain: flat, roads: grid}");
  expect_figures(grid.report.measures, {{"nodes", 21},
                                        {"edges", 36},
                                        {"total_length", 4000},
                                        {"three_way_share", 12.0 / 21},
                                        {"circuity", 4000 / (3200 + (400 * std::numbers::sqrt2))},
                                        {"gamma", 36.0 / 57},
                                        {"meshedness", 16.0 / 37}});
}

TEST(Streets, EvenBearingsHaveNoOrder) {
  std::vector<Polyline> spokes;
  for (int bearing = -4; bearing < 176; bearing += 10) spokes.push_back({{0, 0}, from_bearing(bearing) * 100});
  expect_figures(streets_of(network_of(spokes)),
                 {{"orientation_entropy", std::log(36)}, {"orientation_order", 0}});
}

TEST(Streets, ALoopAddsTwoToItsNodeAndHasNoBearing) {
  const Measurements lasso = streets_of(network_of({{{0, -50}, {0, 0}, {30, 0}, {30, 40}, {0, 0}}}));
  expect_figures(lasso, {{"nodes", 2},
                         {"edges", 2},
                         {"three_way_share", 0.5},
                         {"circuity", 170.0 / 50},
                         {"orientation_entropy", std::log(2)}});
  EXPECT_FALSE(lasso["gamma"]);
  const Measurements ring = streets_of(network_of({{{0, 0}, {30, 0}, {30, 40}, {0, 0}}}));
  expect_figures(ring, {{"nodes", 1}, {"edges", 1}, {"mean_degree", 2}});
  EXPECT_FALSE(ring["circuity"]);
  EXPECT_FALSE(ring["orientation_order"]);
}

TEST(Streets, LevelsPartAtACrossingAndTheComponentWithMostNodesCounts) {
  Network roads = network_of({{{-10, 0}, {0, 0}, {10, 0}}, {{0, -10}, {0, 0}, {0, 10}, {0, 50}}});
  roads.nodes[NodeId{1}].crossing = true;
  for (const EdgeId id : {EdgeId{0}, EdgeId{1}}) {
    roads.edges[id].level = 1;
    roads.edges[id].bridge = true;
  }
  expect_figures(streets_of(roads), {{"components", 2}, {"edges", 1}, {"total_length", 60}, {"bridges", 1}});
  expect_figures(streets_of(roads), {{"network_length", 80}, {"largest_share", 0.75}});
}

TEST(Streets, ABridgeIsOneSpanFromBankToBank) {
  Network roads = network_of({{{0, 0}, {10, 0}, {20, 0}, {30, 0}}, {{30, 0}, {40, 0}}, {{30, 0}, {30, 10}}});
  for (Edge& edge : roads.edges) edge.bridge = &edge != &roads.edges.back();
  expect_figures(streets_of(roads), {{"bridges", 2}});
}

TEST(LandUse, OfTwoLotsAndAPark) {
  City city;
  city.roads = network_of({{{0, 0}, {100, 0}, {100, 100}, {0, 100}, {0, 0}}});
  city.faces = find_faces(city.roads);
  city.faces.blocks.front().zone = zone::park;
  city.ground.water = Region({rectangle(Box{{40, -1}, {50, 101}})});
  city.lots = {{rectangle(Box{{0, -30}, {20, -10}}), {}, zone::house},
               {rectangle(Box{{60, -50}, {100, -10}}), {}, zone::high_rise}};
  city.buildings = {{rectangle(Box{{0, -30}, {19, -20}}), LotId{0}, 2, 6},
                    {rectangle(Box{{60, -50}, {98, -30}}), LotId{1}, 40, 120}};
  const double park =
      10'000 - 1800 - (10 * 102 * 0.98);  // less its roads, and its water as the scan lines see it
  expect_figures(measure("land_use", city), {{"area_house", 400},
                                             {"area_high_rise", 1600},
                                             {"area_industry", 0},
                                             {"area_park", park},
                                             {"road_area", 3600},
                                             {"buildings_under_10m", 1},
                                             {"buildings_over_100m", 1},
                                             {"floor_area", 30'780},
                                             {"floor_area_ratio", 30'780 / (5600 + park)},
                                             {"population", 10 + 400}});
}

/// One house in each ring of 100 m, holding the residents that `density` (per km2) gives that ring.
City rings_of(double (*density)(double km)) {
  City city;
  city.lots = {{}};
  for (int ring = 0; ring < 12; ++ring) {
    const double middle = (ring + 0.5) / 10;
    const double floor_area = 38 * density(middle) * 2 * pi * middle * 0.1;
    if (floor_area > 0)
      city.buildings.push_back(
          {rectangle(Box::around({1000 * middle, 0}, std::sqrt(floor_area) / 2)), LotId{0}});
  }
  return city;
}

TEST(Clark, RecoversAnExponentialAndLeavesOutEmptyRings) {
  const City city = rings_of([](double km) { return km > 0.4 && km < 0.6 ? 0 : 9000 * std::exp(-1.5 * km); });
  expect_figures(measure("{use: clark, ring_width: 100}", city),
                 {{"clark_rho0", 9000}, {"clark_b", 1.5}, {"clark_r2", 1}});
}

TEST(Clark, CountsOnlyLand) {
  City city = rings_of([](double km) { return 9000 * std::exp(-1.5 * km); });
  city.ground.water = Region({rectangle(Box{{-2000, -2000}, {0, 2000}})});
  EXPECT_NEAR(figure(measure("{use: clark, ring_width: 100}", city), "clark_rho0"), 18'000, 100);
}

TEST(Clark, AFewHousesOnTheFringeDoNotDecideTheFit) {
  const City city = rings_of([](double km) { return km > 1.1 ? 1 : 9000 * std::exp(-1.5 * km); });
  expect_figures(measure("{use: clark, ring_width: 100}", city), {{"clark_r2", 1}});
  EXPECT_LT(figure(measure("{use: clark, ring_width: 100, fringe: 0}", city), "clark_r2"), 0.6);
}

TEST(Clark, NeedsThreeRings) {
  EXPECT_FALSE(measure("{use: clark, ring_width: 100}",
                       rings_of([](double km) { return km < 0.2 ? 100.0 : 0; }))["clark_r2"]);
}

TEST(Clark, GivesATownTheSameFitOnAnyMap) {
  City city;
  city.lots = {{}};
  for (int east = -50; east <= 50; ++east) {
    for (int north = -30; north <= 30; ++north) {
      const Vec2 place{20.0 * east, 20.0 * north};
      const double floor_area = 38 * 9000 * std::exp(-1.5 * length(place) / 1000) * square(0.02);
      city.buildings.push_back({rectangle(Box::around(place, std::sqrt(floor_area) / 2)), LotId{0}});
    }
  }
  city.map = {2050, 1250};
  const Measurements tight = measure("clark", city);
  EXPECT_NEAR(figure(tight, "clark_b"), 1.5, 0.1);
  EXPECT_EQ(tight.series.at(0).x.size(), 10);
  city.map = {40'000, 30'000};
  const Measurements wide = measure("clark", city);
  for (const char* name : {"clark_rho0", "clark_b", "clark_r2"})
    EXPECT_EQ(figure(wide, name), figure(tight, name));
}

double clark_r2_of(int centres, int seed, const std::string& clark) {
  return figure(grow(harbour, {"seed=" + std::to_string(seed), "density.count=" + std::to_string(centres),
                               "measures=" + clark, "validators=[]"}),
                "clark_r2");
}

TEST(Clark, FourCentresFitWorseThanOne) {
  const std::string fixed = "{use: clark, ring_width: 200}";
  for (const int seed : {1, 2, 7}) EXPECT_LT(clark_r2_of(4, seed, fixed), clark_r2_of(1, seed, fixed)) << seed;
  double lead = 0;
  for (int seed = 1; seed <= 8; ++seed)
    lead += (clark_r2_of(1, seed, "clark") - clark_r2_of(4, seed, "clark")) / 8;
  EXPECT_GT(lead, 0.05);
}

}  // namespace
}  // namespace cardo::test
