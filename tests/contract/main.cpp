#include <gmock/gmock.h>

#include <iostream>

#include "contract/contract.hpp"

int main(int argc, char** argv) {
  using namespace cardo;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (!words.empty() && !words.front().starts_with('-')) {
    try {
      const auto stage = std::ranges::find(kinds, words.front(), &Stage::key);
      if (stage == kinds.end() || words.size() < 2)
        throw InputError("Usage: cardo_contract [KIND NAME] [GoogleTest's options]");
      test::test_only(stage->kind, words[1]);
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';
      return 2;
    }
  }
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
