// Collects the streets of a file, and makes a Network of them. What the readers have in common.
#pragma once

#include <cardo/network.hpp>

#include <span>
#include <unordered_set>

#include "geo/projection.hpp"

namespace cardo::geo {

/// What a file says of a street, as text in OpenStreetMap's words. Any of it may be empty or nonsense.
struct StreetTags {
  std::string highway{};  ///< Or the name of any other class.
  std::string name{};
  std::string bridge{};
  std::string tunnel{};
  std::string layer{};
  std::optional<double> width{};  ///< Of a class that is neither standard nor OpenStreetMap's (m).

  bool is_bridge() const;
  /// A bridge with no layer is on level 1, and a tunnel on level -1.
  std::int8_t level() const;
};

class StreetPlan {
 public:
  explicit StreetPlan(const std::filesystem::path& file) : file_(file), extent_(file) {}

  /// Streets join only where they share a node. One that no street uses is left out.
  NodeId add_node(LatLon place);
  /// A pair of nodes that is already joined, either way round, is not joined again.
  void add_street(std::span<const NodeId> nodes, const StreetTags& tags);
  /// Throws an InputError if there are no streets, or if they lie past the limit.
  Placed<Network> finish(const Map& map) &&;

 private:
  std::filesystem::path file_;
  Extent extent_;
  Table<NodeId, LatLon> places_;
  Network network_;
  std::unordered_set<std::uint64_t> joined_;
};

/// The id of the class with this name, which is added if it is new. `width` is as in StreetTags.
RoadClassId class_named(Table<RoadClassId, RoadClass>& classes, const std::string& name,
                        std::optional<double> width);

}  // namespace cardo::geo
