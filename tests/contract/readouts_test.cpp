// The kinds that read a finished city, and what all kinds declare.
#include <gmock/gmock.h>
#include <tbb/global_control.h>

#include "contract/contract.hpp"
#include "support/files.hpp"

namespace cardo::test {
namespace {

using MeasureContract = Contract;
CARDO_CONTRACT(MeasureContract, measures);
using ValidatorContract = Contract;
CARDO_CONTRACT(ValidatorContract, validators);
using RendererContract = Contract;
CARDO_CONTRACT(RendererContract, renderers);

TEST_P(MeasureContract, GivesTheSameNamesForAnyCityAndNullForAnEmptyOne) {
  const Measurements empty = grow(rough_town, {use(Kind::measures), "roads=[]"}).report.measures;
  for (int draw = 0; draw < 3; ++draw) {
    const Measurements full = grow(rough_town, {use(Kind::measures, draw), "validators=[]"}).report.measures;
    ASSERT_EQ(full.figures.size(), empty.figures.size());
    for (std::size_t i = 0; i < full.figures.size(); ++i) {
      EXPECT_EQ(full.figures[i].name, empty.figures[i].name);
      EXPECT_TRUE(full.figures[i].value) << full.figures[i].name;
      EXPECT_FALSE(empty.figures[i].value) << full.figures[i].name;
    }
    for (const Series& series : full.series) EXPECT_EQ(series.x.size(), series.y.size()) << series.name;
  }
}

TEST_P(MeasureContract, IsTheSameAtAnyThreadCount) {
  const City city = grow(rough_town, {"validators=[]"}).city;
  const Measurements on_all = measure(GetParam(), city);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 1);
  for (const Figure& figure : measure(GetParam(), city).figures) EXPECT_EQ(figure.value, on_all[figure.name]);
}

TEST_P(ValidatorContract, PassesAGrownCityAndAnEmptyOne) {
  for (const City& city : {grow(rough_town, {"validators=[]"}).city, City{}}) {
    const Findings findings = validate(GetParam(), city);
    EXPECT_TRUE(findings.passed()) << findings.detail();
    EXPECT_NE(findings.summary, "");
  }
}

TEST_P(ValidatorContract, FailsAWreckedCityAndSaysWhere) {
  City city = grow(rough_town, {"validators=[]"}).city;
  std::swap(city.roads.nodes.front().position, city.roads.nodes[NodeId{500}].position);
  city.roads.nodes[NodeId{100}].z += 500;
  const Lots once = city.lots;
  city.lots.insert(city.lots.end(), once.begin(), once.end());
  const Findings findings = validate(GetParam(), city);
  ASSERT_FALSE(findings.passed());
  EXPECT_TRUE(findings.faults.at(0).place);
  EXPECT_LE(findings.faults.size(), Findings::most_listed);
}

TEST_P(RendererContract, GivesTheSameBytesForTheSameCityAndOthersForAnother) {
  const Scratch here;
  write_file(here / "town.yaml", rough_town);
  const auto files = [&](const char* seed) {
    EXPECT_EQ(here.cardo({"run", "town.yaml", "--set", use(Kind::renderers, 1), "--seed", seed}).status, 0);
    auto written = snapshot(here / "out" / "town");
    written.erase("run.json");
    written.erase("config.yaml");
    return written;
  };
  const auto first = files("1");
  EXPECT_TRUE(first == files("1"));
  EXPECT_FALSE(first == files("2"));
}

TEST_P(RendererContract, WritesEmptyThinAndInvalidCities) {
  for (const char* set :
       {"roads=[]", "map={width: 1, height: 1}", "map={width: 20000, height: 10}", "lots=on_the_road"}) {
    const auto files = rendered(rough_town, {use(Kind::renderers), set});
    EXPECT_FALSE(files.empty());
    for (const auto& [name, content] : files) EXPECT_NE(content, "") << name;
  }
}

void expect_well_declared(const std::vector<ParamSpec>& params) {
  for (const ParamSpec& spec : params) {
    SCOPED_TRACE(spec.name);
    EXPECT_THAT(spec.name, testing::MatchesRegex("[a-z][a-z0-9_]*"));
    EXPECT_THAT(spec.help, testing::EndsWith("."));
    expect_well_declared(spec.fields);
    if (spec.type != ParamType::number && spec.type != ParamType::integer) continue;
    const auto [low, high] = spec.typical();
    EXPECT_TRUE(spec.range.admits(std::get<double>(spec.fallback)));
    EXPECT_TRUE(std::isfinite(high - low) && low < high && spec.range.admits(low) && spec.range.admits(high));
  }
}

TEST(EveryPlugin, LoadsAndDeclaresItsParametersWell) {
  for (const Stage& stage : kinds) {
    for (const std::string& name : Catalogue().names(stage.kind)) {
      const LoadedPlugin plugin = Catalogue().load(stage.kind, name);
      SCOPED_TRACE(plugin.id());
      EXPECT_THAT(plugin.entry->summary, testing::EndsWith("."));
      expect_well_declared(declared_params(plugin));
    }
  }
}

TEST(SdkHeaders, IncludeNothingButEachOtherAndTheStandardLibrary) {
  for (const auto& [name, text] : snapshot(in_source("framework/include/cardo"))) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("#include")) continue;
      EXPECT_THAT(line, testing::MatchesRegex("#include <(cardo/[a-z0-9_]+\\.hpp|[a-z_]+)>")) << name;
    }
  }
}

}  // namespace
}  // namespace cardo::test
