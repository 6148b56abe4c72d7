// The edges at each node of a network that need not be planar.
#pragma once

#include <cardo/network.hpp>

namespace cardo::streets {

class Adjacency {
 public:
  explicit Adjacency(const Network& roads) : roads_(&roads), edges_at_(roads.nodes.size()) {
    for (const EdgeId id : roads.edges.ids()) {
      edges_at_[roads.edges[id].u].push_back(id);
      edges_at_[roads.edges[id].v].push_back(id);
    }
  }

  const std::vector<EdgeId>& operator[](NodeId node) const { return edges_at_[node]; }

  /// Whether roads lead from `from` to `goal`, a point of that edge, within `reach` (m). For short distances.
  bool leads_to(NodeId from, EdgeId edge, Vec2 goal, double reach) const {
    std::vector<std::pair<NodeId, double>> found{{from, 0}};
    for (std::size_t i = 0; i < found.size(); ++i) {
      const auto [node, gone] = found[i];
      for (const EdgeId next : edges_at_[node]) {
        if (next == edge && gone + distance(roads_->nodes[node].position, goal) <= reach) return true;
        const std::pair step(roads_->edges[next].other_end(node), gone + length(roads_->segment(next)));
        const auto beats_it = [&](const auto& known) {
          return known.first == step.first && known.second <= step.second;
        };
        if (step.second < reach && std::ranges::none_of(found, beats_it)) found.push_back(step);
      }
    }
    return false;
  }

 private:
  const Network* roads_;
  Table<NodeId, std::vector<EdgeId>> edges_at_;
};

}  // namespace cardo::streets
