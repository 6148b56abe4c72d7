// What plugins of all kinds declare.
#include <gmock/gmock.h>

#include "contract/contract.hpp"

namespace cardo::test {
namespace {

void expect_well_declared(const std::vector<ParamSpec>& params) {
  for (const ParamSpec& spec : params) {
    SCOPED_TRACE(spec.name);
    EXPECT_THAT(spec.name, testing::MatchesRegex("[a-z][a-z0-9_]*"));
    EXPECT_THAT(spec.help, testing::EndsWith("."));
    expect_well_declared(spec.fields);
    if (spec.type != ParamType::number && spec.type != ParamType::integer) continue;
    const auto [low, high] = spec.typical();
    const double fallback = std::get<double>(spec.fallback);
    EXPECT_TRUE(std::isnan(fallback) ? !spec.automatic.empty() : spec.range.admits(fallback));
    EXPECT_TRUE(std::isfinite(high - low) && low < high && spec.range.admits(low) && spec.range.admits(high));
  }
}

TEST(EveryPlugin, LoadsAndDeclaresItsParametersWell) {
  for (const Stage& stage : kinds) {
    for (const std::string& name : subjects(stage.kind)) {
      const LoadedPlugin plugin = Catalogue().load(stage.kind, name);
      SCOPED_TRACE(plugin.id());
      EXPECT_THAT(plugin.entry->summary, testing::EndsWith("."));
      expect_well_declared(declared_params(plugin));
    }
  }
}

}  // namespace
}  // namespace cardo::test
