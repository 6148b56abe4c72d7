#include <cardo/box_grid.hpp>
#include <cardo/random.hpp>

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "geometry/segment_index.hpp"

namespace cardo {
namespace {

/// Mostly short, now and then across the whole area, and often along an axis.
Segment any_segment(Random& draws, const Box& area, double usual_length) {
  const Vec2 a = draws.point_in(area);
  if (draws.chance(0.02)) return {a, draws.point_in(area)};
  const Vec2 heading = draws.chance(0.3) ? Vec2{1, 0} : draws.heading();
  return {a, area.clamp(a + heading * draws.uniform(0, usual_length))};
}

TEST(SegmentIndex, FindsAllThatBruteForceFindsWhileItFillsEmptiesAndResizes) {
  for (const double side : {200.0, 5000.0, 1e6}) {
    const Box area = Box::around(Vec2{}, side / 2);
    Random draws(1);
    SegmentIndex index(area);
    const std::int64_t first_cell = index.cell_size();
    std::map<std::uint32_t, lattice::Span> present;
    for (std::uint32_t id = 0; id < 2000; ++id) {
      const Segment s = any_segment(draws, area, side / 40);
      const lattice::Span span{lattice::nearest(s.a), lattice::nearest(s.b)};
      if (id % 10 == 0) {
        const double margin = draws.uniform(0, side / 50);
        std::set<std::uint32_t> found;
        index.for_each_near(span, lattice::millimetres(margin),
                            [&](const auto& entry) { found.insert(entry.id); });
        for (const auto& [other, its_span] : present) {
          ASSERT_TRUE(found.contains(other) || distance(metres(span), metres(its_span)) > margin - 0.001)
              << side << " " << id;
        }
        for (const std::uint32_t other : found) ASSERT_TRUE(present.contains(other));
      }
      index.insert({present[id] = span, id});
      if (draws.chance(0.3)) {
        const auto gone = present.lower_bound(static_cast<std::uint32_t>(draws.index(id + 1)));
        index.erase({gone->second, gone->first});
        present.erase(gone);
      }
    }
    EXPECT_TRUE(side == 5000 || index.cell_size() != first_cell);
  }
}

TEST(BoxGrid, ReportsExactlyTheTouchingBoxesOnce) {
  for (const double gap_between_towns : {0.0, 9e5}) {
    Random draws(2);
    const auto any_box = [&] {
      const Vec2 town{draws.chance(0.5) ? gap_between_towns : 0, 0};
      return any_segment(draws, Box::around(town, 1000), 60).box();
    };
    std::vector<Box> boxes{Box{}};
    while (boxes.size() < 1500) boxes.push_back(any_box());
    const BoxGrid grid(boxes);
    for (int i = 0; i < 300; ++i) {
      const Box query = any_box();
      std::vector<std::size_t> found;
      std::vector<std::size_t> expected;
      grid.for_each(query, [&](std::size_t index) { found.push_back(index); });
      for (std::size_t index = 0; index < boxes.size(); ++index) {
        if (boxes[index].touches(query)) expected.push_back(index);
      }
      std::ranges::sort(found);
      ASSERT_EQ(found, expected);
    }
  }
}

}  // namespace
}  // namespace cardo
