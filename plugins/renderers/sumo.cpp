// SUMO's plain XML, from which netconvert builds a network. Each street is an edge each way, and is split where
// it changes its class or its level.
#include <cardo/renderers.hpp>

#include <map>

#include "geo/projection.hpp"
#include "support/sections.hpp"
#include "support/xml.hpp"

namespace {

using namespace cardo;

struct Traffic {
  int lanes;  ///< Each way.
  double speed;
  int priority;
};

constexpr std::array<Traffic, 4> by_rank{{{2, 80, 12}, {2, 50, 9}, {1, 30, 5}, {1, 20, 2}}};

struct ClassTraffic : Parameters {
  using Parameters::Parameters;
  std::string name = param("name", "street", "The road class.");
  Traffic traffic{param("lanes", 1, between(1, 8), "In each direction."),
                  param("speed", 30.0, between(1, 300), "The limit (km/h)."),
                  param("priority", 5, between(0, 100), "At a junction, the higher has the right of way.")};
};

/// SUMO has no edge that ends where it starts.
std::vector<Steps> links_of(const Network& roads, const StreetGraph& graph) {
  std::vector<Steps> links;
  for (const Street& street : graph.streets) {
    for (Steps section : sections_of(roads, graph.steps_of(street))) {
      if (section.front().from(roads) == section.back().to(roads)) {
        links.push_back(section.first(section.size() / 2));
        section = section.subspan(section.size() / 2);
      }
      links.push_back(section);
    }
  }
  return links;
}

/// Each level of a crossing is a node of its own.
std::string node_name(const Network& roads, NodeId node, EdgeId edge) {
  if (!roads.nodes[node].crossing) return std::to_string(index_of(node));
  return fmt::format("{}_{}", index_of(node), roads.edges[edge].level);
}

std::array<std::string, 2> end_names(const Network& roads, Steps link) {
  return {node_name(roads, link.front().from(roads), link.front().edge),
          node_name(roads, link.back().to(roads), link.back().edge)};
}

std::string text_of(Vec2 p) { return fmt::format("{:.3f},{:.3f}", p.x, p.y); }

void add_params(pugi::xml_node element, const std::vector<Column>& columns, std::size_t row) {
  for (const Column& column : columns) {
    if (const std::string value = xml::text_of(column.at(row)); !value.empty() && !column.name.empty())
      xml::add(element, "param", {{"key", xml::legal(column.name)}, {"value", value}});
  }
}

void write_nodes(std::ostream& out, const City& city, const std::vector<Steps>& links) {
  const Network& roads = city.roads;
  std::map<std::string, NodeId> nodes;
  for (const Steps link : links) {
    const auto [from, to] = end_names(roads, link);
    nodes.insert({{from, link.front().from(roads)}, {to, link.back().to(roads)}});
  }
  const std::string bounds = text_of(city.map.box().min) + "," + text_of(city.map.box().max);
  out << xml::declaration << "<nodes>\n";
  xml::print(out, 1, "location",
             {{"netOffset", "0,0"},
              {"convBoundary", bounds},
              {"origBoundary", bounds},
              {"projParameter", geo::Projection(city.map).definition()}});
  for (const auto& [name, id] : nodes) {
    const auto [x, y] = roads.nodes[id].position;
    xml::print(out, 1, "node", {{"id", name}, {"x", fmt::format("{:.3f}", x)}, {"y", fmt::format("{:.3f}", y)}},
               [&](pugi::xml_node node) { add_params(node, roads.nodes.columns, index_of(id)); });
  }
  out << "</nodes>\n";
}

struct Sumo final : Renderer {
  using Renderer::Renderer;
  const std::vector<ClassTraffic> classes = param<ClassTraffic>(
      "classes", "Lanes, speeds and priorities for road classes, in place of those that go with their ranks.");

  Traffic traffic_on(const RoadClass& kind) const {
    if (const auto given = std::ranges::find(classes, kind.name, &ClassTraffic::name); given != classes.end())
      return given->traffic;
    constexpr double lane_width = 3.2;  // m, which is SUMO's
    Traffic traffic = by_rank.at(std::clamp(kind.rank, 0, 3));
    traffic.lanes = std::clamp(static_cast<int>(kind.width / (2 * lane_width)), 1, traffic.lanes);
    return traffic;
  }

  void write_link(std::ostream& out, const Network& roads, Steps link, std::size_t id) const {
    const EdgeId like = link.front().edge;
    const Traffic traffic = traffic_on(roads.class_of(like));
    const auto names = std::ranges::find(roads.edges.columns, "name", &Column::name);
    std::array ends = end_names(roads, link);
    std::vector<std::string> shape;
    for (const Vec2 p : course_of(roads, link)) shape.push_back(text_of(p));
    const auto add_attributes = [&](pugi::xml_node edge) {
      xml::add(edge, "param", {{"key", "class"}, {"value", xml::legal(roads.class_of(like).name)}});
      if (roads.edges[like].bridge) xml::add(edge, "param", {{"key", "bridge"}, {"value", "1"}});
      if (const int level = roads.edges[like].level; level != 0)
        xml::add(edge, "param", {{"key", "level"}, {"value", std::to_string(level)}});
      add_params(edge, roads.edges.columns, index_of(like));
    };
    for (const char* sign : {"", "-"}) {
      xml::print(out, 1, "edge",
                 {{"id", sign + std::to_string(id)},
                  {"from", ends[0]},
                  {"to", ends[1]},
                  {"name", names == roads.edges.columns.end() ? "" : xml::text_of(names->at(index_of(like)))},
                  {"numLanes", std::to_string(traffic.lanes)},
                  {"speed", fmt::format("{:.2f}", traffic.speed / 3.6)},
                  {"priority", std::to_string(traffic.priority)},
                  {"shape", fmt::to_string(fmt::join(shape, " "))}},
                 add_attributes);
      std::ranges::reverse(ends);
      std::ranges::reverse(shape);
    }
  }

  void render(const City& city, const Report& /*report*/, Output& output) const override {
    for (const ClassTraffic& given : classes) {
      if (std::ranges::count(city.roads.classes, given.name, &RoadClass::name) == 0)
        context().warn(fmt::format("this city has no road class \"{}\"", given.name));
    }
    const StreetGraph graph = dissolve(city.roads);
    const std::vector<Steps> links = links_of(city.roads, graph);
    output.write("city.nod.xml", [&](std::ostream& out) { write_nodes(out, city, links); });
    output.write("city.edg.xml", [&](std::ostream& out) {
      out << xml::declaration << "<edges>\n";
      for (std::size_t i = 0; i < links.size(); ++i) {
        if (i % 1024 == 0) context().progress(static_cast<double>(i) / static_cast<double>(links.size()));
        write_link(out, city.roads, links[i], i + 1);
      }
      out << "</edges>\n";
    });
  }
};

}  // namespace

CARDO_PLUGIN(Sumo, "sumo", 1, "Nodes and edges for SUMO's netconvert, with lanes, speeds and priorities.")
