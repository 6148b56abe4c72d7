#include <gmock/gmock.h>

#include "support/files.hpp"

namespace cardo::test {
namespace {

TEST(SdkHeaders, IncludeNothingButEachOtherAndTheStandardLibrary) {
  for (const auto& [name, text] : snapshot(in_source("framework/include/cardo"))) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("#include")) continue;
      EXPECT_THAT(line, testing::MatchesRegex("#include <(cardo/[a-z0-9_]+\\.hpp|[a-z_]+)>")) << name;
    }
  }
}

TEST(SdkHeaders, EachOpenByNamingTheThreadsThatMayUseThem) {
  for (const auto& [name, text] : snapshot(in_source("framework/include/cardo")))
    EXPECT_THAT(text.substr(0, text.find("#pragma once")), testing::HasSubstr("thread")) << name;
}

}  // namespace
}  // namespace cardo::test
