#include "roads/import/parting.hpp"

#include <cardo/box_grid.hpp>

#include <map>

#include "common/streets/adjacency.hpp"
#include "common/streets/overpasses.hpp"

namespace cardo::import {
namespace {

constexpr double gap = 1.1;  // m: beyond the builder's least snap radius, with room for its own snaps
constexpr std::array moves{0.6, 1.2, 2.0};  // m, in one round
constexpr int rounds = 2;                   // A move drags edges along, which may then crowd other nodes.

void part_crossings(Network& roads) {
  std::map<std::pair<NodeId, int>, NodeId> parted;
  for (Edge& edge : roads.edges) {
    for (NodeId* end : {&edge.u, &edge.v}) {
      if (!roads.nodes[*end].crossing) continue;
      const auto [node, is_new] = parted.try_emplace({*end, edge.level});
      if (is_new) node->second = roads.nodes.add({roads.nodes[*end].position});
      *end = node->second;
    }
  }
}

class Nudger {
 public:
  explicit Nudger(Network& roads) : roads_(&roads), edges_at_(roads) {
    std::vector<Box> boxes;
    for (const EdgeId id : roads.edges.ids())
      boxes.push_back(roads.segment(id).box().grown(rounds * moves.back()));
    grid_ = BoxGrid(std::move(boxes));
  }

  /// The shortest move that clears it, and of those the one that bends its roads least. False if it stays.
  bool nudge(NodeId node) {
    Vec2& position = roads_->nodes[node].position;
    const std::vector<Segment> others = strangers_near(node);
    const auto is_clear = [&](Vec2 p) {
      return std::ranges::all_of(others, [&](const Segment& other) { return distance(other, p) >= gap; });
    };
    if (is_clear(position)) return false;
    for (const double move : moves) {
      Polyline places;
      for (const Vec2 way : ways_from(node)) {
        const Vec2 place = position + (way * move);
        if (is_clear(place) && !makes_a_crossing(node, place)) places.push_back(place);
      }
      if (places.empty()) continue;
      position = std::ranges::min(places, {}, [&](Vec2 p) { return length_of_roads(node, p); });
      return true;
    }
    return false;
  }

 private:
  Vec2 far_end(EdgeId edge, NodeId node) const {
    return roads_->nodes[roads_->edges[edge].other_end(node)].position;
  }

  /// The roads nearby that are on another level, or that it reaches only by a detour.
  std::vector<Segment> strangers_near(NodeId node) const {
    constexpr double detour = 12;  // m
    const Vec2 position = roads_->nodes[node].position;
    std::vector<Segment> found;
    grid_.for_each(Box::around(position, moves.back() + gap), [&](std::size_t index) {
      const auto id = static_cast<EdgeId>(index);
      const Edge& other = roads_->edges[id];
      const Segment line = roads_->segment(id);
      if (other.u == node || other.v == node || distance(line, position) > moves.back() + gap) return;
      const auto differs = [&](EdgeId own) { return roads_->edges[own].level != other.level; };
      if (std::ranges::any_of(edges_at_[node], differs) ||
          !edges_at_.leads_to(node, id, nearest_point(line, position), detour))
        found.push_back(line);
    });
    return found;
  }

  /// Whether one of its roads would then cross another on its level.
  bool makes_a_crossing(NodeId node, Vec2 place) const {
    bool crosses = false;
    for (const EdgeId own : edges_at_[node]) {
      const Segment moved{place, far_end(own, node)};
      const NodeId far = roads_->edges[own].other_end(node);
      grid_.for_each(moved.box(), [&](std::size_t index) {
        const Edge& other = roads_->edges[static_cast<EdgeId>(index)];
        const bool is_joined = other.u == node || other.v == node || other.u == far || other.v == far;
        crosses = crosses || (!is_joined && other.level == roads_->edges[own].level &&
                              meeting(moved, roads_->segment(static_cast<EdgeId>(index))));
      });
    }
    return crosses;
  }

  /// Along its own roads, and all round.
  Polyline ways_from(NodeId node) const {
    constexpr int bearings = 16;
    Polyline ways;
    for (const EdgeId edge : edges_at_[node])
      ways.push_back(unit(far_end(edge, node) - roads_->nodes[node].position));
    for (int i = 0; i < bearings; ++i) ways.push_back(direction(2 * pi * i / bearings));
    return ways;
  }

  double length_of_roads(NodeId node, Vec2 position) const {
    double total = 0;
    for (const EdgeId edge : edges_at_[node]) total += distance(far_end(edge, node), position);
    return total;
  }

  Network* roads_;
  streets::Adjacency edges_at_;
  BoxGrid grid_;
};

}  // namespace

Parting keep_apart(Network& roads, const Box& map) {
  part_crossings(roads);
  const std::size_t overpasses = streets::add_overpasses(roads);
  Nudger nudger(roads);
  std::vector<bool> moved(roads.nodes.size());
  for (int round = 0; round < rounds; ++round) {
    for (const NodeId node : roads.nodes.ids()) {
      if (map.contains(roads.nodes[node].position) && nudger.nudge(node)) moved[index_of(node)] = true;
    }
  }
  return {overpasses, static_cast<std::size_t>(std::ranges::count(moved, true))};
}

}  // namespace cardo::import
