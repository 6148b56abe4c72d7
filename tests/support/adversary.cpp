#include "support/adversary.hpp"

#include <cardo/blocks.hpp>

#include "support/invariants.hpp"

namespace cardo::test {
namespace {

std::vector<std::array<double, 4>> drawing(const Network& roads) {
  std::vector<std::array<double, 4>> lines;
  for (const EdgeId id : roads.edges.ids()) {
    const auto [a, b] = roads.segment(id);
    lines.push_back({a.x, a.y, b.x, b.y});
  }
  return lines;
}

}  // namespace

Site hostile_site(std::size_t which) {
  const double side = std::array{30.0, 120.0, 2000.0, RoadBuilder::longest_side}.at(which % 4);
  const Polygon lake{
      {Vec2{0.1, 0} * side, Vec2{0.3, 0.1} * side, Vec2{0.2, 0.3} * side, Vec2{0.1, 0.2} * side}};
  return {.map = {side, side}, .ground = {.water = Region({lake})}};
}

Vec2 Adversary::nudge() {
  const Vec2 way =
      chance(0.5) ? direction(2 * pi * uniform_()) : pick<Vec2>({{1, 0}, {0, 1}, {-1, 0}, {0, -1}});
  return way * pick({0.0, 0.0004, 0.001, 0.499, 0.5, 0.501, 0.75, 0.751, 2.0});
}

Vec2 Adversary::point() {
  const Box map = site_->map.box();
  const std::vector<EdgeId> edges = roads_->edges();
  const double kind = uniform_();
  if (kind < 0.02) return {pick({std::nan(""), infinity, -1e300, 3e6}), 0};
  const Vec2 anywhere{mix(map.min.x, map.max.x, uniform_()), mix(map.min.y, map.max.y, uniform_())};
  if (kind < 0.05) return {pick({map.min.x, map.max.x, map.max.x + 0.001}), anywhere.y};
  if (kind < 0.25 || edges.empty()) return anywhere;
  const double pitch = site_->map.width / 10;
  if (kind < 0.45) return {pitch * std::round(anywhere.x / pitch), pitch * std::round(anywhere.y / pitch)};
  const Segment edge = roads_->segment(edges[index(edges.size())]);
  const Vec2 on_its_line = edge.at(pick({0.0, 1.0, 0.5, 2.0, -0.5, uniform_()}));
  return on_its_line + nudge();
}

Policy Adversary::any_policy() {
  const auto distance = [&] {
    return pick({0.0, 0.0, 0.0, 0.6, 3.0, site_->map.width / 10, -4.0, std::nan("")});
  };
  return {.meeting = pick({Meeting::stop, Meeting::cross, Meeting::cross, Meeting::refuse}),
          .snap = distance(),
          .reach = chance(0.02) ? infinity : distance(),
          .least_angle = pick({0.0, 0.0, 0.0, 0.3, std::nan("")}),
          .parallel_gap = chance(0.2) ? distance() : 0,
          .bank_gap = distance(),
          .longest_bridge = pick({0.0, infinity}),
          .level = pick<std::int8_t>({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 1}),
          .imported = chance(0.1),
          .bridge = chance(0.05)};
}

Outcome Adversary::propose() {
  Polyline line{point()};
  do {
    line.push_back(chance(0.3) ? line.back() + nudge() * 20 : point());
  } while (line.size() < 12 && chance(0.3));
  const Policy policy = any_policy();
  const auto from = static_cast<NodeId>(index(roads_->node_ids().count + 2));
  roads_->prefetch(from, line.back());
  return chance(0.2) ? roads_->propose(from, line.back(), policy) : roads_->propose(line, policy);
}

std::string Adversary::act() {
  if (chance(0.05)) roads_->remove(static_cast<EdgeId>(index(roads_->edge_count() + 5)));
  const auto before = drawing(roads_->network());
  if (propose()) return broken_invariant(*site_, roads_->network(), false);
  return drawing(roads_->network()) == before ? "" : "a rejected proposal has changed the network";
}

std::string fault_in_the_end(const Site& site, const Network& roads) {
  const Faces faces = find_faces(roads);
  std::ptrdiff_t sides = 0;
  for (const Walk& walk : faces.outside) sides += std::ssize(walk);
  for (const Block& block : faces.blocks) {
    if (area(block.shape) <= 0) return "a block has no area";
    for (const Walk& walk : block.walks) sides += std::ssize(walk);
  }
  if (sides != 2 * std::ranges::count(roads.edges, false, &Edge::is_tunnel))
    return "the faces miss or repeat a side";
  return broken_invariant(site, roads);
}

}  // namespace cardo::test
