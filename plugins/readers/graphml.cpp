// Street networks as OSMnx saves them, old and new: nodes with x and y, and edges that may bend along a WKT
// `geometry`. Streets join at the graph's nodes and nowhere else.
#include <cardo/readers.hpp>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>
#include <pugixml.hpp>

#include <map>
#include <set>
#include <unordered_map>

#include "geo/highways.hpp"
#include "geo/street_plan.hpp"
#include "readers/graphml/crs.hpp"
#include "support/numbers.hpp"
#include "support/python_list.hpp"

namespace {

using namespace cardo;

/// Finds an element's <data> by the name that its <key> declares.
class Attributes {
 public:
  explicit Attributes(pugi::xml_node root) {
    for (const pugi::xml_node key : root.children("key"))
      keys_.emplace(key.attribute("attr.name").as_string(key.attribute("id").value()), key);
  }

  std::string of(pugi::xml_node element, const std::string& name) const {
    std::string fallback;
    // NetworkX declares a name once for each type that its values have.
    for (auto [key, last] = keys_.equal_range(name); key != last; ++key) {
      const pugi::xml_node data =
          element.find_child_by_attribute("data", "key", key->second.attribute("id").value());
      if (!data.empty()) return data.text().get();
      const std::string_view owner = key->second.attribute("for").as_string("all");
      if (owner == "all" || owner == element.name()) fallback += key->second.child_value("default");
    }
    return fallback;
  }

 private:
  std::multimap<std::string, pugi::xml_node> keys_;
};

/// The points of a WKT line, without their heights. Empty if it is no line.
Polyline points_of(const std::string& wkt) {
  const std::size_t open = wkt.find('(');
  if (open == std::string::npos || wkt.find("LINESTRING") > open) return {};
  std::vector<std::string> points;
  std::vector<std::string> words;
  Polyline line;
  for (const std::string& point : boost::split(points, wkt.substr(open), boost::is_any_of(","))) {
    boost::split(words, boost::trim_copy_if(point, boost::is_any_of("() \t\r\n")), boost::is_space(),
                 boost::token_compress_on);
    const std::optional<double> x = number_in(words.front());
    const std::optional<double> y = words.size() > 1 ? number_in(words[1]) : std::nullopt;
    if (!x || !y) return {};
    line.push_back({*x, *y});
  }
  return line;
}

/// Of the classes of the ways that OSMnx merged into one edge.
std::string greatest_class(const std::vector<std::string>& names) {
  return std::ranges::min(names, {}, [](const std::string& name) {
    return std::ranges::find(geo::highways, name, &geo::Highway::name);
  });
}

class Graph {
 public:
  Graph(pugi::xml_node root, const DataFile& file, geo::StreetPlan& plan)
      : graph_(root.child("graph")), attributes_(root), crs_(crs_name(file)), plan_(&plan) {}

  void draw(Context& context) {
    for (const pugi::xml_node node : graph_.children("node")) add_node(node);
    std::size_t count = 0;
    for (const pugi::xml_node edge : graph_.children("edge")) {
      if (count++ % 4096 == 0) context.progress(0);
      add_edge(edge);
    }
  }

 private:
  struct End {
    NodeId node;
    Vec2 at;
  };

  std::string crs_name(const DataFile& file) const {
    if (graph_.empty()) throw InputError("it is XML, but holds no GraphML graph");
    std::string name = file.crs.empty() ? boost::trim_copy(attributes_.of(graph_, "crs")) : file.crs;
    if (name.empty()) {
      throw InputError(
          "it names no coordinate system (CRS); give one with `crs: EPSG:4326` beside its path, or with --crs");
    }
    return name;
  }

  void add_node(pugi::xml_node node) {
    const std::string id = node.attribute("id").value();
    const std::optional<double> x = number_in(attributes_.of(node, "x"));
    const std::optional<double> y = number_in(attributes_.of(node, "y"));
    if (!x || !y) throw InputError(fmt::format("node \"{}\" lacks a number for x or for y", id));
    if (!ends_.try_emplace(id, End{plan_->add_node(crs_.to_degrees({*x, *y})), {*x, *y}}).second)
      throw InputError(fmt::format("two nodes have the id \"{}\"", id));
  }

  End end_of(pugi::xml_node edge, const char* which) const {
    const auto found = ends_.find(edge.attribute(which).value());
    if (found == ends_.end())
      throw InputError(fmt::format("an edge ends at \"{}\", which is no node", edge.attribute(which).value()));
    return found->second;
  }

  /// The points between an edge's ends, from `from` on. An undirected graph stores them either way round.
  Polyline bends_of(pugi::xml_node edge, Vec2 from, Vec2 to) const {
    const std::string wkt = boost::trim_copy(attributes_.of(edge, "geometry"));
    if (wkt.empty()) return {};
    Polyline line = points_of(wkt);
    if (line.size() < 2) {
      throw InputError(fmt::format("the geometry of the edge from \"{}\" to \"{}\" is no WKT line",
                                   edge.attribute("source").value(), edge.attribute("target").value()));
    }
    if (distance(line.front(), to) + distance(line.back(), from) <
        distance(line.front(), from) + distance(line.back(), to))
      std::ranges::reverse(line);
    return {line.begin() + 1, line.end() - 1};
  }

  /// Whether this street, in either direction, has not come before.
  bool is_new(NodeId from, NodeId to, const Polyline& bends) {
    Course forth{from, to, {}};
    for (const Vec2 bend : bends) std::get<2>(forth).emplace_back(bend.x, bend.y);
    Course back{to, from, {std::get<2>(forth).rbegin(), std::get<2>(forth).rend()}};
    return seen_.insert(std::min(forth, back)).second;
  }

  /// A value for each segment. Cardo's own files list them where they differ along a street.
  std::vector<std::string> along(pugi::xml_node edge, const std::string& name, std::size_t segments) const {
    std::vector<std::string> values = from_python_list(attributes_.of(edge, "segment_" + name));
    if (segments > 1 && values.size() == segments) return values;
    values = from_python_list(attributes_.of(edge, name));
    values.assign(segments, name == "highway" ? greatest_class(values) : std::string(values.front()));
    return values;
  }

  void add_edge(pugi::xml_node edge) {
    const End from = end_of(edge, "source");
    const End to = end_of(edge, "target");
    const Polyline bends = bends_of(edge, from.at, to.at);
    if (!is_new(from.node, to.node, bends)) return;
    std::vector<NodeId> nodes{from.node};
    for (const Vec2 bend : bends) nodes.push_back(plan_->add_node(crs_.to_degrees(bend)));
    nodes.push_back(to.node);

    const auto values = [&](const char* name) { return along(edge, name, nodes.size() - 1); };
    const std::array tags{values("road_class"), values("highway"), values("name"), values("bridge"),
                          values("tunnel"),     values("layer"),   values("width")};
    const auto& [own_class, highway, name, bridge, tunnel, layer, width] = tags;
    for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
      plan_->add_street(std::span(nodes).subspan(i, 2),
                        {own_class[i].empty() ? highway[i] : own_class[i], name[i], bridge[i], tunnel[i],
                         layer[i], number_in(width[i])});
    }
  }

  using Course = std::tuple<NodeId, NodeId, std::vector<std::pair<double, double>>>;

  pugi::xml_node graph_;
  Attributes attributes_;
  graphml::Crs crs_;
  geo::StreetPlan* plan_;
  std::unordered_map<std::string, End> ends_;
  std::set<Course> seen_;
};

struct GraphMl final : Reader {
  using Reader::Reader;

  std::vector<std::string> extensions() const override { return {".graphml"}; }

  Placed<Network> read_network(const DataFile& file) const override {
    if (!file.layer.empty()) context().warn(file.path.string() + ": GraphML files have no use for a layer");
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_file(file.path.c_str()); !parsed) {
      throw InputError(fmt::format("{} is truncated, damaged or not XML: {} at byte {}", file.path.string(),
                                   parsed.description(), parsed.offset));
    }
    geo::StreetPlan plan(file.path);
    try {
      Graph(document.child("graphml"), file, plan).draw(context());
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", file.path.string(), error.what()));
    }
    return std::move(plan).finish(map());
  }
};

}  // namespace

CARDO_PLUGIN(GraphMl, "graphml", 1, "A street network in GraphML, as OSMnx saves it.")
