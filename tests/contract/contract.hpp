// One suite for each kind, run on every built-in plugin of that kind. A new plugin joins by existing.
#pragma once

#include <gtest/gtest.h>

#include "support/cities.hpp"

namespace cardo::test {

/// Its parameter is a plugin's name.
class Contract : public testing::TestWithParam<std::string> {
 protected:
  /// A `--set` that puts this plugin in its stage: at its defaults for draw 0, and otherwise with every
  /// number, flag and choice drawn from its typical range.
  static std::string use(Kind kind, int draw = 0);
};

/// Runs the tests of `suite`, an alias of Contract, on each plugin of a kind.
#define CARDO_CONTRACT(suite, kind)                                                       \
  INSTANTIATE_TEST_SUITE_P(Each, suite, testing::ValuesIn(Catalogue().names(Kind::kind)), \
                           [](const testing::TestParamInfo<std::string>& plugin) { return plugin.param; })

/// 2.4 by 2 km of hills, coast and river, with two centres.
extern const std::string rough_town;

/// The city's digest when it is grown on this many threads.
std::string digest_on_threads(std::size_t threads, const std::string& yaml,
                              const std::vector<std::string>& sets);

}  // namespace cardo::test
