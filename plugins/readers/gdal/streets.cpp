// A layer of lines has no topology, so it is inferred: lines join where they share a vertex, unless one of them
// only passes over or under the others there.
#include <map>
#include <set>
#include <unordered_map>

#include "geo/street_plan.hpp"
#include "gis/shapes.hpp"
#include "readers/gdal/attributes.hpp"
#include "readers/gdal/contents.hpp"

namespace cardo::gis {
namespace {

enum class SpotId : std::uint32_t {};

/// The distinct places of the vertices. Two within about 5 mm are one, which forgives rounding.
class Spots {
 public:
  SpotId at(Vec2 degrees) {
    if (degrees.x > 180 - tolerance) degrees.x -= 360;
    const Box near = Box::around(degrees, tolerance);
    for (std::uint64_t y = cell_of(near.min.y); y <= cell_of(near.max.y); ++y) {
      for (std::uint64_t x = cell_of(near.min.x); x <= cell_of(near.max.x); ++x) {
        const auto [first, last] = by_cell_.equal_range(key(x, y));
        for (auto entry = first; entry != last; ++entry) {
          if (near.contains(places_[entry->second])) return entry->second;
        }
      }
    }
    return by_cell_.emplace(key(cell_of(degrees.x), cell_of(degrees.y)), places_.add(degrees))->second;
  }

  const Table<SpotId, Vec2>& places() const { return places_; }

 private:
  static constexpr double tolerance = 5e-8;  // degrees
  static std::uint64_t cell_of(double degrees) { return static_cast<std::uint64_t>((degrees + 361) * 3e5); }
  static std::uint64_t key(std::uint64_t x, std::uint64_t y) { return (x << 32U) | y; }

  Table<SpotId, Vec2> places_;
  std::unordered_multimap<std::uint64_t, SpotId> by_cell_;
};

struct Line {
  std::vector<SpotId> spots;
  StreetAttributes attributes;
};

/// The lines of one level at one spot.
struct Storey {
  std::set<SpotId> neighbours;
  bool has_end = false;
};

using SpotLevel = std::pair<SpotId, int>;

/// What meets at each spot that a bridge or a tunnel passes through.
std::map<SpotId, std::map<int, Storey>> stacks_of(const std::vector<Line>& lines) {
  std::map<SpotId, std::map<int, Storey>> stacks;
  for (const Line& line : lines) {
    if (line.attributes.tags.level() == 0) continue;
    for (std::size_t i = 1; i + 1 < line.spots.size(); ++i) stacks[line.spots[i]];
  }
  for (const auto& [spots, attributes] : lines) {
    for (std::size_t i = 0; i < spots.size(); ++i) {
      const auto stack = stacks.find(spots[i]);
      if (stack == stacks.end()) continue;
      Storey& storey = stack->second[attributes.tags.level()];
      if (i > 0) storey.neighbours.insert(spots[i - 1]);
      if (i + 1 < spots.size()) storey.neighbours.insert(spots[i + 1]);
      storey.has_end = storey.has_end || i == 0 || i + 1 == spots.size();
    }
  }
  return stacks;
}

/// The levels that keep to themselves at a spot. A bridge joins what it meets where it ends, and in its middle
/// only a lone road that ends there, which is a ramp.
std::set<SpotLevel> passing_levels(const std::vector<Line>& lines) {
  std::set<SpotLevel> passing;
  for (const auto& [spot, stack] : stacks_of(lines)) {
    std::size_t arms = 0;
    for (const auto& [level, storey] : stack) arms += storey.neighbours.size();
    for (const auto& [level, storey] : stack) {
      if (level != 0 && !storey.has_end && arms - storey.neighbours.size() > 1) passing.emplace(spot, level);
    }
  }
  for (const auto& [spots, attributes] : lines) {
    if (attributes.starts_at_crossing) passing.emplace(spots.front(), attributes.tags.level());
    if (attributes.ends_at_crossing) passing.emplace(spots.back(), attributes.tags.level());
  }
  return passing;
}

}  // namespace

Placed<Network> read_streets(const DataFile& file, const Map& map, Context& context) {
  const SourceLayer layer(file, SourceLayer::Holds::lines);
  const StreetFields fields(layer.fields());
  Spots spots;
  std::vector<Line> lines;
  layer.for_each(context, [&](const OGRFeature& feature, const OGRGeometry& shape) {
    for (Polyline& points : lines_in(shape)) {
      layer.to_degrees(points);
      Line& line = lines.emplace_back(Line{{}, fields.read(feature)});
      for (const Vec2 point : points) {
        const SpotId spot = spots.at(point);
        if (line.spots.empty() || spot != line.spots.back()) line.spots.push_back(spot);
      }
    }
  });

  geo::StreetPlan plan(file.path);
  const auto add_node = [&](SpotId spot) {
    return plan.add_node({spots.places()[spot].y, spots.places()[spot].x});
  };
  Table<SpotId, NodeId> shared;
  for (const SpotId spot : spots.places().ids()) shared.add(add_node(spot));
  std::map<SpotLevel, NodeId> apart;
  for (const SpotLevel& passing : passing_levels(lines)) apart[passing] = add_node(passing.first);

  std::vector<NodeId> nodes;
  for (const Line& line : lines) {
    const int level = line.attributes.tags.level();
    nodes.clear();
    for (const SpotId spot : line.spots) {
      const auto own = apart.find({spot, level});
      nodes.push_back(own != apart.end() ? own->second : shared[spot]);
    }
    plan.add_street(nodes, line.attributes.tags);
  }
  return std::move(plan).finish(layer.placing(map));
}

}  // namespace cardo::gis
