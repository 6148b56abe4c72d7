#include "support/invariants.hpp"

#include <fmt/core.h>

#include <numeric>

namespace cardo::test {
namespace {

__extension__ using Wide = __int128;

struct Whole {
  Wide x, y;
  explicit Whole(Vec2 p) : x(std::llround(p.x * 1000)), y(std::llround(p.y * 1000)) {}
};

Wide twice_area(Whole a, Whole b, Whole c) { return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x)); }
Wide dot_from(Whole a, Whole b, Whole c) { return ((b.x - a.x) * (c.x - a.x)) + ((b.y - a.y) * (c.y - a.y)); }

bool too_near(Vec2 point, const Segment& edge) {
  constexpr Wide squared_clearance = Wide{500} * 500;
  const Whole p(point);
  const Whole a(edge.a);
  const Whole b(edge.b);
  if (dot_from(p, a, a) < squared_clearance || dot_from(p, b, b) < squared_clearance) return true;
  const Wide area = twice_area(a, b, p);
  return dot_from(a, b, p) > 0 && dot_from(b, a, p) > 0 && area * area < squared_clearance * dot_from(a, b, b);
}

bool straddles(const Segment& s, const Segment& t) {
  return twice_area(Whole(s.a), Whole(s.b), Whole(t.a)) * twice_area(Whole(s.a), Whole(s.b), Whole(t.b)) < 0;
}

const char* fault_between(const Network& roads, EdgeId first, EdgeId second) {
  int shared = 0;
  for (const auto& [one, other] : {std::pair(first, second), std::pair(second, first)}) {
    for (const NodeId node : {roads.edges[one].u, roads.edges[one].v}) {
      const bool is_shared = node == roads.edges[other].u || node == roads.edges[other].v;
      shared += is_shared ? 1 : 0;
      if (!is_shared && too_near(roads.nodes[node].position, roads.segment(other))) return "come too near";
    }
  }
  if (shared > 2) return "are the same";
  const Segment s = roads.segment(first);
  const Segment t = roads.segment(second);
  return straddles(s, t) && straddles(t, s) ? "cross" : nullptr;
}

/// Every pair whose extents in x come within a metre.
std::string fault_among_edges(const Network& roads) {
  std::vector<std::pair<Box, EdgeId>> boxes;
  for (const EdgeId id : roads.edges.ids()) boxes.emplace_back(roads.segment(id).box().grown(0.5), id);
  std::ranges::sort(boxes, {}, [](const auto& entry) { return entry.first.min.x; });
  for (auto one = boxes.begin(); one != boxes.end(); ++one) {
    for (auto other = one + 1; other != boxes.end() && other->first.min.x <= one->first.max.x; ++other) {
      const char* fault =
          one->first.touches(other->first) ? fault_between(roads, one->second, other->second) : nullptr;
      if (fault != nullptr)
        return fmt::format("edges {} and {} {}", index_of(one->second), index_of(other->second), fault);
    }
  }
  return {};
}

bool in_water(const Site& site, const Segment& s) {
  bool wet = false;
  for (const Polygon& water : site.ground.water.polygons()) {
    wet = wet || contains(water, s.a);
    for_each_side(
        water, [&](const Segment& shore) { wet = wet || (shore.box().touches(s.box()) && meeting(s, shore)); });
  }
  return wet;
}

}  // namespace

std::string broken_invariant(const Site& site, const Network& roads, bool finished) {
  Table<NodeId, int> degrees(roads.nodes.size());
  for (const EdgeId id : roads.edges.ids()) {
    const Edge& edge = roads.edges[id];
    ++degrees[edge.u];
    ++degrees[edge.v];
    if (length(roads.segment(id)) < 0.4999) return fmt::format("edge {} has no length", index_of(id));
    if (!edge.bridge && !edge.is_tunnel() && in_water(site, roads.segment(id)))
      return fmt::format("edge {} is in water", index_of(id));
  }
  for (const NodeId id : roads.nodes.ids()) {
    const Vec2 p = roads.nodes[id].position;
    if (degrees[id] == 0) return fmt::format("node {} has no edge", index_of(id));
    if (!site.map.box().grown(0.001).contains(p)) return fmt::format("node {} is off the map", index_of(id));
    if (p.x != std::round(p.x * 1000) / 1000 || p.y != std::round(p.y * 1000) / 1000)
      return fmt::format("node {} is off the lattice", index_of(id));
    if (finished && degrees[id] == 1 && in_water(site, {p, p}))
      return fmt::format("node {} is a dead end in water", index_of(id));
  }
  return fault_among_edges(roads);
}

}  // namespace cardo::test
