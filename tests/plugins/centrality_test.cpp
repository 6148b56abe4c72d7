#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

Measurements centrality_of(const std::vector<Polyline>& lines) {
  City city;
  city.roads = network_of(lines);
  return measure("centrality", city);
}

const std::vector<Polyline> crossroads{{{-100, 0}, {0, 0}, {100, 0}}, {{0, -100}, {0, 0}, {0, 100}}};

TEST(Centrality, OneJunctionOfACrossroadsCarriesEverything) {
  const Measurements measures = centrality_of(crossroads);
  EXPECT_NEAR(figure(measures, "betweenness_gini"), 0.8, 1e-6);
  // Six pairs lie in line, and four round a corner.
  EXPECT_NEAR(figure(measures, "efficiency"), (6 + (4 / std::numbers::sqrt2)) / 10, 1e-9);
}

TEST(Centrality, TakesTheLargestComponentAlone) {
  std::vector<Polyline> lines = crossroads;
  lines.insert(lines.begin(), {{500, 0}, {600, 0}, {600, 100}});
  EXPECT_NEAR(figure(centrality_of(lines), "betweenness_gini"), 0.8, 1e-6);
}

TEST(Centrality, SharesTripsAmongPathsOfEqualLength) {
  // A square with a spur at each corner: by symmetry the corners carry the same load, and the tips none.
  const Measurements measures = centrality_of({{{-9, 0}, {0, 0}, {100, 0}, {109, 0}},
                                               {{-9, 100}, {0, 100}, {100, 100}, {109, 100}},
                                               {{0, 0}, {0, 100}},
                                               {{100, 0}, {100, 100}}});
  EXPECT_NEAR(figure(measures, "betweenness_gini"), 0.5, 1e-6);
}

TEST(Centrality, GoesByLengthAndNotByTheNumberOfStreets) {
  // A comb whose three junctions carry 4, 8 and 4 pairs. The long way round, in one street, carries none.
  const Measurements measures = centrality_of({{{-50, 0}, {0, 0}, {100, 0}, {200, 0}, {250, 0}},
                                               {{100, 0}, {100, -50}},
                                               {{0, 0}, {100, 900}, {200, 0}}});
  EXPECT_NEAR(figure(measures, "betweenness_gini"), 7.0 / 12, 1e-6);
}

TEST(Centrality, IsUndefinedWhereNoTripPassesAJunction) {
  EXPECT_FALSE(centrality_of({})["efficiency"]);
  EXPECT_FALSE(centrality_of({})["betweenness_gini"]);
  const Measurements one_street = centrality_of({{{0, 0}, {30, 0}, {30, 40}}});
  EXPECT_FALSE(one_street["betweenness_gini"]);
  EXPECT_DOUBLE_EQ(figure(one_street, "efficiency"), 50.0 / 70);
}

TEST(Centrality, ASampleIsNearTheExactValueAndTheSameOnOneThread) {
  const City city = grow_roads(harbour, {"roads.block_size=120"}).city;
  const Measurements exact = measure("{use: centrality, pairs: 1e9}", city);
  const Measurements sampled = measure("{use: centrality, pairs: 1e5}", city);
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  const Measurements serial = measure("{use: centrality, pairs: 1e5}", city);
  for (const char* name : {"betweenness_gini", "efficiency"}) {
    EXPECT_NE(figure(sampled, name), figure(exact, name));
    EXPECT_NEAR(figure(sampled, name), figure(exact, name), 0.02);
    EXPECT_EQ(figure(sampled, name), figure(serial, name));
  }
}

}  // namespace
}  // namespace cardo::test
