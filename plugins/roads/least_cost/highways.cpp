#include "roads/least_cost/highways.hpp"

#include <cardo/pruning.hpp>

#include <set>

namespace cardo::least_cost {
namespace {

bool is_highway(const RoadBuilder& roads, EdgeId edge) { return roads.class_of(edge).rank == 0; }

}  // namespace

std::optional<NodeId> highway_through(const RoadBuilder& roads, Vec2 centre) {
  std::vector<NodeId> ends;
  for (const EdgeId edge : roads.edges_near(centre, served_within)) {
    if (is_highway(roads, edge)) ends.insert(ends.end(), {roads.edge(edge).u, roads.edge(edge).v});
  }
  if (ends.empty()) return std::nullopt;
  return std::ranges::min(ends, {}, [&](NodeId node) { return distance(roads.position(node), centre); });
}

bool has_exit(const Map& map, const RoadBuilder& roads, const Segment& border) {
  const Box inner = map.box().grown(-1);
  return std::ranges::any_of(roads.edges_near(border, length(border)), [&](EdgeId edge) {
    const Segment road = roads.segment(edge);
    return is_highway(roads, edge) && !(inner.contains(road.a) && inner.contains(road.b));
  });
}

Region bridge_decks(const RoadBuilder& roads) {
  std::vector<Polygon> decks;
  for (const EdgeId edge : roads.bridges()) {
    const Segment span = roads.segment(edge);
    const Vec2 margin = unit(span.b - span.a) * 2;
    decks.push_back(rectangle({span.a + margin, span.b - margin}, 0.1));
  }
  return Region(std::move(decks));
}

std::vector<RouteEnd> starts_from(const RoadBuilder& roads, Vec2 from, double cost_per_metre) {
  const std::optional<NodeId> first = highway_through(roads, from);
  if (!first) return {{.at = from}};
  std::vector<RouteEnd> starts;
  Table<NodeId, bool> reached(roads.node_ids().count);
  std::set<std::pair<double, NodeId>> open{{0, *first}};
  while (!open.empty()) {
    const auto [travelled, node] = open.extract(open.begin()).value();
    if (reached[node]) continue;
    reached[node] = true;
    RouteEnd& start = starts.emplace_back(RouteEnd{roads.position(node), travelled * cost_per_metre});
    for (const EdgeId edge : roads.edges_at(node)) {
      if (!is_highway(roads, edge)) continue;
      const NodeId next = roads.edge(edge).other_end(node);
      start.taken.push_back(unit(roads.position(next) - start.at));
      open.emplace(travelled + length(roads.segment(edge)), next);
    }
    start.priority = static_cast<double>(start.taken.size());  // a junction knows best which headings are taken
  }
  return starts;
}

bool build_highway(const RouteCosts& costs, RoadBuilder& roads, const Polyline& route) {
  constexpr int most_skipped = 3;
  Policy policy{.road_class = road_class::highway,
                .meeting = Meeting::cross,
                .bank_gap = 10,
                .longest_bridge = costs.prices().longest_bridge + 4};
  const Polyline line = rounded(costs, route, !roads.edges_near(route.front(), 1).empty());
  Vec2 tip = line.front();
  NodeId end = none<NodeId>;
  // Among an earlier rule's roads a piece may be refused. It then tries other snaps, and then the next point.
  int skipped = 0;
  for (std::size_t i = 1; i < line.size() && skipped <= most_skipped; ++i) {
    Outcome built;
    for (const double snap : {2, 0, 6}) {
      policy.snap = snap;
      if (!built) built = roads.propose(tip, line[i], policy);
    }
    skipped = built ? 0 : skipped + 1;
    if (built) tip = roads.position(end = built.end);
  }
  if (skipped > most_skipped && end != none<NodeId>) remove_dead_end(roads, end);
  return skipped <= most_skipped;
}

}  // namespace cardo::least_cost
