// Input just past each limit that the manual states, under a cap on time and memory. The server's limits, and
// those on the extent of real data, are tried beside their other tests.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/files.hpp"

namespace cardo::test {
namespace {

/// A YAML list, in which `item` has its number in place of {}.
std::string list_of(int count, const std::string& item) {
  std::vector<std::string> items(count);
  for (int i = 0; i < count; ++i) items[i] = fmt::format(fmt::runtime(item), i);
  return fmt::format("[{}]", fmt::join(items, ","));
}

/// Each alias doubles the one before it.
std::string doubling(const std::string& first, int times) {
  std::string text = "x-0: &a0 " + first + "\n";
  for (int i = 1; i <= times; ++i) text += fmt::format("x-{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  return text;
}

TEST(Limits, RefuseAFileThatPassesThem) {
  const Scratch here;
  const std::vector<std::tuple<const char*, const char*, std::string, const char*>> cases{
      {"run", "city.yaml", std::string((1 << 20) + 1, '#'), "limit of 1 MiB"},
      {"run", "city.yaml", "x-: " + std::string(33, '[') + std::string(33, ']'), "limit of 32 levels"},
      {"run", "city.yaml", doubling("1", 30), "100,000 values"},
      {"run", "city.yaml", doubling(std::string(500'000, 'a'), 12), "4 MiB"},
      {"run", "city.yaml", "terrain: " + list_of(33, "hills"), "32"},
      {"run", "city.yaml", "density: {use: centres, centres: " + list_of(1001, "{{at: [{}, 0]}}") + "}",
       "the limit is 1000"},
      {"run", "city.yaml", "map: {width: 1000001}", "width is 1000001"},
      {"run", "city.yaml", "map: {height: 0.9}", "height is 0.9"},
      {"run", "city.yaml", "{map: {width: 1e6, height: 1e6}, density: uniform}", "limit of 50,000,000"},
      {"sweep", "a.study.yaml", "seeds: 100001", "100,000"},
      {"sweep", "a.study.yaml", "{seeds: 50001, vary: {name: [a, b]}}", "100,000"},
      {"sweep", "a.study.yaml",
       "vary: {name: " + list_of(200, "n{}") + ", map.width: " + list_of(101, "1{}") + "}", "20,000"},
      {"serve", "tiles.json", R"({"format": 1, "width": 513, "height": 1, "tiles": []})", "512"},
      {"check", "tiles.json", R"({"format": 1, "width": 1, "height": 1, "tile_size": 257, "tiles": []})",
       "256"},
      {"check", "tiles.json", std::string(1'000'000, '['), "tiles.json: "}};
  for (const auto& [command, file, text, message] : cases) {
    write_file(here / file, text);
    const Exit exit = here.cardo({command, file}, capped());
    EXPECT_EQ(exit.status, 2) << message;
    EXPECT_THAT(exit.err, testing::HasSubstr(message));
  }
  fs::resize_file(here / "tiles.json", 50'000'000'000);  // a hole, which takes no room
  EXPECT_THAT(here.cardo({"check", "tiles.json"}, capped()).err, testing::HasSubstr("100,000,000"));
  EXPECT_FALSE(fs::exists(here / "out"));
}

TEST(Limits, RefuseAnOptionThatPassesThem) {
  const Scratch here;
  const std::vector<std::pair<std::vector<std::string>, const char*>> cases{
      {{"calibrate", "porto", "--budget=20001"}, "1 to 20,000"},
      {{"sweep", "centres", "--shard=1/100001"}, "up to 100,000"},
      {{"run", "suburb", "--threads=4097"}, "1 to 4096"},
      {{"run", "suburb", "--seed=18446744073709551616"}, "2^64"},
      {{"serve", "suburb", "--port=65536"}, "0 to 65535"},
      {{"new", "roads", std::string(65, 'a')}, "up to 64"}};
  for (const auto& [arguments, message] : cases) {
    const Exit exit = here.cardo(arguments, capped());
    EXPECT_EQ(exit.status, 2) << message;
    EXPECT_THAT(exit.err, testing::HasSubstr(message));
  }
}

TEST(Limits, AllowTheLargestMapAndStopARuleThatNeverEnds) {
  const Scratch here;
  write_file(here / "vast.yaml",
             "{map: {width: 1e6, height: 1e6}, density: {use: centres, radius: 2000}, renderers: tables}");
  EXPECT_EQ(here.cardo({"run", "vast.yaml", "--threads=1"}, capped()).status, 0);
  write_file(here / "endless.yaml", "{roads: endless, lots: [], buildings: [], renderers: []}");
  EXPECT_THAT(here.cardo({"run", "endless.yaml", "--threads=1"}, capped()).err,
              testing::HasSubstr("its budget"));
}

}  // namespace
}  // namespace cardo::test
