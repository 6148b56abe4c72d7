// What columns say of a street, and where lines join, on layers in the map's own metres.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/cities.hpp"
#include "support/gis.hpp"

namespace cardo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// A table with these rows of attributes, each on a line of its own, 100 m long.
std::string table_of_lines(const std::string& header, const std::vector<std::string>& rows) {
  std::string csv = header + ",WKT\n";
  for (std::size_t i = 0; i < rows.size(); ++i)
    csv += fmt::format("{0},\"LINESTRING (0 {1}, 100 {1})\"\n", rows[i], 50 * i);
  return csv;
}

Network local_layer(const std::string& text, DataFile keys = {}, const std::string& name = "layer.csv") {
  const Scratch here;
  keys.path = here / name;
  if (keys.crs.empty()) keys.crs = "local";
  write_file(keys.path, text);
  return read_streets(keys).content;
}

/// Each edge's class, and its name and level if it has them.
std::vector<std::string> edges_in_words(const Network& roads) {
  std::vector<std::string> all;
  for (const EdgeId id : roads.edges.ids()) {
    std::string& words = all.emplace_back(roads.class_of(id).name);
    const Cell name = roads.edges.columns.empty() ? Cell() : roads.edges.columns[0].at(index_of(id));
    if (const auto* text = std::get_if<std::string>(&name)) words += " " + *text;
    if (roads.edges[id].level != 0) words += fmt::format(" {:+}", roads.edges[id].level);
  }
  return all;
}

std::vector<std::string> read_rows(const std::string& header, const std::vector<std::string>& rows,
                                   const DataFile& keys = {}) {
  return edges_in_words(local_layer(table_of_lines(header, rows), keys));
}

TEST(StreetVocabulary, KnowsEachSourceInAnyLetterCase) {
  EXPECT_THAT(read_rows("MTFCC,FULLNAME", {"S1100,I- 5", "s1400,Elm St", "S1630,", "S1710,", "H3010,Mill Crk"}),
              ElementsAre("motorway I- 5", "residential Elm St", "motorway_link"));
  EXPECT_THAT(read_rows("road_classification,road_function,form_of_way,name_1,road_structure",
                        {"A Road,A Road,Slip Road,,", "Unclassified,LOCAL ROAD,,Mill Lane,Road In Tunnel",
                         "Unknown,Restricted Local Access Road,,,", "Unknown,,,,"}),
              ElementsAre("primary_link", "residential Mill Lane -1", "street"));
  EXPECT_THAT(read_rows("fclass,bridge,layer", {"Primary,T,0", "track_grade2,F,0", "unknown,F,0", "TRUNK,T,2"}),
              ElementsAre("primary +1", "trunk +2"));
  EXPECT_THAT(read_rows("Class", {"Primary", "ARTERIAL", "minor  collector", "Footway", "Gasse"}),
              ElementsAre("primary", "primary", "tertiary", "Gasse"));
  EXPECT_THAT(read_rows("HIGHWAY,NAME", {"Y,A", ",B"}), ElementsAre("street A", "street B"));
  EXPECT_THAT(read_rows("highway,area", {"pedestrian,yes", "pedestrian,", ","}), ElementsAre("pedestrian"));
}

TEST(StreetVocabulary, ReadsYesAndNoAndRefusesWhatIsNeither) {
  for (const std::string no : {"NA", "<NA>", "-", "FALSCH", "Non", "0.0", "nan", "False"})
    EXPECT_THAT(read_rows("bridge,tunnel", {fmt::format("{0},{0}", no)}), ElementsAre("street")) << no;
  for (const std::string yes : {"WAHR", "Oui", "1.0", "True", "viaduct"})
    EXPECT_THAT(read_rows("bridge", {yes}), ElementsAre("street +1")) << yes;
  EXPECT_THAT([] { read_rows("bridge", {"no", "perhaps", "no"}); },
              ThrowsMessage<InputError>(HasSubstr(R"(the column "bridge" holds "perhaps")")));
  EXPECT_THAT(read_rows("name", {"NA", "Nan"}), ElementsAre("street", "street Nan"));
}

TEST(StreetVocabulary, WhereAndClassesSettleTheRest) {
  const std::vector<std::string> rows{"1,Hauptstraße,3", "2,Weg,1", "3,Gasse,2"};
  const std::string header = "nr,typ,spuren";
  EXPECT_THAT(read_rows(header, rows, {.where = "typ <> 'Weg'"}), ElementsAre("street", "street"));
  EXPECT_THAT(read_rows(header, rows, {.classes = {{"hauptstraße", "Primary"}, {"WEG", "none"}}}),
              ElementsAre("primary", "Gasse"));
  DataFile by_number{.classes = {{"1", "lane"}, {"2", "street"}, {"3", "avenue"}}};
  EXPECT_THAT([&] { read_rows(header, rows, by_number); },
              ThrowsMessage<InputError>(HasSubstr("`class_column: NAME`")));
  by_number.class_column = "Spuren";
  EXPECT_THAT(read_rows(header, rows, by_number), ElementsAre("avenue", "lane", "street"));
  EXPECT_THAT(read_rows("highway", {"footway", "steps"}, {.classes = {{"footway", "lane"}}}),
              ElementsAre("lane"));

  EXPECT_THAT([&] { read_rows(header, rows, {.where = "type = 'Weg'"}); },
              ThrowsMessage<InputError>(HasSubstr(R"(its columns are "nr", "typ")")));
  EXPECT_THAT([&] { read_rows(header, rows, {.classes = {{"Weg", "narrow"}}}); },
              ThrowsMessage<InputError>(HasSubstr(R"(classes gives "narrow" for "Weg")")));
  EXPECT_THAT([] { read_rows("highway", {"footway"}); },
              ThrowsMessage<InputError>(HasSubstr("only 100 m (footway 100 m)")));
}

TEST(StreetVocabulary, EachStreetHasItsOwnWidthInAnyUnit) {
  const Scratch here;
  write_file(
      here / "widths.csv",
      table_of_lines("highway,Width", {"residential,6.5", "residential,\"7,5 m\"", "residential,30 ft",
                                       "residential,\"24'6\"\"\"", "residential,0", "residential,wide"}));
  const Result result = grow_roads("roads: {use: import, crs: local, " + path_to(here / "widths.csv") + "}");
  std::map<double, double> by_place;
  for (const EdgeId id : result.city.roads.edges.ids()) {
    EXPECT_EQ(result.city.roads.class_of(id).name, "residential");
    by_place[result.city.roads.segment(id).a.y] = result.city.roads.class_of(id).width;
  }
  EXPECT_EQ(by_place,
            (std::map<double, double>{{0, 6.5}, {50, 7.5}, {100, 9.1}, {150, 7.5}, {200, 9}, {250, 9}}));
  EXPECT_THAT(warnings(result), HasSubstr("whose width cannot be read, and so have their class's: 1"));
  const DataFile in_feet{.crs = "+proj=tmerc +datum=WGS84 +units=ft"};
  EXPECT_EQ(local_layer(table_of_lines("width", {"40"}), in_feet).class_of(EdgeId{0}).width, 12.2);
}

TEST(StreetVocabulary, OverturesRulesHoldForTheirPartOfASegment) {
  const Network roads = local_layer(R"({"type": "FeatureCollection", "features": [{"type": "Feature",
    "properties": {"subtype": "road", "class": "trunk", "subclass": "link", "names": {"primary": "Ring"},
      "road_flags": [{"values": ["is_bridge"], "between": [0.25, 0.5]}], "level_rules": [{"value": 2, "between": [0.25, 0.5]}]},
    "geometry": {"type": "LineString", "coordinates": [[0, 0], [400, 0]]}}]})",
                                    {}, "segments.geojson");
  EXPECT_THAT(edges_in_words(roads), ElementsAre("trunk_link Ring", "trunk_link Ring +2", "trunk_link Ring"));
  EXPECT_EQ(roads.segment(EdgeId{1}).a, (Vec2{100, 0}));
  EXPECT_EQ(roads.segment(EdgeId{1}).b, (Vec2{200, 0}));
}

TEST(StreetVocabulary, ADrawingWithUnknownLayersAsksWhichAreStreets) {
  const auto drawing = [](const std::vector<std::string>& layers) {
    std::string text = "0\nSECTION\n2\nENTITIES\n";
    for (std::size_t i = 0; i < layers.size(); ++i)
      text += fmt::format("0\nLINE\n8\n{0}\n10\n0\n20\n{1}\n11\n100\n21\n{1}\n", layers[i], 50 * i);
    return text + "0\nENDSEC\n0\nEOF\n";
  };
  EXPECT_EQ(length_of(local_layer(drawing({"Roads", "CONTOURS"}), {}, "a.dxf")), 100);
  EXPECT_THAT([&] { local_layer(drawing({"C-ROAD", "A-BLDG"}), {}, "a.dxf"); },
              ThrowsMessage<InputError>(HasSubstr("`where: Layer = ")));
  EXPECT_EQ(length_of(local_layer(drawing({"C-ROAD", "A-BLDG"}), {.where = "Layer = 'C-ROAD'"}, "a.dxf")), 100);
}

/// Components, streets and length, which must be the same as read and as imported.
std::array<double, 3> joined_as(const std::string& csv, const std::string& keys = "") {
  const Scratch here;
  write_file(here / "lines.csv", csv);
  const Result result =
      grow_roads("roads: {use: import, crs: local, " + path_to(here / "lines.csv") + keys + "}");
  EXPECT_EQ(failures(result), "");
  const auto figures = [](const Measurements& found) {
    return std::array{figure(found, "components"), figure(found, "edges"), figure(found, "network_length")};
  };
  const DataFile::Crossings crossings =
      keys.empty() ? DataFile::Crossings::automatic : DataFile::Crossings::pass;
  std::array read = figures(
      measured(read_streets({.path = here / "lines.csv", .crs = "local", .crossings = crossings}).content));
  EXPECT_THAT(figures(result.report.measures), ElementsAre(read[0], read[1], testing::DoubleNear(read[2], 3)))
      << csv;
  read[2] = std::round(read[2]);
  return read;
}

std::string lines_csv(const std::string& header, const std::vector<std::pair<std::string, std::string>>& rows) {
  std::string csv = header + ",WKT\n";
  for (const auto& [cells, points] : rows) csv += fmt::format("{},\"LINESTRING ({})\"\n", cells, points);
  return csv;
}

TEST(StreetJunctions, AnEndJoinsWithinTenCentimetres) {
  for (const double gap : {0.0, 0.09, -0.09})
    EXPECT_THAT(joined_as(lines_csv("id", {{"1", "0 0, 200 0"}, {"2", fmt::format("80 {}, 80 100", gap)}})),
                ElementsAre(1, 3, 300));
  EXPECT_THAT(joined_as(lines_csv("id", {{"1", "0 0, 200 0"}, {"2", "80 0.3, 80 100"}})),
              ElementsAre(2, 1, 300));
}

TEST(StreetJunctions, LinesThatOverlapCountOnce) {
  EXPECT_THAT(joined_as(lines_csv("id", {{"1", "0 0, 130 0, 200 0"}, {"2", "50 0.05, 90 0.02, 300 0"}})),
              ElementsAre(1, 1, 300));
  EXPECT_THAT(joined_as(lines_csv("id", {{"1", "0 0, 300 0"}, {"2", "100 100, 100 0, 200 0, 200 -100"}})),
              ElementsAre(1, 5, 500));
}

TEST(StreetJunctions, LinesThatCrossJoinUnlessSomethingShowsAnOverpass) {
  const auto cross = [](const std::string& header, const std::string& one, const std::string& other) {
    return lines_csv(header, {{one, "-100 0, 100 0"}, {other, "0 -100, 0 100"}});
  };
  EXPECT_THAT(joined_as(cross("id", "1", "2")), ElementsAre(1, 4, 400));
  EXPECT_THAT(joined_as(cross("level", "1", "2")), ElementsAre(1, 4, 400)) << "no line is on the ground";
  EXPECT_THAT(joined_as(cross("id", "1", "2"), ", crossings: pass"), ElementsAre(2, 1, 400));
  EXPECT_THAT(joined_as(cross("layer", "0", "1")), ElementsAre(2, 1, 400));
  EXPECT_THAT(joined_as(cross("layer", "-1", "")), ElementsAre(2, 1, 400));
  EXPECT_THAT(joined_as(cross("TNIDF,TNIDT", "1,2", "3,4")), ElementsAre(2, 1, 400));
  EXPECT_THAT(joined_as(cross("osm_id,highway", "1,primary", "2,primary")), ElementsAre(2, 1, 400));
  EXPECT_THAT(joined_as(cross("bridge", "yes", "yes")), ElementsAre(1, 4, 400));

  const std::vector<std::pair<std::string, std::string>> split{{"no", "0 0, 100 0"},
                                                               {"no", "0 0, -100 0"},
                                                               {"no", "0 0, 0 100"},
                                                               {"no", "0 0, 0 -100"},
                                                               {"no", "50 -100, 50 100"}};
  EXPECT_THAT(joined_as(lines_csv("bridge", split)), ElementsAre(2, 4, 600));
  EXPECT_THAT(
      joined_as(lines_csv("bridge", {{"yes", "0 0, 100 0"}, {"yes", "0 0, -100 0"}, split[2], split[3]})),
      ElementsAre(2, 1, 400));
}

TEST(StreetJunctions, NodeIdsCloseAGapAndOtherColumnsAreNoIds) {
  EXPECT_THAT(joined_as(lines_csv("u,v", {{"a,b", "0 0, 100 0"}, {"b,c", "200 0, 102 0"}})),
              ElementsAre(1, 1, 200));
  // The cross streets at each end.
  EXPECT_THAT(joined_as(lines_csv("from,to", {{"A,B", "-100 0, 0 0"},
                                              {"B,C", "0 0, 100 0"},
                                              {"X,Y", "0 -100, 0 0"},
                                              {"Y,Z", "0 0, 0 100"},
                                              {"B,C", "0 100, 100 100"}})),
              ElementsAre(1, 4, 500));
}

TEST(StreetJunctions, RandomLinesGiveEveryCrossingAJunction) {
  Random draws(5);
  std::vector<Segment> lines;
  std::vector<std::pair<std::string, std::string>> rows;
  double total = 0;
  double crossings = 0;
  for (int i = 0; i < 25; ++i) {
    const auto point = [&] { return Vec2{draws.uniform(-2000, 2000), draws.uniform(-2000, 2000)}; };
    const Segment line{point(), point()};
    crossings += static_cast<double>(
        std::ranges::count_if(lines, [&](const Segment& other) { return meeting(line, other).has_value(); }));
    total += length(lines.emplace_back(line));
    rows.emplace_back("1", fmt::format("{} {}, {} {}", line.a.x, line.a.y, line.b.x, line.b.y));
  }
  const Network roads = local_layer(lines_csv("id", rows));
  EXPECT_NEAR(length_of(roads), total, 0.01);
  EXPECT_EQ(roads.edges.size(), 25 + (2 * crossings));
  EXPECT_EQ(roads.nodes.size(), 50 + crossings);
}

}  // namespace
}  // namespace cardo::test
