// The renderers gpkg and geojson, judged by ogrinfo and by Cardo's own reader.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/exports.hpp"
#include "support/gis.hpp"

namespace cardo::test {
namespace {

using testing::HasSubstr;

void write(const City& city, const Scratch& folder) { export_to(folder, city, "[gpkg, geojson]"); }

/// The one value that a query gives. LAYER.geojson and city.gpkg both call their geometry `shape` here.
std::string ask(const Scratch& folder, const std::string& file, std::string query) {
  if (const std::size_t at = query.find("shape"); at != std::string::npos)
    query.replace(at, 5, file == "city.gpkg" ? "geom" : "geometry");
  const std::string printed = run_in(folder, "ogrinfo -ro -q -dialect sqlite -sql \"" + query + "\" " + file);
  const std::size_t start = printed.find(") = ", printed.find("OGRFeature"));
  if (start == std::string::npos) throw std::runtime_error(query + " gave " + printed);
  return printed.substr(start + 4, printed.find('\n', start) - start - 4);
}

TEST(GisExports, OgrinfoFindsEveryFeatureValidAndWithAnIdOfItsOwn) {
  const Scratch here;
  const City city = grow(
                        "{map: {width: 1200, height: 1200, origin: {lat: -33.9, lon: 151.2}}, lots: parcels, "
                        "buildings: massing}")
                        .city;
  write(city, here);
  const std::map<std::string, std::size_t> counts{
      {"nodes", city.roads.nodes.size()},   {"roads", city.roads.edges.size()},
      {"blocks", city.faces.blocks.size()}, {"lots", city.lots.size()},
      {"buildings", city.buildings.size()}, {"water", city.ground.water.polygons().size()}};
  for (const auto& [layer, count] : counts) {
    const std::string query = "select count(distinct id) from " + layer + " where ST_IsValid(shape) = 1";
    EXPECT_GT(count, 0) << layer;
    EXPECT_EQ(ask(here, "city.gpkg", query), std::to_string(count)) << layer;
    EXPECT_EQ(ask(here, layer + ".geojson", query), std::to_string(count)) << layer;
  }
  expect_the_same_measures(city, here / "city.gpkg", 1e-6);
}

TEST(GisExports, KeepAttributesAndCourtyards) {
  const Scratch here;
  write(odd_town({}), here);
  for (const bool packed : {true, false}) {
    const auto value = [&](const std::string& what, const std::string& layer, int id) {
      return ask(here, packed ? "city.gpkg" : layer + ".geojson",
                 fmt::format("select {} from {} where id = {}", what, layer, id));
    };
    EXPECT_EQ(value("name || class || ' ' || width || ' ' || Level_", "roads", 4),
              odd_name + "boulevard 30.0 0.25");
    EXPECT_EQ(value("bridge || ' ' || level || ' ' || (name is null)", "roads", 0), "1 2 1");
    EXPECT_EQ(value("ST_NumInteriorRing(shape) || ' ' || floors || ' ' || height", "buildings", 0), "1 4 12.5");
  }
}

TEST(GisExports, LevelsCrossingsLoopsAndParallelStreetsComeBack) {
  const Scratch here;
  const City city = odd_town(LatLon{60, 25});
  write(city, here);
  expect_the_same_measures(city, here / "city.gpkg", 1e-6);
  expect_the_same_measures(city, here / "roads.geojson", 1e-4);
  const Network back = read_streets({here / "city.gpkg"}).content;
  ASSERT_EQ(back.edges.size(), city.roads.edges.size());
  for (const EdgeId id : back.edges.ids()) {
    EXPECT_LT(distance(back.segment(id).a, city.roads.segment(id).a), 1e-5);
    EXPECT_EQ(back.edges[id].level, city.roads.edges[id].level);
    EXPECT_EQ(back.class_of(id).name, city.roads.class_of(id).name);
    EXPECT_EQ(back.class_of(id).width, city.roads.class_of(id).width);
  }
  EXPECT_EQ(back.edges.columns.at(0).at(4), Cell(odd_name));
}

TEST(GisExports, LandInTheRightPlaceOnEarth) {
  // On WGS 84, 100 m due south is 0.00089757 degrees at latitude 60, and 0.00090437 at the equator.
  const std::vector<std::pair<std::optional<LatLon>, Vec2>> places{{LatLon{60, -25}, {-25, 59.99910243}},
                                                                   {std::nullopt, {0, -0.00090437}}};
  for (const auto& [origin, first_node] : places) {
    const Scratch here;
    write(odd_town(origin), here);
    const std::string to_degrees = "ogr2ogr -f CSV /vsistdout/ -t_srs EPSG:4326 -lco GEOMETRY=AS_XY -limit 1 ";
    for (const char* file : {"city.gpkg", "nodes.geojson"}) {
      const std::string csv = run_in(here, to_degrees + file + " nodes");
      std::istringstream row(csv.substr(csv.find('\n') + 1));
      Vec2 found;
      char comma = 0;
      row >> found.x >> comma >> found.y;
      EXPECT_LT(distance(found, first_node), 1e-7) << file << csv;
    }
  }
}

TEST(GeoJson, TurnsOuterRingsAnticlockwiseAndCutsAtTheAntimeridian) {
  const Scratch here;
  City city = odd_town(LatLon{-16.8, 179.9998});
  std::ranges::reverse(city.buildings.front().footprint.outer);
  write(city, here);
  EXPECT_EQ(ask(here, "buildings.geojson", "select ST_IsPolygonCCW(shape) from buildings"), "1");
  EXPECT_EQ(ask(here, "water.geojson", "select ST_NumGeometries(shape) from water"), "2");
  EXPECT_LT(std::stod(ask(here, "roads.geojson", "select max(ST_Length(shape)) from roads")), 0.001);
  EXPECT_NEAR(length_of(read_streets({here / "roads.geojson"}).content), length_of(city.roads), 0.01);
}

TEST(GeoPackage, AFullDiskFailsTheRunAndLeavesNothing) {
  const Scratch here;
  write_file(here / "town.yaml", "{map: {width: 1000, height: 1000}, renderers: gpkg}");
  const Exit exit = here.cardo({"run", "town.yaml"}, "ulimit -f 300");
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("cannot write city.gpkg"));
  EXPECT_FALSE(fs::exists(here / "out" / "town"));
}

}  // namespace
}  // namespace cardo::test
