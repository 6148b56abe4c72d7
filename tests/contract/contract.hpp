// One suite for each kind, run on every built-in plugin of that kind. A new plugin joins by existing.
// One that needs a file is given samples/NAME.*, whose coordinates are the map's metres.
#pragma once

#include <gtest/gtest.h>

#include "support/cities.hpp"

namespace cardo::test {

/// Its parameter is a plugin's name.
class Contract : public testing::TestWithParam<std::string> {
 protected:
  /// This plugin as a stage lists it: at its defaults for draw 0, and otherwise with every number, flag and
  /// choice drawn from its typical range.
  static std::string entry(Kind kind, int draw = 0);
  /// A `--set` that makes that entry the whole stage.
  static std::string use(Kind kind, int draw = 0);
};

/// The `path` and `crs` of samples/NAME.*, as the inside of a YAML map. Throws if there is no such file.
std::string sample_file(const std::string& name);
/// The plugins of a kind that need no file.
std::vector<std::string> self_contained(Kind kind);

/// Runs the tests of `suite`, an alias of Contract, on each of the plugins that are named.
#define CARDO_CONTRACT_OF(suite, names)                           \
  INSTANTIATE_TEST_SUITE_P(Each, suite, testing::ValuesIn(names), \
                           [](const testing::TestParamInfo<std::string>& plugin) { return plugin.param; })
/// Likewise on each plugin of a kind.
#define CARDO_CONTRACT(suite, kind) CARDO_CONTRACT_OF(suite, Catalogue().names(Kind::kind))

/// 2.4 by 2 km of hills, coast and river, with two centres.
extern const std::string rough_town;

/// The city's digest when it is grown on this many threads.
std::string digest_on_threads(std::size_t threads, const std::string& yaml,
                              const std::vector<std::string>& sets);

}  // namespace cardo::test
