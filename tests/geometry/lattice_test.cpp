#include "geometry/lattice.hpp"

#include <gtest/gtest.h>

namespace cardo::lattice {
namespace {

TEST(Lattice, RoundsToTheNearestMillimetre) {
  EXPECT_EQ(nearest({1.0004, -1.0006}), (Point{1000, -1001}));
  EXPECT_EQ(nearest(metres(Point{499'999'999, -123'456'789})), (Point{499'999'999, -123'456'789}));
}

TEST(Lattice, TellsTheSideOfAThousandKilometreLineWhereDoublesCannot) {
  // Consecutive Fibonacci numbers: the products exceed 2^56 and differ by one.
  const Point a{-350'000'000, -200'000'000};
  const Point b{a.x + 701'408'733, a.y + 433'494'437};
  const Point p{a.x + 433'494'437, a.y + 267'914'296};
  EXPECT_EQ(std::abs(turn(a, b, p)), 1);
  EXPECT_EQ(turn(a, p, b), -turn(a, b, p));
  EXPECT_EQ(cross(offset(a, b), offset(a, p)), 0);
}

TEST(Lattice, OnlyInteriorMeetingsAreProperCrossings) {
  const Span s{{0, 0}, {10, 0}};
  EXPECT_TRUE(cross_properly(s, {{5, -1}, {5, 1}}));
  EXPECT_FALSE(cross_properly(s, {{5, 0}, {5, 1}}));
  EXPECT_FALSE(cross_properly(s, {{5, 0}, {15, 0}}));
  EXPECT_FALSE(cross_properly(s, {{11, -1}, {11, 1}}));
}

TEST(Lattice, DistanceIsExactAtTheLimit) {
  const Span slanted{{-300'000'000, -400'000'000}, {300'000'000, 400'000'000}};
  EXPECT_FALSE(nearer_than({-400, 300}, slanted, 500));
  EXPECT_TRUE(nearer_than({-400, 299}, slanted, 500));
  EXPECT_FALSE(nearer_than({300'000'300, 400'000'400}, slanted, 500));
  EXPECT_TRUE(nearer_than({300'000'300, 400'000'399}, slanted, 500));
}

}  // namespace
}  // namespace cardo::lattice
