#include <gtest/gtest.h>

#include "support/cities.hpp"

namespace cardo::test {
namespace {

Result on_uniform_plain(const std::string& parameters, int seed = 1) {
  return grow_roads("", {"terrain=flat", "density=uniform", "roads={use: leaf, " + parameters + "}",
                         "seed=" + std::to_string(seed)});
}

TEST(Leaf, UniformCentresGiveThePapersRatioOfEdgesToNodes) {
  for (int seed = 1; seed <= 3; ++seed) {
    const Result result = on_uniform_plain("block_size: 80", seed);
    EXPECT_NEAR(figure(result, "edges") / figure(result, "nodes"), 1.3, 0.06);
  }
}

TEST(Leaf, LengthGrowsAsTheRootOfTheNumberOfNodes) {
  const Result few = on_uniform_plain("block_size: 200");
  const Result many = on_uniform_plain("block_size: 50");
  const auto growth = [&](const std::string& name) { return std::log(figure(many, name) / figure(few, name)); };
  EXPECT_GT(growth("nodes"), std::log(10));
  EXPECT_NEAR(growth("total_length") / growth("nodes"), 0.5, 0.03);
}

TEST(Leaf, CentresThatAppearOneByOneCloseMoreLoops) {
  EXPECT_GT(figure(on_uniform_plain("overlap: 0"), "meshedness"),
            figure(on_uniform_plain("overlap: 1"), "meshedness") + 0.02);
}

}  // namespace
}  // namespace cardo::test
