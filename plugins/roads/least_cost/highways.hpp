// Between a route and the network: where a new highway may leave the old ones, and building it.
#pragma once

#include <cardo/road_builder.hpp>
#include <cardo/routing.hpp>

namespace cardo::least_cost {

inline constexpr double served_within = 100;  ///< From a centre to a highway that passes through it (m).

/// The node of a highway that passes through a centre, if one does.
std::optional<NodeId> highway_through(const RoadBuilder& roads, Vec2 centre);

/// Whether a highway leaves the map by a stretch of its border, or within that stretch's length of it.
bool has_exit(const Map& map, const RoadBuilder& roads, const Segment& border);

/// The bridges so far, short of their ends: no road may join one midway.
Region bridge_decks(const RoadBuilder& roads);

/// Every node of the highways that pass through `from`, priced by the way there along them; or, if none
/// does, `from` itself.
std::vector<RouteEnd> starts_from(const RoadBuilder& roads, Vec2 from, double cost_per_metre);

/// Rounds off a route and builds it, and says whether it could. If not, it is taken back to its last
/// junction.
bool build_highway(const RouteCosts& costs, RoadBuilder& roads, const Polyline& route);

}  // namespace cardo::least_cost
