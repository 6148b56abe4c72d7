#include <cardo/carving.hpp>
#include <cardo/random.hpp>

#include <gtest/gtest.h>

namespace cardo {
namespace {

Outline box(Vec2 min, Vec2 max) { return rectangle(Box{min, max}).outer; }

TEST(KeepClear, KeepsTheGapAndTheHeartWhereverTheObstacleLies) {
  Random draws(1);
  for (int i = 0; i < 2000; ++i) {
    const Box around{{-10, -10}, {30, 30}};
    const Segment obstacle{draws.point_in(around), draws.point_in(around)};
    const Vec2 heart{7, 9};
    Outline convex = box({0, 0}, {20, 20});
    keep_clear(convex, heart, obstacle, 2);
    for_each_side(convex, [&](const Segment& side) { ASSERT_GE(distance(side, obstacle), 2 - 1e-6); });
    ASSERT_FALSE(contains(convex, obstacle.a));
    ASSERT_EQ(contains(convex, heart), distance(obstacle, heart) > 2);
  }
}

TEST(KeepClear, CutsNothingForAnObstacleThatOnlyPointsAtTheOutline) {
  Outline convex = box({0, 0}, {20, 20});
  keep_clear(convex, {10, 10}, {{21.5, 21.5}, {40, 40}}, 2);
  EXPECT_EQ(convex, box({0, 0}, {20, 20}));
}

TEST(ConvexOverlap, NeedsSharedArea) {
  EXPECT_TRUE(convex_overlap(box({0, 0}, {2, 2}), box({1, 1}, {3, 3})));
  EXPECT_FALSE(convex_overlap(box({0, 0}, {2, 2}), box({2, 0}, {4, 2})));
  EXPECT_FALSE(convex_overlap(box({0, 0}, {2, 2}), Outline{{4, 1}, {4, 4}, {1, 4}}));
}

TEST(WithoutCourt, LeavesOnePolygonOrNothing) {
  const auto area_without = [](const Outline& court) {
    return area(without_court(box({0, 0}, {10, 10}), court).value_or(Polygon{}));
  };
  EXPECT_EQ(area_without(box({3, 3}, {7, 7})), 84);
  EXPECT_EQ(area_without(box({3, 3}, {7, 10})), 72);
  EXPECT_EQ(area_without(box({3, 3}, {10, 10})), 51);
  EXPECT_EQ(area_without(box({3, 0}, {7, 10})), 0);
}

TEST(Tidied, RoundsOrientsAndDropsIdleCorners) {
  const Polygon tidy = tidied({{{0, 5.0002}, {5, 5}, {5, 5}, {5, 2}, {5, 0}, {0, 0}}}).value_or(Polygon{});
  EXPECT_EQ(tidy.outer, box({0, 0}, {5, 5}));
}

TEST(Tidied, RefusesWhatCrossesOrNearlyTouchesItself) {
  EXPECT_FALSE(tidied({{{0, 0}, {10, 0}, {0, 5}, {4, 5}}}));
  EXPECT_FALSE(tidied({{{0, 0}, {10, 0}, {10, 5}, {5, 0.01}, {0, 5}}}));
  EXPECT_FALSE(tidied({box({0, 0}, {5, 5}), {{{0, 0}, {2, 1}, {1, 2}}}}));
  EXPECT_FALSE(tidied({{{0, 0}, {10, 0}, {20, 0}}}));
}

}  // namespace
}  // namespace cardo
