#include <cardo/alignment.hpp>
#include <cardo/cutting.hpp>
#include <cardo/tracts.hpp>

#include <gtest/gtest.h>

namespace cardo {
namespace {

const Outline plot{{0, 0}, {100, 0}, {100, 60}, {0, 60}};
/// The same, with a dead end that runs 40 m north from the middle of its south side.
const Outline slit_plot{{0, 0}, {50, 0}, {50, 40}, {50, 0}, {100, 0}, {100, 60}, {0, 60}};

std::pair<double, double> areas_of(const Outline& outline, const Polyline& cut) {
  const auto [left, right] = cut_in_two(outline, cut);
  return {signed_area(left), signed_area(right)};
}

TEST(Cutting, GivesTheLeftPartAndThenTheRight) {
  EXPECT_EQ(areas_of(plot, {{30, 0}, {30, 60}}), std::pair(1800.0, 4200.0));
}

TEST(Cutting, ACutMayComeBackToItsOwnSide) {
  EXPECT_EQ(areas_of(plot, {{20, 0}, {20, 10}, {70, 10}, {70, 0}}), std::pair(5500.0, 500.0));
  EXPECT_EQ(areas_of(plot, {{70, 0}, {70, 10}, {20, 10}, {20, 0}}), std::pair(500.0, 5500.0));
}

TEST(Cutting, TellsTheTwoSidesOfADeadEndApart) {
  EXPECT_EQ(areas_of(slit_plot, {{50, 20}, {100, 20}}), std::pair(5000.0, 1000.0));
  EXPECT_EQ(areas_of(slit_plot, {{50, 20}, {0, 20}}), std::pair(1000.0, 5000.0));
  EXPECT_EQ(first_exit(slit_plot, {0, 20}, {1, 0}).value_or(BorderPoint{}).inward, (Vec2{-1, 0}));
  EXPECT_EQ(length(longest_chord(slit_plot, {0, 20}, {1, 0}).value_or(Segment{})), 50);
  EXPECT_EQ(length(longest_chord(slit_plot, {0, 50}, {1, 0}).value_or(Segment{})), 100);
}

TEST(Cutting, FindsTheAxisOfATurnedRectangle) {
  Outline turned = plot;
  for (Vec2& corner : turned) corner = rotated(corner, 0.3);
  EXPECT_NEAR(angle_of(prevailing_axis(turned, {0, 1}, bounds(turned))), 0.3 + (pi / 2), 1e-9);
}

TEST(Alignment, AFilletStaysWithinItsReach) {
  const Polyline curve = filleted(Polyline{{0, 0}, {100, 0}, {100, 100}}, 20, 5);
  EXPECT_EQ(curve[1], (Vec2{80, 0}));
  EXPECT_EQ(curve[curve.size() / 2], (Vec2{95, 5}));
  EXPECT_EQ(curve[curve.size() - 2], (Vec2{100, 20}));
}

TEST(Alignment, ThinsAndShortens) {
  const Polyline line{{0, 0}, {50, 0.4}, {100, 0}, {100, 30}};
  EXPECT_EQ(thinned(line, 0.3), line);
  EXPECT_EQ(thinned(line, 0.5), (Polyline{{0, 0}, {100, 0}, {100, 30}}));
  EXPECT_EQ(shortened(line, 15).back(), (Vec2{100, 15}));
  EXPECT_EQ(shortened(line, 500).size(), 1U);
}

TEST(Tracts, TileTheMapRoundARingThatStandsApart) {
  const Site site{.map = {.width = 1000, .height = 1000}};
  RoadBuilder roads(site);
  for_each_side(plot, [&](const Segment& side) { roads.propose(side.a, side.b, {}); });
  std::vector<double> areas;
  for (const Outline& tract : find_tracts(site, roads, 0)) areas.push_back(signed_area(tract));
  std::ranges::sort(areas);
  EXPECT_EQ(areas, (std::vector<double>{6000, 994'000}));
}

TEST(Tracts, ARoadThatEndsInTheCountryRunsOnToTheBorder) {
  const Site site{.map = {.width = 1000, .height = 1000}};
  RoadBuilder roads(site);
  roads.propose(Vec2{0, -100}, Vec2{0, 100}, {});
  EXPECT_EQ(find_tracts(site, roads, 0.1).size(), 2U);
  EXPECT_EQ(find_tracts(site, roads, 0).size(), 1U);
}

}  // namespace
}  // namespace cardo
