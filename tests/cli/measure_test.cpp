#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/gis.hpp"

namespace cardo::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

const std::string cross =
    "id,WKT\n1,\"LINESTRING (-100 0, 0 0, 100 0)\"\n2,\"LINESTRING (0 -50, 0 0, 0 50)\"\n";

TEST(MeasureCommand, PrintsAColumnForEachFile) {
  const Scratch here;
  write_file(here / "cross.csv", cross);
  write_file(here / "line.csv", "id,WKT\n1,\"LINESTRING (0 0, 30 40)\"\n");
  const Exit exit = here.cardo({"measure", "cross.csv", "line.csv", "--crs", metres_crs});
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.out, AllOf(ContainsRegex("measure +cross.csv +line.csv"), ContainsRegex("nodes +5 +2\n"),
                              ContainsRegex("total_length \\(m\\) +300 +50\n")));
}

TEST(MeasureCommand, WarnsIfTheLargestPieceHasUnder95PercentOfTheLength) {
  const Scratch here;
  const auto said_with_a_stray_of = [&](const std::string& metres) {
    write_file(here / "pieces.csv", cross + "3,\"LINESTRING (0 500, " + metres + " 500)\"\n");
    return here.cardo({"measure", "pieces.csv", "--crs", metres_crs}).err;
  };
  EXPECT_THAT(said_with_a_stray_of("16"), AllOf(HasSubstr("2 pieces"), HasSubstr("300 m of 316 m (94.9%)")));
  EXPECT_THAT(said_with_a_stray_of("15"), testing::Not(HasSubstr("pieces,")));
}

TEST(MeasureCommand, GivesARunsOwnMeasuresAsJson) {
  const Scratch here;
  write_file(here / "town.yaml",
             "{map: {width: 1200, height: 1200}, measures: [streets, centrality], renderers: tables}");
  ASSERT_EQ(here.cardo({"run", "town.yaml", "--out", "my \"town\""}).status, 0);
  const auto printed = nlohmann::json::parse(
      here.cardo({"measure", "my \"town\"", "--json", "--measures", "streets,centrality"}).out);
  EXPECT_EQ(printed.at(0).at("file"), "my \"town\"");
  EXPECT_EQ(printed.at(0).at("measures"),
            nlohmann::json::parse(read_file(here / "my \"town\"" / "run.json")).at("measures"));
}

TEST(MeasureCommand, ReportsEveryBadFileAndPrintsNoResult) {
  const Scratch here;
  write_file(here / "cross.csv", cross);
  const Exit exit = here.cardo({"measure", "cross.csv", "gone.osm"});
  EXPECT_EQ(exit.status, 2);
  EXPECT_EQ(exit.out, "");
  EXPECT_THAT(exit.err,
              AllOf(HasSubstr("cross.csv names no coordinate system"), HasSubstr("gone.osm: No such")));
}

}  // namespace
}  // namespace cardo::test
