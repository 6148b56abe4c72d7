// The terrains, the density and the boundary that come from GIS files.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/cities.hpp"
#include "support/gis.hpp"

namespace cardo::test {
namespace {

using testing::HasSubstr;

constexpr double no_data = -9999;
constexpr const char* square_map = "map={width: 1600, height: 1600, origin: {lat: 45, lon: 9}}";

/// An ASCII grid of 20 m cells from -1,000 to 1,000 m, in `metres_crs`.
fs::path write_grid(const fs::path& file, const std::function<double(Vec2)>& value) {
  std::string text =
      "ncols 100\nnrows 100\nxllcorner -1000\nyllcorner -1000\ncellsize 20\nNODATA_value -9999\n";
  for (int row = 0; row < 100; ++row) {
    for (int column = 0; column < 100; ++column)
      text +=
          fmt::format("{:.3f}{}", value({(20.0 * column) - 990, 990 - (20.0 * row)}), column < 99 ? ' ' : '\n');
  }
  write_file(file, text);
  return file;
}

double slope(Vec2 p) { return 100 + (0.05 * p.x) + (0.02 * p.y); }

City site_of(const std::vector<std::string>& sets) {
  return grow_roads("{terrain: flat, roads: []}", sets).city;
}
std::string heightmap(const std::string& params) { return "terrain={use: heightmap, " + params + "}"; }

double wet_area(const Ground& ground) {
  double total = 0;
  for (const Polygon& water : ground.water.polygons()) total += area(water);
  return total;
}

TEST(Heightmap, PutsEachHeightInItsPlaceFromAnyCoordinateSystem) {
  const Scratch here;
  write_grid(here / "slope.asc", slope);
  for (const std::string crs : {"EPSG:4326", "EPSG:3035", "ESRI:54009", "EPSG:3003"}) {
    run_in(here,
           "gdalwarp -overwrite -r bilinear -s_srs \"$METRES\" -t_srs " + crs + " slope.asc 'Höhe 1.TIF'");
    const Raster height = site_of({square_map, heightmap(path_to(here / "Höhe 1.TIF"))}).ground.height;
    for (const Vec2 p : {Vec2{0, 0}, {700, -300}, {-790, 790}})
      EXPECT_NEAR(height.at(p), slope(p), 0.05) << crs;
  }
}

TEST(Heightmap, FillsVoidsAndContinuesPastItsEdge) {
  const Scratch here;
  const auto holed = [](Vec2 p) { return distance(p, {200, 100}) < 250 ? no_data : slope(p); };
  const Raster height =
      site_of({at_metres_origin, heightmap(in_metres(write_grid(here / "holed.asc", holed)) + ", extend: true"),
               "map.width=4000"})
          .ground.height;
  for (const Vec2 p : {Vec2{200, 100}, {330, 150}, {50, 0}}) EXPECT_NEAR(height.at(p), slope(p), 0.5);
  EXPECT_NEAR(height.at({1900, 300}), slope({990, 300}), 0.01);
  EXPECT_NEAR(height.lowest(), slope({-990, -990}), 0.01);
}

TEST(Heightmap, FloodsUpToTheWaterLevelAndKeepsIslands) {
  const Scratch here;
  const fs::path moat = write_grid(here / "moat.asc", [](Vec2 p) { return std::abs(length(p) - 400) / 10; });
  const Ground ground = site_of({square_map, heightmap(in_metres(moat) + ", water_level: 10")}).ground;
  ASSERT_EQ(ground.water.polygons().size(), 1);
  EXPECT_EQ(ground.water.polygons().front().holes.size(), 1);
  EXPECT_NEAR(wet_area(ground) / (pi * (square(500) - square(300))), 1, 0.005);
  EXPECT_EQ(ground.height.lowest(), 10);
}

TEST(Heightmap, GivesTheMapItsExtentAndReadsAZippedFile) {
  const Scratch here;
  write_grid(here / "slope.asc", slope);
  run_in(here,
         "gdal_translate -a_srs \"$METRES\" slope.asc slope.tif -ot Byte && cmake -E tar cf slope.zip "
         "--format=zip slope.tif");
  const City city = site_of({heightmap(path_to(here / "slope.zip"))});
  EXPECT_NEAR(city.map.width, 2000, 2);
  EXPECT_NEAR(city.map.origin.value_or(LatLon{}).lon, 9, 1e-5);
  EXPECT_NEAR(city.ground.height.at({500, 0}), slope({500, 0}), 0.6);
}

TEST(RasterDensity, FollowsThePeopleAndHasNoneInVoidsOrPastItsEdge) {
  const Scratch here;
  const fs::path people = write_grid(here / "people.asc", [](Vec2 p) {
    return p.x < -500 ? no_data : std::max(10.0, 1000 - distance(p, {310, -210}));
  });
  const Density density =
      site_of({at_metres_origin, "density={use: raster, " + in_metres(people) + "}"}).density;
  EXPECT_LT(distance(density.centres.at(0), {310, -210}), 10);
  EXPECT_NEAR(density.at({310, 290}), 0.5, 0.01);
  EXPECT_EQ(density.at({-700, 0}), 0);
  EXPECT_EQ(density.at({1100, -200}), 0);
}

TEST(RasterDensity, StretchesAPictureOverTheMapWithWhiteDensest) {
  const Scratch here;
  // Two rows: white and black over black and green.
  write_file(here / "sketch.ppm", "P6 2 2 255\n" + std::string("\xff\xff\xff\0\0\0\0\0\0\0\xff\0", 12));
  const City city = site_of({"density={use: raster, " + path_to(here / "sketch.ppm") + "}"});
  EXPECT_FALSE(city.map.origin);
  EXPECT_EQ(city.density.at({-1500, 1500}), 1);
  EXPECT_EQ(city.density.at({1500, 1500}), 0);
  EXPECT_NEAR(city.density.at({1500, -1500}), 0.587, 0.001);
}

TEST(Areas, MergesAndMendsPolygonsAndCutsThemOffPastTheMap) {
  const Scratch here;
  write_file(here / "water.csv", R"csv(id,WKT
1,"POLYGON ((0 0, 200 0, 200 200, 0 200, 0 0), (50 50, 150 50, 150 150, 50 150, 50 50))"
2,"MULTIPOLYGON Z (((200 0 1, 300 0 1, 300 200 1, 200 200 1, 200 0 1)))"
3,"POLYGON ((-300 0, -100 200, -100 0, -300 200, -300 0))"
4,"POLYGON ((700 -600, 90000 -600, 90000 -500, 700 -500, 700 -600))"
5,"POINT (0 0)"
)csv");
  const Ground ground =
      site_of({square_map, "terrain={use: areas, " + in_metres(here / "water.csv") + "}"}).ground;
  EXPECT_EQ(ground.water.polygons().size(), 4);
  EXPECT_NEAR(wet_area(ground), 50'000 + 20'000 + 20'000, 5);
  EXPECT_FALSE(ground.water.contains({100, 100}));
  EXPECT_FALSE(ground.water.near_border({{190, 100}, {210, 100}}, 1));
}

TEST(GisGround, BadFilesEndWithStatus2TheCauseAndNothingWritten) {
  const Scratch here;
  write_grid(here / "nowhere.asc", slope);
  write_grid(here / "voids.asc", [](Vec2 /*p*/) { return no_data; });
  write_file(here / "empty.tif", "");
  write_file(here / "lake.geojson",
             R"({"type": "Polygon", "coordinates": [[[9.1, 45], [9.2, 45], [9.2, 45.1], [9.1, 45]]]})");
  write_file(here / "line.geojson", R"({"type": "LineString", "coordinates": [[9, 45], [9.2, 45]]})");
  run_in(here, R"sh(gdal_translate -a_srs "$METRES" nowhere.asc cut.tif && truncate -s -500 cut.tif &&
    gdal_translate -a_srs "$METRES" voids.asc voids.tif &&
    gdal_translate -a_srs EPSG:4326 -a_ullr 10 47 11 46 nowhere.asc far.tif &&
    gdal_translate -a_srs EPSG:4326 -a_ullr -180 90 180 -90 nowhere.asc world.tif)sh");
  const std::string map_extent = ", and the map covers lat 44.9928 to 45.0072, lon 8.9898 to 9.0102";
  const std::string far =
      "far.tif lies wholly off the map: it covers lat 46.0000 to 47.0000, lon 10.0000 to 11.0000";
  const std::string lake =
      "lake.geojson lies wholly off the map: it covers lat 45.0000 to 45.1000, lon 9.1000 to 9.2000";
  const std::vector<std::array<std::string, 3>> cases{
      {square_map, heightmap("path: empty.tif"), "empty.tif is empty"},
      {square_map, heightmap("path: cut.tif"), "cut.tif is truncated"},
      {square_map, heightmap("path: nowhere.asc"),
       "nowhere.asc names no coordinate system (CRS); give it with"},
      {square_map, heightmap("path: voids.tif"), "voids.tif has nothing but voids"},
      {square_map, heightmap("path: world.tif, band: 2"), "world.tif has no band 2"},
      {square_map, heightmap("path: lake.geojson"), "lake.geojson holds features; expected a raster"},
      {square_map, heightmap("path: far.tif"), far + map_extent},
      {square_map, "density={use: raster, path: far.tif}", far + map_extent},
      {square_map, "terrain={use: areas, path: lake.geojson}", lake + map_extent},
      {square_map, "map.boundary=lake.geojson", lake + map_extent},
      {square_map, "map.boundary=line.geojson", "line.geojson holds no polygons"},
      {"map={}", heightmap("path: world.tif"), "past the limit of 500 km"}};
  write_file(here / "town.yaml", "{}");
  for (const auto& [map, set, message] : cases) {
    const Exit exit = here.cardo({"run", "town.yaml", "--set", map, "--set", set});
    EXPECT_EQ(exit.status, 2) << set;
    EXPECT_THAT(exit.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(here / "out"));
  }
}

/// The heights are those of gdallocationinfo, within what the neighbouring cells differ by.
TEST(RealGround, MonacoAndPortlandStandOnTheirRasters) {
  SKIP_WITHOUT_REAL_DATA();
  const Ground monaco =
      site_of({"map.origin={lat: 43.74, lon: 7.42}", heightmap(path_to(real_data("rasters/N43E007.hgt.zip")))})
          .ground;
  EXPECT_NEAR(monaco.height.at({0, 0}), 116, 0.01);
  EXPECT_TRUE(monaco.water.contains({1500, -1500}));
  EXPECT_FALSE(monaco.water.contains({-1000, 1000}));
  EXPECT_LT(monaco.height.highest(), 1150);  // Mont Agel, the highest peak near by

  const Ground portland =
      site_of({"map.origin={lat: 45.52, lon: -122.67}",
               heightmap(path_to(real_data("rasters/portland_ned.tif")) + ", water_level: 4")})
          .ground;
  EXPECT_TRUE(portland.water.contains({150, 0}));
  EXPECT_NEAR(portland.height.at({-1500, 0}), 37.9, 1);
}

TEST(RealGround, TheBelgianGridDrivesACityRoundBrussels) {
  SKIP_WITHOUT_REAL_DATA();
  const Result result = grow_roads(
      "{map: {width: 16000, height: 16000, origin: {lat: 50.8467, lon: 4.3525}}, terrain: flat, roads: {use: "
      "lsystem, block_size: 250}}",
      {"density={use: raster, " + path_to(real_data("rasters/belgium_ghs_pop.tif")) + "}"});
  const auto nodes_near = [&](Vec2 p) {
    return std::ranges::count_if(result.city.roads.nodes,
                                 [&](const Node& node) { return distance(node.position, p) < 1000; });
  };
  const Vec2 sonian_forest{5000, -7000};
  EXPECT_LT(length(result.city.density.centres.at(0)), 3000);
  EXPECT_GT(nodes_near({0, 0}), 30);
  EXPECT_LT(nodes_near(sonian_forest), nodes_near({0, 0}) / 4);
}

TEST(RealGround, LondonHasItsWaterAndLasPalmasItsLimit) {
  SKIP_WITHOUT_REAL_DATA();
  const Result london =
      grow("map: {width: 2000, height: 2000, origin: {lat: 51.5087, lon: -0.1169}}",
           {"terrain={use: areas, " + path_to(real_data("areas/london_water.geojson")) + "}"});
  EXPECT_TRUE(london.city.ground.water.contains({0, 0}));  // under Waterloo Bridge
  EXPECT_EQ(failures(london), "");

  const Result palmas =
      grow_roads("{terrain: flat, density: uniform, roads: {use: grid, block_size: 300}}",
                 {"map.boundary={" + path_to(real_data("areas/las_palmas_boundary.geojson")) + "}"});
  double limit = 0;
  for (const Polygon& part : palmas.city.boundary.polygons()) limit += area(part);
  EXPECT_NEAR(limit, 103.316e6, 1e4);
  EXPECT_GT(palmas.city.roads.nodes.size(), 500);
  for (const Node& node : palmas.city.roads.nodes) ASSERT_TRUE(palmas.city.boundary.contains(node.position));
}

}  // namespace
}  // namespace cardo::test
