#pragma once

#include <cardo/box_grid.hpp>
#include <cardo/network.hpp>

namespace cardo {

/// The boxes of the roads from kerb to kerb, indexed by edge. Tunnels are left out.
inline BoxGrid surface_road_grid(const Network& roads) {
  std::vector<Box> boxes;
  boxes.reserve(roads.edges.size());
  for (const EdgeId id : roads.edges.ids()) {
    boxes.push_back(roads.edges[id].is_tunnel() ? Box{}
                                                : roads.segment(id).box().grown(roads.class_of(id).width / 2));
  }
  return BoxGrid(std::move(boxes));
}

}  // namespace cardo
