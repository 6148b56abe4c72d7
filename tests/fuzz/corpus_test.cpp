// corpus/TARGET holds each target's seeds, and every input that has ever broken it.
#include <gtest/gtest.h>

#include "fuzz/targets/targets.hpp"
#include "support/files.hpp"

namespace cardo::test {
namespace {

TEST(FuzzCorpus, BreaksNoTarget) {
  for (const auto& [name, target] : fuzz::targets) {
    const auto inputs = snapshot(in_source("tests/fuzz/corpus") / name);
    EXPECT_FALSE(inputs.empty()) << name;
    for (const auto& [file, bytes] : inputs) EXPECT_NO_THROW(target(bytes)) << name << '/' << file;
  }
}

}  // namespace
}  // namespace cardo::test
