// The separate pieces of a network. Measures of its form take the largest alone.
#pragma once

#include <cardo/street_graph.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>

namespace cardo {

struct Components {
  std::vector<std::uint32_t> of_junction;
  std::size_t count = 0;
  std::uint32_t largest = 0;

  bool in_largest(JunctionId id) const { return of_junction[index_of(id)] == largest; }
};

/// The largest has the most nodes before dissolving; of equals, the one with the earliest edge.
inline Components find_components(const StreetGraph& graph) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, boost::no_property,
                        boost::no_property, boost::vecS>
      joined(graph.junctions.size());
  for (const Street& street : graph.streets)
    boost::add_edge(index_of(street.from), index_of(street.to), joined);
  Components components{std::vector<std::uint32_t>(graph.junctions.size())};
  components.count = boost::connected_components(joined, components.of_junction.data());

  std::vector<std::pair<std::size_t, std::int64_t>> ranks(components.count,
                                                          {0, std::numeric_limits<std::int64_t>::min()});
  for (const std::uint32_t component : components.of_junction) ++ranks[component].first;
  for (const Street& street : graph.streets) {
    auto& [nodes, earliness] = ranks[components.of_junction[index_of(street.from)]];
    nodes += street.step_count - 1;
    for (const HalfEdge step : graph.steps_of(street))
      earliness = std::max(earliness, -static_cast<std::int64_t>(step.edge));
  }
  components.largest = static_cast<std::uint32_t>(std::ranges::max_element(ranks) - ranks.begin());
  return components;
}

}  // namespace cardo
