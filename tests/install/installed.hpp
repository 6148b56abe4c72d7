// This build, installed and then moved to a path with spaces in it.
#pragma once

#include <boost/algorithm/string/replace.hpp>
#include <gmock/gmock.h>

#include "host/install.hpp"
#include "study/files.hpp"
#include "support/files.hpp"

namespace cardo::test {

class Installed : public testing::Test {
 protected:
  void SetUp() override {
    const Exit exit =
        here.shell("cmake --install " + study::for_shell(prefix()) + " --prefix first && mv first 'my tools'");
    ASSERT_EQ(exit.status, 0) << exit.err;
  }

  /// Runs a script with the installed program on its PATH. Every command in it must succeed. Gives its output.
  std::string must(const std::string& script) const {
    Exit exit = here.shell("set -e; unset CARDO_PLUGIN_PATH; PATH=\"$PWD/my tools/bin:${PATH#*:}\"\n" + script);
    // CTest would take a failure that quotes this word for a skip.
    boost::replace_all(exit.out, "SKIPPED", "left out");
    EXPECT_EQ(exit.status, 0) << script << '\n' << exit.out << exit.err;
    return exit.out;
  }

  Scratch here;
};

}  // namespace cardo::test
