// Real roads on different levels may run right above each other, which a planar drawing cannot show.
#pragma once

#include <cardo/network.hpp>

namespace cardo::import {

/// Moves nodes on the map, by 4 m at most, until none is so near to a road on another level that the builder
/// would take it for a junction. Each level of a crossing first gets a node of its own. Returns how many were
/// moved.
std::size_t keep_levels_apart(Network& roads, const Box& map);

}  // namespace cardo::import
