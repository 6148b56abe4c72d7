// Works out where lines join, for files that do not say so.
#pragma once

#include <cardo/data_file.hpp>
#include <cardo/layer.hpp>
#include <cardo/segment.hpp>

namespace cardo::streets {

using Crossings = DataFile::Crossings;

/// Points this near to each other (m) are one, and an end this near to a line joins it.
inline constexpr double join_distance = 0.1;

/// The file's own names for the nodes that a line runs between, in no order.
struct NodeIds {
  std::vector<std::string> names{};
  bool lie_along = false;  ///< Some are not at its ends.
};

struct DrawnLine {
  Polyline points;  ///< m
  int level = 0;
  NodeIds ids{};
};

struct Noded {
  Table<NodeId, Vec2> nodes;
  std::vector<std::vector<NodeId>> lines;  ///< In the order given.
  std::size_t junctions_made = 0;          ///< Where lines crossed on one level with no common vertex.
  std::size_t overpasses = 0;              ///< Such places that were left apart, with no ids to say so.
  Polyline near_misses;                    ///< Dead ends that stop within a metre of another line.
};

/// Lines join where they share a vertex, where one ends on another and where they overlap, unless their levels
/// or their ids part them. With `Crossings::automatic`, those that only cross join unless the other junctions
/// show that the file has a vertex wherever streets meet. Throws std::length_error past five million crossings.
Noded node_lines(std::vector<DrawnLine> lines, Crossings crossings);

}  // namespace cardo::streets
