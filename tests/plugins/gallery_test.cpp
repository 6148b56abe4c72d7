// The growth rules side by side, at their defaults.
#include <gtest/gtest.h>

#include "support/indicators.hpp"

namespace cardo::test {
namespace {

const std::vector<std::string> rules{"lsystem", "tensor", "leaf", "colonize", "settlement", "subdivision"};

class Gallery : public testing::TestWithParam<int> {
 protected:
  static Result grown(const std::string& roads, std::vector<std::string> sets) {
    sets.insert(sets.end(),
                {"terrain=[hills, coast, river]", "roads=" + roads, "seed=" + std::to_string(GetParam())});
    return grow(harbour, sets);
  }
};

TEST_P(Gallery, EachRuleGivesAWholeValidCityOnRoughGround) {
  std::vector<std::string> all = rules;
  all.emplace_back("[least_cost, subdivision]");
  for (const std::string& roads : all) {
    const Result result = grown(
        roads, {"lots=parcels", "buildings=massing", "validators=[euler, crossings, coverage, lots, grade]"});
    EXPECT_EQ(failures(result), "") << roads;
    EXPECT_GT(result.city.buildings.size(), 3000) << roads;
    EXPECT_EQ(figure(result, "components"), 1) << roads;
    EXPECT_GE(figure(result, "bridges"), 1) << roads;
  }
}

TEST_P(Gallery, NoTwoRulesAreAlike) {
  std::vector<Indicators> seen;
  for (const std::string& rule : rules) {
    const Indicators these = indicators_of(grown(rule, {"lots=[]", "validators=[]"}));
    for (std::size_t other = 0; other < seen.size(); ++other) {
      EXPECT_GT(distance_between(these, seen[other]), 0.25) << rule << " and " << rules[other];
    }
    seen.push_back(these);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Gallery, testing::Values(7, 41));

}  // namespace
}  // namespace cardo::test
