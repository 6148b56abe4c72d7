#include <gmock/gmock.h>

#include "support/files.hpp"

namespace cardo::test {
namespace {

TEST(New, RefusesABadKindOrNameAndWritesNothing) {
  const Scratch here;
  write_file(here / "taken" / "notes.txt", "mine");
  const auto before = snapshot(here.path());
  const std::vector<std::pair<std::vector<std::string>, const char*>> cases{
      {{"new", "roads"}, "NAME is missing"},
      {{"new", "road", "mine"}, R"(did you mean "roads"?)"},
      {{"new", "roads", "mine", "more"}, R"(unexpected "more")"},
      {{"new", "roads", ""}, "expected a letter"},
      {{"new", "roads", "../up"}, "expected a letter"},
      {{"new", "roads", "my rule"}, "expected a letter"},
      {{"new", "roads", "3d"}, "expected a letter"},
      {{"new", "roads", "lsystem"}, "is built in"},
      {{"new", "roads", "taken"}, "exists already"}};
  for (const auto& [arguments, message] : cases) {
    const Exit exit = here.cardo(arguments);
    EXPECT_EQ(exit.status, 2) << message;
    EXPECT_THAT(exit.err, testing::HasSubstr(message));
  }
  EXPECT_EQ(snapshot(here.path()), before);
}

}  // namespace
}  // namespace cardo::test
