// The renderers graphml and sumo, judged by Cardo's own reader and by SUMO.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <pugixml.hpp>

#include <set>
#include <sstream>

#include "support/exports.hpp"
#include "support/gis.hpp"

namespace cardo::test {
namespace {

using testing::HasSubstr;

const std::string netconvert =
    "netconvert --xml-validation never --offset.disable-normalization -n city.nod.xml -e city.edg.xml -o "
    "city.net.xml";

pugi::xml_document load(const fs::path& file) {
  pugi::xml_document document;
  if (!document.load_file(file.c_str())) throw std::runtime_error(file.string() + " is not XML");
  return document;
}

std::string ask(const pugi::xml_document& document, const std::string& xpath) {
  return pugi::xpath_query(xpath.c_str()).evaluate_string(document);
}

TEST(GraphMl, GivesBackTheMeasuresLevelsClassesAndNames) {
  const Scratch here;
  City city = odd_town(LatLon{60, 25});
  city.roads.edges.annotate(EdgeId{0}, "name", "['not', 'a list']");
  city.roads.edges.annotate(EdgeId{1}, "name", "bell\a");
  export_to(here, city, "graphml");
  expect_the_same_measures(city, here / "city.graphml", 1e-4);
  const auto kinds = [](const Network& roads) {
    std::multiset<std::tuple<int, bool, std::string, double>> found;
    for (const EdgeId id : roads.edges.ids())
      found.emplace(roads.edges[id].level, roads.edges[id].bridge, roads.class_of(id).name,
                    roads.class_of(id).width);
    return found;
  };
  const Network back = read_streets({here / "city.graphml"}, LatLon{60, 25}).content;
  EXPECT_EQ(kinds(back), kinds(city.roads));
  EXPECT_THAT(back.edges.columns.at(0).cells,
              testing::IsSupersetOf({Cell(odd_name), Cell("['not', 'a list']"), Cell("bell")}));
  for (const Node& node : back.nodes) {
    EXPECT_TRUE(std::ranges::any_of(
        city.roads.nodes, [&](const Node& own) { return distance(own.position, node.position) < 0.001; }));
  }
}

TEST(GraphMl, HasEachStreetOnceEachWayUnderOneOsmid) {
  const Scratch here;
  const Result result = grow_roads("map: {width: 1500, height: 1500}");
  export_to(here, result.city, "graphml");
  expect_the_same_measures(result.city, here / "city.graphml", 0.002);
  const pugi::xml_document file = load(here / "city.graphml");
  const std::string osmid = ask(file, "//key[@attr.name='osmid']/@id");
  std::map<std::string, std::vector<pugi::xml_node>> streets;
  for (const pugi::xml_node edge : file.child("graphml").child("graph").children("edge"))
    streets[edge.find_child_by_attribute("key", osmid.c_str()).text().get()].push_back(edge);
  EXPECT_GT(streets.size(), 100);
  for (const auto& [id, edges] : streets) {
    ASSERT_EQ(edges.size(), 2);
    EXPECT_STREQ(edges[0].attribute("source").value(), edges[1].attribute("target").value());
  }
}

TEST(GraphMl, GivesEveryEdgeAMaxspeedAndPrefersAPluginsOwn) {
  const Scratch here;
  City city;
  city.roads = network_of({{{0, 0}, {100, 0}}, {{0, 0}, {0, 100}}, {{0, 0}, {-100, 0}, {-200, 0}}});
  for (Edge& edge : city.roads.edges) edge.road_class = road_class::street;
  city.roads.edges.at(0).road_class = road_class::highway;
  city.roads.edges.at(3).road_class = road_class::lane;
  city.roads.edges.annotate(EdgeId{1}, "maxspeed", "25 mph");
  export_to(here, city, "graphml");
  const pugi::xml_document file = load(here / "city.graphml");
  std::multiset<std::string> speeds;
  for (const pugi::xpath_node data : file.select_nodes("//edge/data[@key=//key[@attr.name='maxspeed']/@id]"))
    speeds.insert(data.node().text().get());
  EXPECT_THAT(speeds, testing::ElementsAre("25 mph", "25 mph", "80", "80", "['20', '30']", "['20', '30']"));
}

TEST(Sumo, GivesTheOriginalBoundaryInDegrees) {
  const Scratch here;
  export_to(here, odd_town(LatLon{60, 25}), "sumo");
  run_in(here, netconvert);
  // At 60 degrees north, 2 km is 0.0358 degrees of longitude and 0.0180 of latitude.
  for (const char* file : {"city.nod.xml", "city.net.xml"}) {
    std::istringstream boundary(ask(load(here / file), "translate(//location/@origBoundary, ',', ' ')"));
    for (const double expected : {24.9642, 59.9820, 25.0358, 60.0180}) {
      double found = 0;
      boundary >> found;
      EXPECT_NEAR(found, expected, 1e-4) << file;
    }
  }
}

TEST(Sumo, NetconvertKeepsLoopsParallelStreetsNamesAndLevelsApart) {
  const Scratch here;
  export_to(here, odd_town(LatLon{60, 25}),
            "{use: sumo, classes: [{name: boulevard, lanes: 3, speed: 72, priority: 40}]}");
  run_in(here, netconvert);
  const pugi::xml_document net = load(here / "city.net.xml");
  const std::string boulevard = "//edge[param[@key='class']/@value='boulevard'][1]";
  EXPECT_EQ(ask(net, "count(//edge[not(@function)])"), ask(load(here / "city.edg.xml"), "count(//edge)"));
  EXPECT_EQ(
      ask(net, fmt::format("concat(count({0}/lane), ' ', {0}/lane/@speed, ' ', {0}/@priority)", boulevard)),
      "3 20.00 40");
  EXPECT_EQ(ask(load(here / "city.edg.xml"), "//edge/@name"), odd_name);
  EXPECT_THAT(ask(net, "//location/@projParameter"), HasSubstr("+lat_0=60 +lon_0=25"));
  // The boulevard ends under the flyover, and runs on only as a street.
  EXPECT_EQ(ask(net, "count(//junction[@x='0.00' and @y='0.00' and @type!='internal'])"), "1");
  const std::string under = ask(net, "//junction[@x='0.00' and @y='0.00' and @type!='internal']/@id");
  EXPECT_EQ(ask(net, "count(//edge[@from='" + under + "'])"), "2");
}

TEST(Sumo, DrivesRandomTripsToTheirEnds) {
  constexpr int trips = 100;
  const Scratch here;
  const Result result = grow_roads("map: {width: 1800, height: 1800}");
  ASSERT_EQ(figure(result, "components"), 1);
  export_to(here, result.city, "sumo");
  const pugi::xml_document edges = load(here / "city.edg.xml");
  const pugi::xpath_node_set ids = edges.select_nodes("//edge/@id");
  EXPECT_NE(ask(edges, "count(//edge[@numLanes=2 and @speed>20 and @priority>9])"), "0");
  Random draws(1);
  std::string routes = "<routes>";
  for (int i = 0; i < trips; ++i) {
    const auto any_edge = [&] { return ids[draws.index(ids.size())].attribute().value(); };
    routes += fmt::format(R"(<trip id="{0}" depart="{0}" from="{1}")", i, any_edge());
    routes += fmt::format(R"( to="{}"/>)", any_edge());
  }
  write_file(here / "trips.xml", routes + "</routes>");
  run_in(here, netconvert +
                   " && sumo --xml-validation never --xml-validation.routes never -n city.net.xml -r trips.xml "
                   "--time-to-teleport -1 --end 5000 --tripinfo-output arrived.xml");
  EXPECT_EQ(ask(load(here / "arrived.xml"), "count(//tripinfo)"), std::to_string(trips));
}

}  // namespace
}  // namespace cardo::test
