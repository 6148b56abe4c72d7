#include "readers/osm/extract.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>

#include <utility>

namespace cardo::osm {

void Extract::add_node(Id id, osmium::Location at, int version) {
  constexpr std::size_t most = 100'000'000;
  if (at.is_defined()) points_.push_back({id, at, version});
  if (points_.size() > most) {
    throw InputError(fmt::format("{} has over {} million nodes; cut out a city, as with `osmium extract`",
                                 file_->path.string(), most / 1'000'000));
  }
}

void Extract::add_node_to(Way& way, std::optional<Id> id, osmium::Location at) {
  const auto place = (static_cast<std::uint64_t>(at.x()) << 32U) | static_cast<std::uint32_t>(at.y());
  add_node(way.nodes.emplace_back(id.value_or(static_cast<Id>(place))), at);
}

void Extract::add_tag_to(Way& way, std::string_view key, std::string_view value) const {
  if (std::string folded = streets::fold_key(key); plan_.classifier().needs_tag(folded))
    way.tags.add(std::move(folded), value);
}

void Extract::add_way(Way way) {
  // History lists an object's versions in a row, and the last may be no street, or deleted.
  const auto [last_id, last_version] = std::exchange(last_way_, {way.id, way.version});
  if (last_id == way.id && last_version > 0 && way.version > last_version) refuse_history();
  if (way.tags["highway"].empty() && way.tags[streets::fold_key(file_->class_column)].empty()) return;
  const auto [known, is_new] = versions_.try_emplace(way.id, way.version);
  if (known->second != way.version && known->second > 0 && way.version > 0) refuse_history();
  ways_.push_back(std::move(way));
}

void Extract::add_remark(const std::string& remark) const {
  const std::string said = fmt::format("Overpass said \"{}\"", boost::trim_copy(remark));
  if (boost::icontains(remark, "error")) {
    throw InputError(fmt::format("{} is incomplete: {}; ask for a smaller area, or give the query more time",
                                 file_->path.string(), said));
  }
  context_->warn(fmt::format("{}: {}", file_->path.string(), said));
}

void Extract::refuse_history() const {
  throw InputError(
      file_->path.string() +
      " holds history or changes, with several versions of an object; take one moment of it with `osmium "
      "time-filter FILE -o now.osm.pbf`");
}

Placed<Network> Extract::finish(const Map& map) && {
  std::ranges::stable_sort(points_, {}, &Point::id);
  const auto are_versions = [](const Point& a, const Point& b) {
    return a.id == b.id && a.version != b.version && a.version > 0 && b.version > 0;
  };
  if (std::ranges::adjacent_find(points_, are_versions) != points_.end()) refuse_history();
  std::vector<NodeId> drawn(points_.size(), none<NodeId>);
  std::unordered_map<Id, NodeId> missing;
  const auto node_for = [&](Id id) {
    const auto point = std::ranges::lower_bound(points_, id, {}, &Point::id);
    const bool is_there = point != points_.end() && point->id == id;
    NodeId& node =
        is_there ? drawn[point - points_.begin()] : missing.try_emplace(id, none<NodeId>).first->second;
    if (node != none<NodeId>) return node;
    return node = is_there ? plan_.add_node(Vec2{point->at.lon_without_check(), point->at.lat_without_check()})
                           : plan_.add_node(std::nullopt);
  };
  for (Way& way : ways_) {
    std::vector<NodeId> nodes(way.nodes.size());
    std::ranges::transform(way.nodes, nodes.begin(), node_for);
    if (nodes.empty()) nodes.push_back(plan_.add_node(std::nullopt));  // as from Overpass's `out tags`
    plan_.add_way(std::move(nodes), std::move(way.tags));
  }
  return std::move(plan_).finish(map, *context_);
}

}  // namespace cardo::osm
