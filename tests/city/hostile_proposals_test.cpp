#include <cardo/blocks.hpp>
#include <cardo/random.hpp>
#include <cardo/road_builder.hpp>

#include <gtest/gtest.h>

#include "support/invariants.hpp"

namespace cardo::test {
namespace {

/// Proposes what a careless or malicious rule might: near misses, exact overlaps and values that are not
/// numbers.
class Adversary {
 public:
  Adversary(int seed, const Site& site, RoadBuilder& roads) : draws_(seed), site_(&site), roads_(&roads) {}

  Outcome act() {
    Polyline line{point()};
    do {
      line.push_back(draws_.chance(0.3) ? line.back() + nudge() * 20 : point());
    } while (draws_.chance(0.3));
    const Policy policy = any_policy();
    if (draws_.chance(0.2))
      return roads_->propose(static_cast<NodeId>(draws_.index(roads_->node_ids().count + 2)), line.back(),
                             policy);
    return roads_->propose(line, policy);
  }

  void remove_something() {
    if (draws_.chance(0.05)) roads_->remove(static_cast<EdgeId>(draws_.index(roads_->edge_count() + 5)));
  }

 private:
  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[draws_.index(values.size())];
  }

  Vec2 nudge() {
    const Vec2 way = draws_.chance(0.5) ? draws_.heading() : pick<Vec2>({{1, 0}, {0, 1}, {-1, 0}, {0, -1}});
    return way * pick({0.0, 0.0004, 0.001, 0.499, 0.5, 0.501, 0.75, 0.751, 2.0});
  }

  Vec2 point() {
    const Box map = site_->map.box();
    const std::vector<EdgeId> edges = roads_->edges();
    const double kind = draws_.uniform();
    if (kind < 0.02) return {pick({std::nan(""), infinity, -1e300, 3e6}), 0};
    if (kind < 0.05)
      return {pick({map.min.x, map.max.x, map.max.x + 0.001}), draws_.uniform(map.min.y, map.max.y)};
    const Vec2 anywhere = draws_.point_in(map);
    if (kind < 0.25 || edges.empty()) return anywhere;
    const double pitch = site_->map.width / 10;
    if (kind < 0.45) return {pitch * std::round(anywhere.x / pitch), pitch * std::round(anywhere.y / pitch)};
    const Segment edge = roads_->segment(edges[draws_.index(edges.size())]);
    const Vec2 on_its_line = edge.at(pick({0.0, 1.0, 0.5, 2.0, -0.5, draws_.uniform()}));
    return on_its_line + nudge();
  }

  Policy any_policy() {
    const auto distance = [&] {
      return pick({0.0, 0.0, 0.0, 0.6, 3.0, site_->map.width / 10, -4.0, std::nan("")});
    };
    return {.meeting = pick({Meeting::stop, Meeting::cross, Meeting::cross, Meeting::refuse}),
            .snap = distance(),
            .reach = draws_.chance(0.02) ? infinity : distance(),
            .least_angle = pick({0.0, 0.0, 0.0, 0.3, std::nan("")}),
            .parallel_gap = draws_.chance(0.8) ? 0 : distance(),
            .bank_gap = distance(),
            .longest_bridge = pick({0.0, infinity}),
            .level = pick<std::int8_t>({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 1})};
  }

  Random draws_;
  const Site* site_;
  RoadBuilder* roads_;
};

std::vector<std::array<double, 4>> drawing(const Network& roads) {
  std::vector<std::array<double, 4>> lines;
  for (const EdgeId id : roads.edges.ids()) {
    const auto [a, b] = roads.segment(id);
    lines.push_back({a.x, a.y, b.x, b.y});
  }
  return lines;
}

class HostileProposals : public testing::TestWithParam<int> {};

TEST_P(HostileProposals, NeverBreakAnInvariant) {
  const double side = std::array{30.0, 120.0, 2000.0, RoadBuilder::longest_side}.at(GetParam() % 4);
  const Polygon lake{
      {Vec2{0.1, 0} * side, Vec2{0.3, 0.1} * side, Vec2{0.2, 0.3} * side, Vec2{0.1, 0.2} * side}};
  const Site site{.map = {side, side}, .ground = {.water = Region({lake})}};
  RoadBuilder roads(site);
  Adversary adversary(GetParam(), site, roads);
  const Tally tally = roads.run(100'000, [&] {
    for (int call = 0; call < 700; ++call) {
      adversary.remove_something();
      const auto before = drawing(roads.network());
      if (adversary.act()) {
        ASSERT_EQ(broken_invariant(site, roads.network(), false), "") << "after call " << call;
      } else {
        ASSERT_EQ(drawing(roads.network()), before) << "after call " << call;
      }
    }
  });
  const Network network = roads.network();
  EXPECT_EQ(broken_invariant(site, network), "");
  EXPECT_EQ(tally.total(), 700);
  for (const std::uint64_t count : tally.verdicts) EXPECT_GT(count, 5);

  // Whatever came of it, its faces use each side of each surface edge once.
  const Faces faces = find_faces(network);
  std::size_t sides = 0;
  for (const Walk& walk : faces.outside) sides += walk.size();
  for (const Block& block : faces.blocks) {
    EXPECT_GT(area(block.shape), 0);
    for (const Walk& walk : block.walks) sides += walk.size();
  }
  EXPECT_EQ(sides, 2 * std::ranges::count(network.edges, false, &Edge::is_tunnel));
}

INSTANTIATE_TEST_SUITE_P(Seeds, HostileProposals, testing::Range(0, 24));

}  // namespace
}  // namespace cardo::test
