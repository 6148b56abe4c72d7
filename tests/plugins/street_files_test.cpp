// Files of streets as people really have them, each with its right result. They are in tests/cases/streets.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "support/cities.hpp"
#include "support/gis.hpp"

namespace cardo::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

fs::path street_case(const std::string& name) { return in_source("tests/cases/streets") / name; }

Result imported_case(const std::string& name, const std::string& keys = "") {
  return grow(fmt::format("roads: {{use: import, {}{}}}", path_to(street_case(name)), keys));
}

double bridge_length(const Network& roads) {
  double total = 0;
  for (const EdgeId id : roads.edges.ids()) total += roads.edges[id].bridge ? length(roads.segment(id)) : 0;
  return total;
}

TEST(StreetFiles, HaveTheirEdgesAndLength) {
  struct Case {
    std::string name;
    int edges;
    double metres;
    std::string crs{};
  };
  const std::vector<Case> cases{
      {"with_paths.geojson", 8, 1200}, {"map.osm.xml", 8, 1200},      {"josm_delete.osm", 8, 1200},
      {"geodatabase.zip", 8, 1200},    {"overpass.json", 8, 1200},    {"plan.dxf", 8, 1200, "local"},
      {"tees.geojson", 7, 700},        {"near_miss.geojson", 3, 300}, {"crossings.geojson", 24, 1800},
      {"overlapping.geojson", 3, 300}, {"antimeridian.osm", 1, 213},  {"roundabout_polygon.geojson", 8, 513},
      {"overpass_center.osm", 1, 100}, {"city.net.xml", 4, 428}};
  for (const auto& [name, edges, metres, crs] : cases) {
    SCOPED_TRACE(name);
    const Measurements read = measured(read_streets({street_case(name), "", crs}).content);
    const Result imported = imported_case(name, crs.empty() ? "" : ", crs: " + crs);
    for (const Measurements& found : {read, imported.report.measures}) {
      EXPECT_EQ(figure(found, "edges"), edges);
      EXPECT_NEAR(figure(found, "total_length"), metres, 0.002 * metres);
      EXPECT_EQ(figure(found, "components"), 1);
    }
  }
}

TEST(StreetFiles, OpenStreetMapsXmlIsKnownByAnyName) {
  const Scratch here;
  fs::copy(street_case("map.osm.xml"), here / "map");
  run_in(here,
         "cp map map.xml && cp map map.pbf && cp map export.geojson && gzip -c map >map.osm.xml.gz && "
         "bzip2 -c map >map.bz2 && osmium cat -F osm map -f pbf -o binary.osm");
  for (const char* name :
       {"map", "map.xml", "map.pbf", "export.geojson", "map.osm.xml.gz", "map.bz2", "binary.osm"}) {
    const Placed<Network> read = read_streets({here / name});
    EXPECT_NEAR(length_of(read.content), 1200, 1) << name;
    EXPECT_EQ(read.credit, osm_credit);
  }
}

TEST(StreetFiles, AFlyoverIsOneInEveryVocabulary) {
  for (const std::string name : {"flyover.osm", "flyover_gdal.geojson", "flyover_overture.geojson",
                                 "flyover_geofabrik.geojson", "r_na.csv"}) {
    SCOPED_TRACE(name);
    const Result result = imported_case(name, name.ends_with("csv") ? ", crs: 'EPSG:4326'" : "");
    const Network& roads = result.city.roads;
    EXPECT_EQ(figure(result, "components"), 2);
    EXPECT_EQ(figure(result, "bridges"), 1);
    EXPECT_NEAR(length_of(roads), 800, 1);
    for (const EdgeId id : roads.edges.ids()) {
      const bool is_flyover = roads.class_of(id).name == "primary";
      const Cell below = name.ends_with("csv") ? Cell() : Cell("Street");
      EXPECT_EQ(roads.edges[id].level, is_flyover ? 1 : 0);
      EXPECT_EQ(roads.edges.columns.at(0).at(index_of(id)), is_flyover ? Cell("Flyover") : below);
    }
  }
}

TEST(StreetFiles, ALayerAloneLeavesAStreetOnTheGround) {
  for (const auto& [name, level] : {std::pair("layer_plus.osm", -1), {"layer_only.osm", 1}}) {
    const Result result = imported_case(name);
    const Network& roads = result.city.roads;
    EXPECT_EQ(figure(result, "components"), 2) << name;
    EXPECT_GT(result.city.lots.size(), 10) << name;
    for (const EdgeId id : roads.edges.ids()) {
      const Vec2 way = roads.segment(id).b - roads.segment(id).a;
      EXPECT_EQ(roads.edges[id].level, std::abs(way.x) > std::abs(way.y) ? 0 : level) << name;
    }
  }
}

TEST(StreetFiles, AStreetThatOsmnxMergedIsABridgeOnlyRoundWhatItCrosses) {
  EXPECT_EQ(bridge_length(imported_case("short_bridge.graphml").city.roads), 0);

  const Scratch here;
  std::string graph = read_file(street_case("short_bridge.graphml"));
  graph.insert(graph.find("<edge "), R"(<node id="7"><data key="d4">47.999</data><data key="d5">9</data></node>
    <node id="8"><data key="d4">48.001</data><data key="d5">9</data></node>
    <edge source="7" target="8"><data key="d6">4</data><data key="d7">residential</data></edge>)");
  write_file(here / "crossed.graphml", graph);
  const Result crossed = grow("roads: {use: import, " + path_to(here / "crossed.graphml") + "}");
  EXPECT_EQ(figure(crossed, "components"), 2);
  EXPECT_EQ(figure(crossed, "bridges"), 1);
  EXPECT_NEAR(bridge_length(crossed.city.roads), 20, 5);

  write_file(here / "river.csv", "id,WKT\n1,\"POLYGON ((200 -900, 230 -900, 230 900, 200 900, 200 -900))\"\n");
  const Result wet =
      grow(fmt::format("{{terrain: {{use: areas, crs: local, {}}}, roads: {{use: import, {}}}}}",
                       path_to(here / "river.csv"), path_to(street_case("short_bridge.graphml"))));
  EXPECT_NEAR(bridge_length(wet.city.roads), 40, 1);
}

TEST(StreetFiles, KnownWordsKeepTheirRankAndAWidthIsUsed) {
  const auto classes_of = [](const Network& roads) {
    std::set<std::string> found;
    for (const EdgeId id : roads.edges.ids()) {
      const RoadClass& kind = roads.class_of(id);
      found.insert(fmt::format("{} {} {}", kind.name, kind.rank, kind.width));
    }
    return found;
  };
  EXPECT_THAT(classes_of(imported_case("osmnx_list.geojson").city.roads), ElementsAre("primary 1 13"));
  EXPECT_THAT(classes_of(imported_case("open_roads.geojson").city.roads),
              UnorderedElementsAre("motorway 0 13", "primary 1 13", "secondary 1 12", "tertiary 2 11",
                                   "unclassified 2 8", "residential 2 9"));
  EXPECT_THAT(classes_of(imported_case("drawn.csv", ", crs: local").city.roads),
              UnorderedElementsAre("boulevard 2 22", "main 2 9", "avenue 1 14"));
}

TEST(StreetFiles, NodeIdsKeepAnOverpassApartInMeasureAndImport) {
  EXPECT_EQ(figure(measured(read_streets({street_case("node_ids.geojson")}).content), "components"), 2);
  const Result result = imported_case("node_ids.geojson");
  EXPECT_EQ(figure(result, "components"), 2);
  EXPECT_EQ(failures(result), "");
  EXPECT_LT(bridge_length(result.city.roads), 30);
  EXPECT_EQ(figure(imported_case("node_ids.geojson", ", crossings: join"), "components"), 1);
}

TEST(StreetFiles, NoLetterOfANameIsDropped) {
  const Scratch here;
  write_file(here / "excel.csv",
             "name,WKT\nK\xf6nigstra\xdf"
             "e,\"LINESTRING (0 0, 100 0)\"\n");
  for (DataFile file : {DataFile{street_case("latin1.shp")}, DataFile{here / "excel.csv", "", "local"}}) {
    EXPECT_THAT([&] { read_streets(file); }, ThrowsMessage<InputError>(HasSubstr("`encoding: CP1252`")));
    file.encoding = "windows-1252";
    file.where = "name = 'Königstraße'";
    EXPECT_THAT(read_streets(file).content.edges.columns.at(0).cells, testing::Each(Cell("Königstraße")));
  }
}

TEST(StreetFiles, AWholeFileIsRefusedByItsFormatsName) {
  const Scratch here;
  write_file(here / "other.json", R"({"streets": [1, 2]})");
  write_file(here / "error.osm", "<!DOCTYPE html>\n<html><body>429 Too Many Requests</body></html>");
  write_file(here / "matsim.xml", "<?xml version='1.0'?><!-- <a> --><network><nodes/></network>");
  write_file(here / "notes.txt", "Nothing of streets.\n");
  write_file(here / "ampersand.osm", R"(<osm version="0.6"><way id="1"><tag k="name" v="B & B"/></way></osm>)");
  write_file(here / "deleted.osh", R"(<osm version="0.6">
    <node id="1" lat="48" lon="9"/><node id="2" lat="48" lon="9.001"/>
    <way id="1" version="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way>
    <way id="1" version="2" visible="false"/></osm>)");
  fs::copy(street_case("latin1.shp"), here / "alone.shp");
  const std::map<fs::path, std::string> causes{
      {street_case("history.osh.pbf"), "`osmium time-filter"},
      {street_case("overpass_timeout.osm"), R"(runtime error: Query timed out in "print")"},
      {street_case("streets.parquet"), "is Parquet; convert it with"},
      {street_case("links.tntp"), "is a TNTP table"},
      {street_case("link.csv"), "is a GMNS table of links"},
      {street_case("node.csv"), "is a GMNS table of nodes"},
      {here / "deleted.osh", "`osmium time-filter"},
      {here / "other.json", "is JSON, but not GeoJSON"},
      {here / "error.osm", "is a web page"},
      {here / "matsim.xml", "is a MATSim network"},
      {here / "notes.txt", "in no format that GDAL reads"},
      {here / "ampersand.osm", "is not well-formed"},
      {here / "alone.shp", "lacks its .shx"}};
  for (const auto& [path, cause] : causes) {
    const DataFile file{path};
    EXPECT_THAT([&] { read_streets(file); },
                ThrowsMessage<InputError>(AllOf(HasSubstr(cause), Not(HasSubstr("truncated")))));
  }
}

TEST(StreetFiles, TheAdviceForGmnsWorks) {
  const Scratch here;
  fs::create_directory(here / "FOLDER");
  for (const char* name : {"link.csv", "node.csv"}) fs::copy(street_case(name), here / "FOLDER");
  const std::string said = here.cardo({"measure", "FOLDER/link.csv"}).err;
  run_in(here, said.substr(said.find('`') + 1, said.rfind('`') - said.find('`') - 1));
  EXPECT_NEAR(length_of(read_streets({here / "streets.gpkg"}).content), 74.3, 0.1);
}

TEST(StreetFiles, WhatIsLeftOutOrMissingIsSaidOnce) {
  const Scratch here;
  EXPECT_THAT(here.cardo({"measure", street_case("map.osm.xml")}).err,
              HasSubstr("left out as no streets: 141 m (footway 141 m)"));
  EXPECT_THAT(warnings(imported_case("missing_node.osm")),
              testing::ContainsRegex("^[^\n]*missing_node.osm lacks 1 node of"));
  EXPECT_EQ(
      std::ranges::count_if(imported_case("missing_node.osm").log.warnings,
                            [](const std::string& text) { return text.find("lacks") != std::string::npos; }),
      1);
}

TEST(RealStreets, MeasureTheSameInEveryFormat) {
  SKIP_WITHOUT_REAL_DATA();
  const Scratch here;
  const fs::path london = real_data("osm/london.osm.pbf");
  run_in(
      here,
      fmt::format(
          "ogr2ogr all.gpkg '{0}' && ogr2ogr lines.shp all.gpkg lines -lco ENCODING=UTF-8 && "
          "osmium tags-filter '{0}' w/highway,railway -o ways.pbf && osmium export ways.pbf -o osmium.geojson",
          london.string()));
  const Measurements expected = measured(read_streets({london}).content);
  for (const char* name : {"all.gpkg", "lines.shp", "osmium.geojson"}) {
    const Measurements found = measured(read_streets({here / name}).content);
    for (const char* measure : {"total_length", "network_length", "nodes", "edges"})
      EXPECT_NEAR(figure(found, measure) / figure(expected, measure), 1, 0.005) << name << measure;
  }
}

}  // namespace
}  // namespace cardo::test
