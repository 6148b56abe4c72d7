#include "geo/street_plan.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/locale/encoding_utf.hpp>

#include <charconv>

#include "geo/highways.hpp"

namespace cardo::geo {
namespace {

/// Files say no in many ways, and yes in many more: "viaduct", "movable", "T".
bool says_yes(const std::string& tag) {
  constexpr std::array noes{"", "no", "n", "false", "f", "0", "0.0", "nan", "none", "null"};
  return std::ranges::none_of(noes, [&](const char* no) { return boost::iequals(tag, no); });
}

std::string valid_utf8(const std::string& text) { return boost::locale::conv::utf_to_utf<char>(text); }

}  // namespace

bool StreetTags::is_bridge() const { return says_yes(bridge); }

std::int8_t StreetTags::level() const {
  constexpr int most = 100;
  std::optional<int> given;
  const char* digits = layer.data() + (layer.starts_with('+') ? 1 : 0);
  if (int number = 0; std::from_chars(digits, layer.data() + layer.size(), number).ec == std::errc())
    given = std::clamp(number, -most, most);
  if (is_bridge()) return static_cast<std::int8_t>(std::max(0, given.value_or(1)));
  // A passage through a building is a street like any other.
  if (says_yes(tunnel) && tunnel != "building_passage")
    return static_cast<std::int8_t>(std::min(-1, given.value_or(-1)));
  return static_cast<std::int8_t>(given.value_or(0));
}

RoadClassId class_named(Table<RoadClassId, RoadClass>& classes, const std::string& name,
                        std::optional<double> width) {
  const auto known = std::ranges::find(classes, name, &RoadClass::name);
  if (known != classes.end()) return static_cast<RoadClassId>(known - classes.begin());
  // A column of free text would fill the table, and leave none of it to later rules.
  constexpr std::size_t most_classes = 100;
  if (name.empty() || classes.size() >= most_classes) return road_class::street;

  constexpr double widest = 200;
  const Highway* highway = find_highway(name);
  RoadClass kind = classes[highway != nullptr ? highway->like : road_class::lane];
  kind.name = name;
  if (highway != nullptr) {
    kind.width = highway->width;
  } else if (width && *width > 0 && *width <= widest) {
    kind.width = *width;
  }
  return classes.add(kind);
}

NodeId StreetPlan::add_node(LatLon place) { return places_.add(place); }

void StreetPlan::add_street(std::span<const NodeId> nodes, const StreetTags& tags) {
  const std::string name = valid_utf8(tags.name);
  Edge edge{.road_class = class_named(network_.classes, valid_utf8(tags.highway), tags.width),
            .level = tags.level(),
            .imported = true};
  edge.bridge = tags.is_bridge() || edge.level > 0;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    edge.u = nodes[i - 1];
    edge.v = nodes[i];
    const auto [low, high] = std::minmax(edge.u, edge.v);
    if (low == high || !joined_.insert((index_of(low) << 32U) | index_of(high)).second) continue;
    const EdgeId added = network_.edges.add(edge);
    if (!name.empty()) network_.edges.annotate(added, "name", name);
  }
}

Placed<Network> StreetPlan::finish(const Map& map) && {
  if (network_.edges.empty()) throw InputError(file_.string() + " holds no streets");
  Table<NodeId, NodeId> renumbered(places_.size(), none<NodeId>);
  Table<NodeId, LatLon> used;
  for (Edge& edge : network_.edges) {
    for (NodeId* end : {&edge.u, &edge.v}) {
      if (renumbered[*end] == none<NodeId>) renumbered[*end] = used.add(places_[*end]);
      *end = renumbered[*end];
    }
  }
  for (const LatLon place : used) extent_.add(place);

  const LatLon origin = extent_.origin_on(map);
  const Projection projection(origin);
  Box bounds;
  for (const LatLon place : used)
    bounds.add(network_.nodes.emplace_back(Node{projection.to_metres(place)}).position);
  return {std::move(network_), origin, bounds, extent_.in_words()};
}

}  // namespace cardo::geo
