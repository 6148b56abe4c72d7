#include <gtest/gtest.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

Result colonized(const std::string& parameters, std::vector<std::string> sets = {}) {
  sets.push_back("roads={use: colonize, " + parameters + "}");
  return grow_roads(harbour, sets);
}

TEST(Colonize, IsATreeWithoutLoopsEvenAcrossARiver) {
  for (int seed = 1; seed <= 4; ++seed) {
    const Result result =
        colonized("loops: 0", {"terrain=[hills, coast, river]", "seed=" + std::to_string(seed)});
    EXPECT_GT(result.city.roads.edges.size(), 1500);
    EXPECT_EQ(result.city.roads.edges.size() + 1, result.city.roads.nodes.size());
    EXPECT_EQ(figure(result, "components"), 1);
    EXPECT_GE(figure(result, "bridges"), 1);
  }
}

TEST(Colonize, LoopsTurnDeadEndsIntoBlocks) {
  const Result open = colonized("loops: 0.2");
  const Result closed = colonized("loops: 1");
  EXPECT_GT(figure(closed, "meshedness"), 1.5 * figure(open, "meshedness"));
  EXPECT_LT(figure(closed, "dead_end_share"), 0.6 * figure(open, "dead_end_share"));
}

TEST(Colonize, ALongerKillDistanceThinsTheVeins) {
  EXPECT_NEAR(figure(colonized("kill_distance: 0.5"), "total_length") /
                  figure(colonized("kill_distance: 1"), "total_length"),
              2, 0.4);
}

}  // namespace
}  // namespace cardo::test
