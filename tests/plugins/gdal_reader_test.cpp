#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/cities.hpp"
#include "support/gis.hpp"

namespace cardo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// A square with a street across it: 4 * 400 + 400 m, two junctions and three streets.
constexpr const char* square_town = R"csv(highway,name,WKT
primary,Ring,"LINESTRING (0 -200, 200 -200, 200 200, 0 200, -200 200, -200 -200, 0 -200)"
residential,Rue Émile,"LINESTRING (0 -200, 0 200)"
)csv";

Network streets_in(const std::string& csv) {
  const Scratch here;
  write_file(here / "streets.csv", csv);
  return read_streets({here / "streets.csv", "", metres_crs}, metres_origin).content;
}

TEST(GdalReader, GivesTheSameStreetsFromAnyFormatCoordinateSystemAndUnit) {
  const Scratch here;
  write_file(here / "town.csv", square_town);
  const std::map<std::string, std::string> conversions{
      {"utm.gpkg", "-t_srs EPSG:32632"},
      {"northing first.gml", "-t_srs EPSG:3035"},
      {"old datum.fgb", "-t_srs EPSG:3003"},
      {"feet.shp", "-t_srs '+proj=tmerc +lon_0=10 +datum=WGS84 +units=us-ft' -lco ENCODING=UTF-8"},
      {"zipped.shp.zip", "-t_srs EPSG:3857 -lco ENCODING=UTF-8"},
      {"Città Alta.GEOJSON", "-t_srs EPSG:4326 -f GeoJSON -dim XYZ -nlt PROMOTE_TO_MULTI"}};
  for (const auto& [name, options] : conversions) {
    SCOPED_TRACE(name);
    run_in(here, fmt::format("ogr2ogr -s_srs \"$METRES\" {} '{}' town.csv", options, name));
    const auto before = snapshot(here.path());
    const Placed<Network> read = read_streets({here / name});
    const Network& roads = read.content;
    EXPECT_NEAR(length_of(roads), 2000, 0.01);
    EXPECT_EQ(figure(measured(roads), "edges"), 3);
    EXPECT_NEAR(read.origin.value_or(LatLon{}).lat, 45, 1e-5);
    EXPECT_NEAR(read.origin.value_or(LatLon{}).lon, 9, 1e-5);
    EXPECT_NEAR(roads.segment(EdgeId{0}).b.x, 200, 0.2);
    EXPECT_EQ(roads.class_of(EdgeId{0}).name, "primary");
    EXPECT_EQ(roads.edges.columns.at(0).cells.back(), Cell("Rue Émile"));
    EXPECT_TRUE(snapshot(here.path()) == before) << "it wrote beside the file";
  }
}

TEST(GdalReader, CountsATwoWayStreetOnceAndTakesEveryKindOfLine) {
  const Network roads = streets_in(R"csv(id,WKT
1,"LINESTRING (0 0, 100 0, 100 0, 200 0)"
2,"LINESTRING Z (200 0 7, 100 0.001 8, 0 0 9)"
3,"MULTILINESTRING ((100 0, 100 50), (100 0, 100 -50))"
4,"GEOMETRYCOLLECTION (POINT (9 9), LINESTRING (200 0, 300 0))"
5,"CIRCULARSTRING (300 0, 400 100, 500 0)"
6,"LINESTRING EMPTY"
7,"POLYGON ((0 0, 9 0, 9 9, 0 0))"
8,
)csv");
  EXPECT_NEAR(length_of(roads), 400 + (100 * pi), 0.2);
  EXPECT_EQ(figure(measured(roads), "edges"), 4);
  EXPECT_EQ(figure(measured(roads), "components"), 1);
}

TEST(GdalReader, JoinsABridgeAtItsEndsAndNotWhereItPassesOver) {
  const Network roads = streets_in(R"csv(FCLASS,BRIDGE,TUNNEL,LAYER,WKT
"['primary', 'trunk']",T,F,2,"LINESTRING (0 -100, 0 0, 0 100)"
primary,F,F,0,"LINESTRING (0 100, 0 200)"
residential,F,F,0,"LINESTRING (-100 0, 0 0, 100 0)"
residential,F,T,,"LINESTRING (100 0, 200 0)"
)csv");
  std::vector<int> levels;
  for (const Edge& edge : roads.edges) levels.push_back(edge.level);
  EXPECT_THAT(levels, testing::ElementsAre(2, 2, 0, 0, 0, -1));
  EXPECT_EQ(roads.class_of(EdgeId{0}).name, "trunk");
  EXPECT_EQ(figure(measured(roads), "components"), 2);
  EXPECT_EQ(figure(measured(roads), "bridges"), 1);
}

TEST(GdalReader, FindsTheOnlyLayerOfLinesAndListsSeveral) {
  const Scratch here;
  write_file(here / "town.csv", square_town);
  write_file(here / "stops.csv", "id,WKT\n1,POINT (0 0)\n");
  const std::string add = "ogr2ogr -a_srs \"$METRES\" -append town.gpkg ";
  run_in(here, add + "stops.csv && " + add + "town.csv -nln roads");
  EXPECT_NEAR(length_of(read_streets({here / "town.gpkg"}).content), 2000, 0.01);

  run_in(here, add + "town.csv -nln rails -limit 1");
  EXPECT_NEAR(length_of(read_streets({here / "town.gpkg", "rails"}).content), 1600, 0.01);
  for (const char* layer : {"", "stops", "rodas"}) {
    EXPECT_THAT([&] { read_streets({here / "town.gpkg", layer}); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("town.gpkg has"), HasSubstr(R"("roads", "rails")"),
                                                HasSubstr("`layer: NAME`"))));
  }
}

TEST(GdalReader, TheUsersCoordinateSystemReplacesAWrongOne) {
  const Scratch here;
  write_file(here / "town.geojson", R"({"type": "LineString", "coordinates": [[0, 0], [300, 400]]})");
  EXPECT_THAT([&] { read_streets({here / "town.geojson"}); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("(300, 400)"), HasSubstr("`crs: EPSG:CODE`"))));
  EXPECT_NEAR(length_of(read_streets({here / "town.geojson", "", metres_crs}).content), 500, 0.001);
  EXPECT_THAT([&] { read_streets({here / "town.geojson", "", "EPSG:1"}); },
              ThrowsMessage<InputError>(HasSubstr("crs \"EPSG:1\" is no coordinate system")));
}

TEST(GdalReader, KeepsATownOnTheAntimeridianInOnePiece) {
  const Scratch here;
  write_file(
      here / "town.geojson",
      R"({"type": "MultiLineString", "coordinates": [[[179.999, 0], [180, 0]], [[-180, 0], [-179.999, 0]]]})");
  const Network roads = read_streets({here / "town.geojson"}).content;
  EXPECT_NEAR(length_of(roads), 222.64, 0.01);
  EXPECT_EQ(roads.nodes.size(), 3);
}

TEST(GdalReader, NamesTheFileAndTheCauseOfWhatItCannotUse) {
  const Scratch here;
  write_file(here / "town.csv", square_town);
  write_file(here / "empty.gpkg", "");
  write_file(here / "point.geojson", R"({"type": "Point", "coordinates": [9, 45]})");
  write_file(here / "none.geojson", R"({"type": "FeatureCollection", "features": []})");
  write_file(here / "wide.geojson", R"({"type": "LineString", "coordinates": [[0, 45], [20, 45]]})");
  write_file(here / "raster.asc", "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n5\n");
  run_in(here, R"sh(ogr2ogr nowhere.shp town.csv && ogr2ogr nowhere.gpkg town.csv &&
    for file in cut.gpkg cut.geojson cut.shp cut.fgb; do
      ogr2ogr -s_srs "$METRES" -t_srs EPSG:4326 $file town.csv && truncate -s $(($(wc -c <$file) * 4 / 5)) $file
    done)sh");
  const std::map<std::string, std::string> causes{{"empty.gpkg", "is empty"},
                                                  {"point.geojson", "holds no streets"},
                                                  {"none.geojson", "holds no streets"},
                                                  {"wide.geojson", "past the limit of 500 km"},
                                                  {"raster.asc", "is a raster"},
                                                  {"nowhere.shp", "no coordinate system (CRS); give it with"},
                                                  {"nowhere.gpkg", "no coordinate system (CRS); give it with"},
                                                  {"cut.gpkg", "truncated"},
                                                  {"cut.geojson", "truncated"},
                                                  {"cut.shp", "truncated"},
                                                  {"cut.fgb", "truncated"}};
  for (const auto& [name, cause] : causes) {
    const DataFile file{here / name};
    EXPECT_THAT([&] { read_streets(file); },
                ThrowsMessage<InputError>(AllOf(HasSubstr(name), HasSubstr(cause))));
  }
}

TEST(GdalReader, PiedmontHasItsLength) {
  SKIP_WITHOUT_REAL_DATA();
  const Network roads = read_streets({real_data("networks/piedmont.gpkg")}).content;
  EXPECT_NEAR(figure(measured(roads), "total_length"), 58'261, 582);
}

}  // namespace
}  // namespace cardo::test
