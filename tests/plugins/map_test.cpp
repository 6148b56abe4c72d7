#include <gmock/gmock.h>

#include "support/files.hpp"

namespace cardo::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string svg_of(const std::vector<std::string>& sets) {
  return rendered("{map: {width: 800, height: 800}, roads: [], renderers: {use: svg, legend: false}}", sets)
      .at("city.svg");
}

TEST(Map, ShadesHillsAndLeavesLevelGroundPlain) {
  EXPECT_THAT(svg_of({"terrain=hills"}), HasSubstr("<image"));
  EXPECT_THAT(svg_of({"terrain={use: flat, elevation: 50}"}), Not(HasSubstr("<image")));
}

TEST(Map, DrawsContoursOnlyWhereTheGroundRisesEnough) {
  EXPECT_THAT(svg_of({"terrain=hills"}), HasSubstr("stroke-opacity"));
  EXPECT_THAT(svg_of({"terrain={use: hills, height: 1}"}), Not(HasSubstr("stroke-opacity")));
}

}  // namespace
}  // namespace cardo::test
