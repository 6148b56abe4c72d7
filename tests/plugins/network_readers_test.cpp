// The readers osm, graphml and run.
#include <boost/algorithm/string.hpp>
#include <gmock/gmock.h>

#include "support/exports.hpp"
#include "support/gis.hpp"

namespace cardo::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// On the equator, a thousandth of a degree is 111.32 m east and 110.57 m north. Node 99 is missing.
const std::string osm_town = R"(<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6">
  <way id="1"><nd ref="-1"/><nd ref="2"/><nd ref="3"/><nd ref="99"/><nd ref="4"/><nd ref="5"/>
    <tag k="highway" v="primary"/><tag k="name" v="Rue &lt;Émile&gt;"/></way>
  <way id="2"><nd ref="3"/><nd ref="2"/><tag k="highway" v="residential"/></way>
  <way id="3"><nd ref="2"/><nd ref="6"/><tag k="highway" v="trunk"/><tag k="bridge" v="viaduct"/></way>
  <way id="4"><nd ref="6"/><nd ref="7"/><tag k="highway" v="trunk"/><tag k="tunnel" v="yes"/>
    <tag k="layer" v="-2"/></way>
  <way id="5"><nd ref="3"/><nd ref="4"/><tag k="highway" v="footway"/></way>
  <way id="6"><nd ref="3"/><nd ref="6"/><tag k="highway" v="pedestrian"/><tag k="area" v="yes"/></way>
  <node id="7" lat="0.002" lon="0.001"/><node id="-1" lat="0" lon="0"/><node id="2" lat="0" lon="0.001"/>
  <node id="3" lat="0" lon="0.002"/><node id="4" lat="0" lon="0.004"/><node id="5" lat="0" lon="0.005"/>
  <node id="6" lat="0.001" lon="0.001"/>
</osm>
)";

/// A straight street and a bent one between two nodes, each stored both ways, in UTM zone 32.
const std::string graphml_town = R"xml(<?xml version="1.0" encoding="utf-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="c" for="graph" attr.name="crs"/><key id="x" for="node" attr.name="x"/>
  <key id="y" for="node" attr.name="y"/><key id="g" for="edge" attr.name="geometry"/>
  <key id="h" for="edge" attr.name="highway"/>
  <graph edgedefault="directed"><data key="c">CRS</data>
    <node id="a"><data key="x">500000</data><data key="y">5000000</data></node>
    <node id="b"><data key="x">500600</data><data key="y">5000000</data></node>
    <edge source="a" target="b"><data key="h">['residential', 'primary']</data></edge>
    <edge source="b" target="a"/>
    <edge source="a" target="b">
      <data key="g">LINESTRING (500000 5000000, 500300 5000400, 500600 5000000)</data></edge>
    <edge source="b" target="a">
      <data key="g">LINESTRING Z (500600 5000000 1, 500300 5000400 2, 500000 5000000 3)</data></edge>
  </graph>
</graphml>
)xml";

std::string graphml_in(const std::string& crs) { return boost::replace_all_copy(graphml_town, "CRS", crs); }

TEST(OsmReader, TakesTheStreetsOnceAndSplitsAWayAtAMissingNode) {
  const Scratch here;
  write_file(here / "town.osm", osm_town);
  write_file(here / "saved on Windows.OSM", "\xef\xbb\xbf" + boost::replace_all_copy(osm_town, "\n", "\r\n"));
  run_in(here, "gzip -c town.osm >'Città.OSM.GZ' && bzip2 -k town.osm && osmium cat town.osm -o town.osm.pbf");
  for (const char* name :
       {"town.osm", "saved on Windows.OSM", "Città.OSM.GZ", "town.osm.bz2", "town.osm.pbf"}) {
    SCOPED_TRACE(name);
    const Network roads = read_streets({here / name}).content;
    EXPECT_NEAR(length_of(roads), (3 * 111.32) + (2 * 110.57), 0.02);
    EXPECT_EQ(figure(measured(roads), "components"), 2);
    std::vector<int> levels;
    for (const Edge& edge : roads.edges) levels.push_back(edge.level);
    EXPECT_THAT(levels, ElementsAre(0, 0, 0, 1, -2));
    EXPECT_EQ(roads.class_of(EdgeId{1}).name, "primary");
    EXPECT_EQ(roads.edges.columns.at(0).at(0), Cell("Rue <Émile>"));
  }
}

TEST(GraphMlReader, CountsEachStreetOnceHoweverOsmnxNamedItsCoordinateSystem) {
  const Scratch here;
  for (const char* crs : {"EPSG:32632", "+init=epsg:32632", "{'init': 'epsg:32632'}",
                          "+proj=utm +zone=32 +ellps=WGS84 +datum=WGS84 +units=m +no_defs +type=crs",
                          "{'datum': 'WGS84', 'proj': 'utm', 'zone': 32, 'south': False, 'units': 'm'}"}) {
    write_file(here / "town.GraphML", graphml_in(crs));
    const Placed<Network> read = read_streets({here / "town.GraphML"});
    EXPECT_NEAR(length_of(read.content), 1600 / 0.9996, 0.01) << crs;  // UTM's scale on its meridian
    EXPECT_NEAR(read.origin.value_or(LatLon{}).lat, 45.155, 0.001) << crs;
    EXPECT_EQ(read.content.class_of(EdgeId{0}).name, "primary");
  }
}

TEST(RunReader, GivesBackTheRunsRoadsWithTheirLevelsAndNames) {
  const Scratch here;
  write_file(here / "town.osm", boost::replace_all_copy(osm_town, "Rue", "=Rue, &quot;"));
  write_file(here / "town.yaml", "{roads: {use: import, path: town.osm}, renderers: tables}");
  ASSERT_EQ(here.cardo({"run", "town.yaml"}).status, 0);
  const City city = grow_roads("roads: {use: import, " + path_to(here / "town.osm") + "}").city;
  expect_the_same_measures(city, here / "out" / "town", 1e-9);
  const Placed<Network> read = read_streets({here / "out" / "town"});
  EXPECT_EQ(read.origin, city.map.origin);
  EXPECT_THAT(read.content.edges.columns.at(0).cells, testing::Contains(Cell("=Rue, \" <Émile>")));
}

TEST(NetworkReaders, NameTheFileAndTheCauseOfWhatTheyCannotUse) {
  const Scratch here;
  write_file(here / "town.osm", osm_town);
  write_file(here / "empty.osm", "");
  write_file(here / "paths.osm", boost::replace_all_copy(osm_town, "highway", "railway"));
  write_file(here / "wide.osm", boost::replace_all_copy(osm_town, "0.005", "20"));
  write_file(here / "cut.graphml", graphml_in("EPSG:32632").substr(0, 600));
  write_file(here / "nowhere.graphml", graphml_in(""));
  write_file(here / "degrees.graphml", graphml_in("EPSG:4326"));
  write_file(here / "loose.graphml",
             boost::replace_all_copy(graphml_in("EPSG:32632"), "node id=\"b\"", "node id=\"c\""));
  write_file(here / "town.yaml", "{map: {width: 600, height: 600}, renderers: tables}");
  ASSERT_EQ(here.cardo({"run", "town.yaml", "--out", "short"}).status, 0);
  ASSERT_EQ(here.cardo({"run", "town.yaml", "--out", "bare", "--set", "renderers=[]"}).status, 0);
  run_in(here, R"sh(sed -i '$d' short/edges.csv && for file in cut.osm cut.osm.gz cut.osm.bz2 cut.osm.pbf; do
      osmium cat town.osm -o $file && truncate -s -20 $file; done)sh");
  const std::map<std::string, std::string> causes{{"missing.osm", "No such file"},
                                                  {"empty.osm", "is empty"},
                                                  {"paths.osm", "holds no streets"},
                                                  {"wide.osm", "past the limit of 500 km"},
                                                  {"cut.osm", "truncated"},
                                                  {"cut.osm.gz", "truncated"},
                                                  {"cut.osm.bz2", "truncated"},
                                                  {"cut.osm.pbf", "truncated"},
                                                  {"cut.graphml", "truncated"},
                                                  {"nowhere.graphml", "no coordinate system (CRS); give one"},
                                                  {"degrees.graphml", "no place on Earth"},
                                                  {"loose.graphml", "\"b\", which is no node"},
                                                  {"short", "edges.csv is truncated"},
                                                  {"bare", "with `tables` among its renderers"}};
  for (const auto& [name, cause] : causes) {
    const DataFile file{here / name};
    EXPECT_THAT([&] { read_streets(file); },
                ThrowsMessage<InputError>(AllOf(HasSubstr(name), HasSubstr(cause))));
  }
}

/// reference.csv was computed by OSMnx, on a sphere.
TEST(RealStreets, MeasureAsOsmnxMeasuresThem) {
  SKIP_WITHOUT_REAL_DATA();
  std::istringstream table(read_file(real_data("reference.csv")));
  std::vector<std::vector<std::string>> rows;
  for (std::string line; table >> line;) boost::split(rows.emplace_back(), line, boost::is_any_of(","));
  ASSERT_GE(rows.size(), 11);
  for (const std::vector<std::string>& row : std::span(rows).subspan(1)) {
    const Measurements found = measured(read_streets({real_data("osm") / row[0]}).content);
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::string& name = rows[0][i];
      const double expected = std::stod(row[i]);
      EXPECT_NEAR(figure(found, name), expected, 0.005 * (name.ends_with("length") ? expected : 1))
          << row[0] << name;
    }
  }
  const auto expect_length = [](const DataFile& file, double metres) {
    EXPECT_NEAR(figure(measured(read_streets(file).content), "total_length"), metres, 0.01 * metres)
        << file.path;
  };
  expect_length({real_data("networks/nyc_utm.graphml")}, 8'574);
  // The sums of the file's own lengths: of its streets, and of all its edges.
  DataFile cordoba{real_data("networks/cordoba.graphml")};
  expect_length(cordoba, 69'646);
  for (const char* word : {"service", "footway", "cycleway", "alley", "steps"})
    cordoba.classes.emplace_back(word, "lane");
  expect_length(cordoba, 73'518);
}

}  // namespace
}  // namespace cardo::test
