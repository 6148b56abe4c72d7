#include <gmock/gmock.h>

#include <csignal>

#include "study/files.hpp"
#include "study/summary.hpp"
#include "support/gis.hpp"
#include "support/indicators.hpp"
#include "support/studies.hpp"

namespace cardo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string moody(const std::string& more) {
  return "base: {map: {width: 300, height: 300}, terrain: flat, roads: moody, lots: [], validators: "
         "[euler]}\n" +
         more;
}

class Sweep : public testing::Test {
 public:
  Exit sweep(const std::string& study, std::vector<std::string> options = {}, const std::string& before = ":") {
    write_file(here / "trial.study.yaml", study);
    options.insert(options.begin(), {"sweep", "trial.study.yaml"});
    return here.cardo(options, before);
  }
  std::vector<std::string> column(const std::string& name, const std::string& folder = "out/trial") const {
    return column_of(here / folder / "results.csv", name);
  }
  std::size_t runs_begun() const { return read_file(here / "diary").size(); }

  Scratch here;
};

TEST_F(Sweep, GivesARowForEachCombinationAndSeedWithACommandThatGrowsItAgain) {
  const Exit exit = sweep(two_rules, {"--out", "it's here"});
  ASSERT_EQ(exit.status, 0) << exit.err;
  EXPECT_EQ(last_line(exit), "6 grown, 0 reused, 0 failed");
  EXPECT_THAT(column("seed", "it's here"), ElementsAre("1", "2", "3", "1", "2", "3"));
  const Record row = read_table(here / "it's here/results.csv").at(4);
  EXPECT_EQ(row.at("roads"), "{use: tensor, aspect: 2}");
  EXPECT_EQ(row.at("status"), "ok");
  EXPECT_GT(std::stod(row.at("seconds_roads")), 0);
  run_in(here,
         "PATH=" + study::for_shell(program().parent_path()) + ":$PATH; " + row.at("command") + " --out again");
  EXPECT_THAT(read_file(here / "again/run.json"), HasSubstr("\"digest\": \"" + row.at("digest")));
  EXPECT_THAT(read_file(here / "again/run.json"), HasSubstr("\"circuity\": " + row.at("circuity")));
}

TEST_F(Sweep, GivesTheSameDigestsOnOneWorkerOnSeveralAndInShards) {
  sweep(two_rules, {"--threads", "1"});
  sweep(two_rules, {"--threads", "3", "--out", "three"});
  EXPECT_EQ(last_line(sweep(two_rules, {"--shard", "4/4", "--out", "shards"})), "1 grown, 0 reused, 0 failed");
  EXPECT_EQ(last_line(sweep(two_rules, {"--shard", "1/4", "--out", "shards"})), "2 grown, 0 reused, 0 failed");
  EXPECT_FALSE(exists(here / "shards/results.csv"));
  EXPECT_EQ(last_line(sweep(two_rules, {"--out", "shards"})), "3 grown, 3 reused, 0 failed");
  EXPECT_EQ(column("digest", "three"), column("digest"));
  EXPECT_EQ(column("digest", "shards"), column("digest"));
}

TEST_F(Sweep, DoesOnlyWhatIsMissingAfterAKillOrWithMoreSeeds) {
  EXPECT_EQ(sweep(moody("seeds: 8"), {"--threads=1"}, "export MOODY_ENDS_THE_STUDY_AT=4").status,
            128 + SIGKILL);
  EXPECT_EQ(last_line(sweep(moody("seeds: 8"))), "5 grown, 3 reused, 0 failed");
  EXPECT_EQ(last_line(sweep(moody("seeds: 10"))), "2 grown, 8 reused, 0 failed");
  EXPECT_EQ(runs_begun(), 11);
  sweep(moody("seeds: 10"), {"--out", "fresh"});
  EXPECT_EQ(column("digest"), column("digest", "fresh"));
  EXPECT_EQ(last_line(sweep(moody("seeds: [9, 2]"))), "0 grown, 2 reused, 0 failed");
  EXPECT_THAT(read_file(here / "out/trial/report.html"), HasSubstr(R"("sketchSeed":"9")"));
}

TEST_F(Sweep, KeepsItsTableAndItsRunsThroughCtrlC) {
  const std::string polite = "vary: {roads.mood: [polite]}\n";
  sweep(moody(polite + "seeds: 2"));
  const Exit exit = sweep(moody(polite + "seeds: 6"), {"--threads=1"}, "export MOODY_ENDS_THE_STUDY_AT=4");
  EXPECT_EQ(exit.status, 128 + SIGINT);
  EXPECT_THAT(column("seed"), ElementsAre("1", "2"));
  EXPECT_EQ(last_line(sweep(moody(polite + "seeds: 6"))), "3 grown, 3 reused, 0 failed");
}

TEST_F(Sweep, GrowsADamagedRunAgain) {
  sweep(moody("seeds: 2"));
  write_file(fs::directory_iterator(here / "out/trial/runs")->path() / "2.json", R"({"format": 1, "val)");
  EXPECT_EQ(last_line(sweep(moody("seeds: 2"))), "1 grown, 1 reused, 0 failed");
}

TEST_F(Sweep, RerunsTheRowsOfARebuiltRuleAndNoOthers) {
  const fs::path library = here / "mine/roads/moody.so";
  write_file(library, read_file(fixture_plugins() / "roads/moody.so"));
  const std::string study =
      "{base: {plugin_path: mine, map: {width: 300, height: 300}, terrain: flat}, seeds: 2,"
      " vary: {roads: [moody, grid]}}";
  EXPECT_EQ(last_line(sweep(study)), "4 grown, 0 reused, 0 failed");
  std::string code = read_file(library);
  write_file(library, code);
  EXPECT_EQ(last_line(sweep(study)), "0 grown, 4 reused, 0 failed");
  // As the compiler would give for an edit to one of its strings: the same size, name and version.
  write_file(library, code.replace(code.find("not today"), 9, "not again"));
  EXPECT_EQ(last_line(sweep(study)), "2 grown, 2 reused, 0 failed");
  EXPECT_EQ(runs_begun(), 4);
}

TEST_F(Sweep, RerunsForAChangedInputAndNotForAMovedFolder) {
  const std::string study =
      "base: {map: {width: 300, height: 300}, terrain: {use: every_type, path: data.shp}}";
  write_file(here / "data.shp", "shapes");
  sweep(study);
  write_file(here / "data.shp", "Shapes");
  EXPECT_EQ(last_line(sweep(study)), "1 grown, 0 reused, 0 failed");
  write_file(here / "data.prj", "another projection");
  EXPECT_EQ(last_line(sweep(study)), "1 grown, 0 reused, 0 failed");
  const Scratch elsewhere;
  fs::copy(here.path(), elsewhere.path(), fs::copy_options::recursive);
  EXPECT_EQ(last_line(elsewhere.cardo({"sweep", "trial.study.yaml"})), "0 grown, 1 reused, 0 failed");
}

TEST_F(Sweep, MakesARowOfEachFailureAndTriesItAgainNextTime) {
  const std::string study = moody("time_limit: 3\nvary: {roads.mood: [throws, crashes, hangs, calm]}");
  const Exit exit = sweep(study);
  EXPECT_EQ(exit.status, 1);
  EXPECT_EQ(last_line(exit), "1 grown, 0 reused, 3 failed");
  EXPECT_THAT(column("status"), ElementsAre("failed", "crashed", "timed_out", "ok"));
  EXPECT_THAT(column("reason"),
              ElementsAre(HasSubstr("not today"), HasSubstr("roads (moody) crashed with signal 11"),
                          HasSubstr("time limit of 3 s"), ""));
  EXPECT_THAT(column("edges"), ElementsAre("", "", "", "1"));
  EXPECT_EQ(last_line(sweep(study, {"--time-limit=0.5"})), "0 grown, 1 reused, 3 failed");
}

TEST_F(Sweep, EndsWithStatus3ForACityThatFailsAValidator) {
  const std::string study = moody("vary: {lots: [frontage, on_the_road], buildings: [[]], validators: [lots]}");
  for (const char* counts : {"2 grown, 0 reused, 0 failed", "0 grown, 2 reused, 0 failed"}) {
    const Exit exit = sweep(study);
    EXPECT_EQ(exit.status, 3);
    EXPECT_EQ(last_line(exit), counts);
    EXPECT_THAT(column("status"), ElementsAre("ok", "invalid"));
  }
}

TEST_F(Sweep, KeepsRunsWithoutRoadsOrPastTheirBudgetOutOfTheRanking) {
  const std::string study =
      "{base: {map: {width: 3000, height: 3000}, terrain: flat, zoning: [], lots: [], buildings: [], measures: "
      "streets,"
      " validators: []}, seeds: 2, vary: {roads: [endless, {use: grid, missing: 1}, {use: grid, block_size: "
      "500}]},"
      " reference: porto}";
  for (const char* counts : {"6 grown, 0 reused, 0 failed", "0 grown, 6 reused, 0 failed"}) {
    const Exit exit = sweep(study);
    EXPECT_EQ(last_line(exit), counts);
    EXPECT_THAT(column("status"),
                ElementsAre("over_budget", "over_budget", "no_roads", "no_roads", "ok", "ok"));
    EXPECT_THAT(exit.out,
                testing::ContainsRegex(
                    "\n +1 [^\n]* 2/2  roads=.use: grid, block_size: 500.\n +- +- +- +0/2  roads=endless\n"));
    EXPECT_THAT(exit.err,
                HasSubstr("roads=endless, seed 1 and 1 more: roads (endless): stopped at its budget"));
    EXPECT_THAT(exit.err, HasSubstr("missing: 1}, seed 1 and 1 more: roads (grid): no roads were built"));
  }
  EXPECT_THAT(sweep(study, {"--shard=2/6"}).err, HasSubstr("roads=endless, seed 2: roads (endless): stopped"));
}

TEST_F(Sweep, KeepsTheWarningsOfARunThatCrashed) {
  EXPECT_THAT(sweep("base: {map: {width: 300, height: 300}, roads: reckless}").err,
              HasSubstr("trial, seed 1: roads (reckless): in process"));
  EXPECT_THAT(column("warnings"), ElementsAre(HasSubstr("in process")));
}

TEST_F(Sweep, ReadsAReferenceWithAllTheKeysOfAFileOfStreets) {
  write_file(here / "drawn.csv",
             "WKT,sort,open\n\"LINESTRING(0 0,100 0)\",Stra\xDF"
             "e,y\n\"LINESTRING(100 0,100 70)\",Weg,y\n\"LINESTRING(0 0,0 30)\",Stra\xDF"
             "e,n\n");
  const Exit exit =
      sweep(moody("reference: {path: drawn.csv, crs: local, encoding: CP1252, where: \"open = 'y'\","
                  " class_column: sort, classes: {Straße: primary, Weg: none}}"));
  ASSERT_EQ(exit.status, 0) << exit.err;
  const std::string page = read_file(here / "out/trial/report.html");
  EXPECT_THAT(page, HasSubstr(R"("measures":[2.0,1.0,1.0,100.0,)"));
  EXPECT_THAT(sweep(moody("reference: {path: " + in_yaml(in_source("experiments/references/porto.json")) +
                          ", where: a = 1}"))
                  .err,
              HasSubstr("it holds saved measures"));
}

TEST_F(Sweep, KeepsTextAsTextAndNumbersAsNumbers) {
  sweep(moody(R"(vary: {roads.mood: ["=1+1", "-2.5", "@a", "a,\"b\"\nc", "</script>", é]})"));
  EXPECT_THAT(column("roads.mood"), ElementsAre("'=1+1", "-2.5", "'@a", "a,\"b\"\nc", "</script>", "é"));
  EXPECT_THAT(read_file(here / "out/trial/report.html"), HasSubstr(R"("\u003c/script>")"));
}

TEST_F(Sweep, RanksByTheDistanceToANetworkOrToItsSavedMeasures) {
  const std::string town =
      "{map: {width: 900, height: 900}, roads: {use: tensor, aspect: 2}, renderers: tables}";
  write_file(here / "real.yaml", town);
  here.cardo({"run", "real.yaml"});
  write_file(here / "saved.json", here.cardo({"measure", "out/real", "--json"}).out);
  const Exit exit = sweep(two_rules + "reference: [out/real, saved.json]");
  EXPECT_THAT(exit.out, testing::ContainsRegex("Nearest to real\n[^\n]*\n +1 [^\n]*tensor"));
  const double expected =
      distance_between(indicators_of(grow_roads(town)), indicators_of(grow_roads(town, {"roads=lsystem"})));
  for (const char* name : {"distance_real", "distance_real_2"}) {
    EXPECT_NEAR(std::stod(column(name).at(0)), expected, 1e-4);
    EXPECT_NEAR(std::stod(column(name).at(3)), 0, 1e-4);
  }
}

TEST_F(Sweep, ReplacesAnEditedTableOnlyWithForceAndKeepsOtherFiles) {
  sweep(moody("seeds: 1"));
  write_file(here / "out/trial/results.csv", "with my notes");
  write_file(here / "out/trial/plot.R", "mine");
  const auto before = snapshot(here / "out");
  const Exit refused = sweep(moody("seeds: 2"));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("results.csv is not as a study wrote it"));
  EXPECT_EQ(snapshot(here / "out"), before);
  EXPECT_EQ(sweep(moody("seeds: 2"), {"--force"}).status, 0);
  EXPECT_EQ(read_file(here / "out/trial/plot.R"), "mine");
  write_file(here / "out/trial/study.json", R"({"format": 2})");
  EXPECT_THAT(sweep(moody("seeds: 2"), {"--force"}).err, HasSubstr("from a newer Cardo"));
}

TEST_F(Sweep, LeavesItsTableWholeWhenTheDiskIsFull) {
  sweep(moody("seeds: 1"));
  const Exit exit = sweep(moody("seeds: 2"), {}, "ulimit -f 20");
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("cannot write"));
  EXPECT_THAT(column("seed"), ElementsAre("1"));
  EXPECT_EQ(last_line(sweep(moody("seeds: 2"))), "0 grown, 2 reused, 0 failed");
}

TEST_F(Sweep, RefusesABadStudyBeforeAnythingRuns) {
  write_file(here / "empty.osm", "");
  write_file(here / "other.json", R"([{"file": "x", "measures": {"edges": 3}}])");
  const std::vector<std::pair<std::string, std::string>> studies{
      {"vary: {roads.mod: [a]}", R"(trial.study.yaml:2:8: roads (moody): unknown key "mod")"},
      {"vary: {roads: [moody, lsystem], roads.mood: [a]}", R"(roads (lsystem): unknown key "mood")"},
      {"vary: {map.width: [300, -1]}", ":2:25: map: width is -1"},
      {"vary: {roads: [grid], map.width: [300, 1e6], map.height: [1e6]}", "past the limit of 50,000,000"},
      {"vary: {roads: []}", "roads is an empty list"},
      {"vary: {roads: grid}", "expected a list"},
      {"vary: {roads: {mood: [a]}}", "Join keys with dots"},
      {"vary: {roads: [grid, grid]}", "twice"},
      {"vary: {roads.mood: [a, b], roads: [moody]}", "put it first"},
      {"vary: {seed: [1, 2]}", "\"seeds\""},
      {"seeds: []", "the list is empty"},
      {"seeds: 0", "N for 1 to N"},
      {"seeds: [4, 4]", "4 twice"},
      {"seeds: 9000000000", "past the limit of 100,000"},
      {"seeds: 50001\nvary: {roads: [moody, grid]}", "100,002 runs"},
      {"sedes: 2", "did you mean \"seeds\""},
      {"reference: nowhere.osm", "nowhere.osm"},
      {"reference: empty.osm", "empty.osm is empty"},
      {"reference: other.json", "lacks the measure"}};
  for (const auto& [more, cause] : studies) {
    for (const Exit& exit : {sweep(moody(more)), here.cardo({"check", "trial.study.yaml"})}) {
      EXPECT_EQ(exit.status, 2) << more;
      EXPECT_THAT(exit.err, HasSubstr(cause));
    }
  }
  for (const char* shard : {"0/2", "3/2", "1", "1/", "1/2x", "-1/2", ""})
    EXPECT_EQ(sweep(moody(""), {"--shard", shard}).status, 2) << shard;
  EXPECT_FALSE(exists(here / "diary") || exists(here / "out"));
}

TEST_F(Sweep, EveryReadyStudyPassesItsChecks) {
  int studies = 0;
  for (const auto& entry : fs::directory_iterator(in_source("experiments"))) {
    if (!entry.path().string().ends_with(".study.yaml")) continue;
    EXPECT_THAT(here.cardo({"check", entry.path()}).out, HasSubstr(": ok, ")) << entry.path();
    ++studies;
  }
  EXPECT_GE(studies, 4);
}

TEST(Mean, HasStudentsInterval) {
  study::Mean mean;
  mean.add(1);
  EXPECT_TRUE(std::isnan(mean.margin()));
  for (const double value : {2.0, undefined, 3.0, 4.0, 5.0}) mean.add(value);
  EXPECT_DOUBLE_EQ(mean.value(), 3);
  EXPECT_NEAR(mean.margin(), 2.7764 * std::sqrt(2.5 / 5), 1e-4);
}

}  // namespace
}  // namespace cardo::test
