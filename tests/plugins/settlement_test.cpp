#include <gtest/gtest.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

Result settled(const std::string& parameters) {
  return grow_roads(harbour, {"roads={use: settlement, " + parameters + "}"});
}

TEST(Settlement, MeshednessRisesWithConstructionFromThatOfATree) {
  double before = figure(settled("construction: 0"), "meshedness");
  EXPECT_EQ(before, 0);
  for (const std::string chance : {"0.25", "0.5", "0.75", "1"}) {
    const double meshedness = figure(settled("construction: " + chance), "meshedness");
    EXPECT_GT(meshedness, before + 0.03) << chance;
    before = meshedness;
  }
  EXPECT_GT(before, 0.3);
}

TEST(Settlement, OrganisedSettlersMakeMoreCrossroads) {
  EXPECT_GT(figure(settled("organisation: 32"), "four_way_share"),
            figure(settled("organisation: 1"), "four_way_share") + 0.08);
}

}  // namespace
}  // namespace cardo::test
