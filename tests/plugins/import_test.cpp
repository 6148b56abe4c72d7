#include <gmock/gmock.h>

#include <set>

#include "support/cities.hpp"
#include "support/gis.hpp"
#include "support/invariants.hpp"

namespace cardo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A flyover and a tunnel that cross a street, a street that crosses it with no node, and one that stops 5 cm
/// short of it.
const std::string tangle = R"csv(highway,name,bridge,tunnel,WKT
primary,High Street,,,"LINESTRING (-400 0, 400 0)"
motorway,,yes,,"LINESTRING (-200 -300, -200 300)"
trunk,,,yes,"LINESTRING (0 -300, 0 300)"
residential,,,,"LINESTRING (200 -300, 200 300)"
residential,,,,"LINESTRING (300 0.05, 300 300)"
)csv";

class Import : public testing::Test {
 protected:
  Import() { write_file(here / "town.csv", tangle); }

  Scratch here;
  std::string rule = "{use: import, " + in_metres(here / "town.csv") + "}";
};

TEST_F(Import, KeepsClassesAndLevelsAndJoinsOnlyWhatMeetsOnOne) {
  const Result result = grow("roads: " + rule);
  const Network& roads = result.city.roads;
  EXPECT_EQ(failures(result), "");
  EXPECT_EQ(broken_invariant(result.city, roads), "");
  EXPECT_NEAR(length_of(roads), 2900, 1);
  EXPECT_EQ(std::ranges::count(roads.nodes, true, &Node::crossing), 2);
  EXPECT_EQ(figure(result, "components"), 3);
  const std::map<std::string, int> levels{{"primary", 0}, {"motorway", 1}, {"trunk", -1}, {"residential", 0}};
  for (const EdgeId id : roads.edges.ids()) {
    const std::string& kind = roads.class_of(id).name;
    EXPECT_EQ(roads.edges[id].level, levels.at(kind));
    EXPECT_EQ(roads.edges.columns.at(0).at(index_of(id)), kind == "primary" ? Cell("High Street") : Cell());
  }
  EXPECT_GT(result.city.lots.size(), 20);
  for (const Lot& lot : result.city.lots) EXPECT_TRUE(roads.edges[lot.edge].on_ground());
}

TEST_F(Import, WithNoMapTheMapIsTheDatasExtentOnDryGround) {
  const City city = grow_roads("roads: " + rule).city;
  EXPECT_NEAR(city.map.width, 820, 2);
  EXPECT_NEAR(city.map.height, 620, 2);
  EXPECT_NEAR(city.map.origin.value_or(LatLon{}).lat, 45, 1e-5);
  EXPECT_TRUE(city.ground.water.empty());
  EXPECT_GT(city.density.at({250, 0}), 1.5 * city.density.at({-400, 0})) << "it has more junctions in the east";
}

TEST_F(Import, ClipsToAMapAndSaysWhatItDid) {
  write_file(
      here / "town.yaml",
      "{map: {width: 500, height: 400, origin: {lat: 45, lon: 9}}, renderers: tables, roads: " + rule + "}");
  const Exit exit = here.cardo({"run", "town.yaml"});
  EXPECT_THAT(exit.err, AllOf(HasSubstr("kept 1.7 km of 1.7 km"), HasSubstr("clipped 1.2 km more"),
                              HasSubstr("junctions made where lines cross: 1")));
  EXPECT_NEAR(length_of(read_streets({here / "out" / "town"}).content), 1700, 1);
}

TEST_F(Import, ALaterRuleGrowsOnFromTheRealStreetsAndJoinsNoBridgeMidway) {
  const Result result =
      grow_roads("{map: {width: 2000, height: 2000}, density: uniform, roads: [" + rule + ", lsystem]}");
  const Network& roads = result.city.roads;
  EXPECT_EQ(failures(result), "");
  double real = 0;
  std::map<NodeId, std::set<int>> met;  // the levels of real roads, and 9 for a grown one
  for (const EdgeId id : roads.edges.ids()) {
    const Edge& edge = roads.edges[id];
    real += edge.imported ? length(roads.segment(id)) : 0;
    for (const NodeId end : {edge.u, edge.v}) met[end].insert(edge.imported ? edge.level : 9);
  }
  EXPECT_NEAR(real, 2900, 1);
  EXPECT_GT(std::ranges::count_if(met, [](const auto& it) { return it.second == std::set{0, 9}; }), 5);
  for (const auto& [id, levels] : met) {
    const Node& node = roads.nodes[id];
    const bool is_midway = (levels.contains(1) || levels.contains(-1)) && std::abs(node.position.y) < 299;
    EXPECT_TRUE(!is_midway || node.crossing);
  }
}

TEST_F(Import, DataWhollyOffTheMapEndsWithBothExtentsAndNothingWritten) {
  write_file(here / "town.yaml", "{map: {origin: {lat: 46, lon: 9}}, roads: " + rule + "}");
  const Exit exit = here.cardo({"run", "town.yaml"});
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, AllOf(HasSubstr("town.csv lies wholly off the map: it covers lat 44.9973 to 45.0027"),
                              HasSubstr("the map covers lat 45.9820 to 46.0180")));
  EXPECT_FALSE(fs::exists(here / "out"));
}

TEST_F(Import, AMissingFileIsOneMistake) {
  write_file(here / "town.yaml", "roads: {use: import, path: gone.osm}");
  const Exit exit = here.cardo({"check", "town.yaml"});
  EXPECT_EQ(exit.status, 2);
  EXPECT_EQ(std::ranges::count(exit.err, '\n'), 1) << exit.err;
}

TEST(RealStreets, EachImportIsAValidCityWithNearlyAllItsLength) {
  SKIP_WITHOUT_REAL_DATA();
  for (const fs::directory_entry& entry : fs::directory_iterator(real_data("osm"))) {
    const fs::path& file = entry.path();
    SCOPED_TRACE(file);
    const Result result = grow("{lots: parcels, roads: {use: import, " + path_to(file) + "}}");
    const Network real = read_streets({file}).content;
    EXPECT_EQ(failures(result), "");
    EXPECT_NEAR(length_of(result.city.roads) / length_of(real), 1, 0.002);
    EXPECT_NEAR(figure(result, "nodes") / figure(measured(real), "nodes"), 1, 0.01);
  }
}

TEST(RealStreets, PortlandKeepsItsBridgesOverTheWillamette) {
  SKIP_WITHOUT_REAL_DATA();
  const Result result = grow_roads(
      "map: {width: 6000, height: 6400, origin: {lat: 45.52, lon: -122.67}}",
      {"terrain={use: heightmap, water_level: 4, " + path_to(real_data("rasters/portland_ned.tif")) + "}",
       "roads=[{use: import, " + path_to(real_data("osm/portland.osm.pbf")) + "}, lsystem]"});
  const Network& roads = result.city.roads;
  std::set<Cell> over_water;
  for (const EdgeId id : roads.edges.ids()) {
    if (result.city.ground.water.contains(roads.segment(id).at(0.5)))
      over_water.insert(roads.edges.columns.at(0).at(index_of(id)));
  }
  EXPECT_EQ(failures(result), "");
  for (const std::string name : {"Broadway", "Burnside", "Morrison", "Hawthorne", "Ross Island"})
    EXPECT_TRUE(over_water.contains(name + " Bridge")) << name;
}

}  // namespace
}  // namespace cardo::test
