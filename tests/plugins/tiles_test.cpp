#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

#include "support/exports.hpp"
#include "support/towns.hpp"

namespace cardo::test {
namespace {

using Json = nlohmann::json;
using Spots = std::set<std::pair<int, int>>;
using testing::HasSubstr;
using testing::Not;

Json tiles_of(const City& city, const std::string& settings = "") {
  const Scratch here;
  export_to(here, city, "{use: tiles, " + settings + "}");
  return Json::parse(read_file(here / "tiles.json"));
}

/// Those with this value of a field, or with any.
Spots where(const Json& map, const std::string& field, const std::string& value = "") {
  Spots spots;
  for (const Json& tile : map["tiles"]) {
    if (tile.contains(field) && (value.empty() || tile[field] == value)) spots.emplace(tile["x"], tile["y"]);
  }
  return spots;
}

std::set<std::string> values_of(const Json& map, const std::string& field) {
  std::set<std::string> values;
  for (const Json& tile : map["tiles"]) {
    if (tile.contains(field)) values.insert(tile[field].get<std::string>());
  }
  return values;
}

/// Tiles join along their sides, as roads do.
int pieces(Spots spots) {
  int count = 0;
  for (; !spots.empty(); ++count) {
    for (std::vector open{spots.extract(spots.begin()).value()}; !open.empty();) {
      const auto [x, y] = open.back();
      open.pop_back();
      for (const auto& next : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
        if (spots.erase(next) > 0) open.push_back(next);
      }
    }
  }
  return count;
}

/// In tiles, on a square map of 32 m tiles that is centred on the city, with north up.
double gap_to(const Spots& spots, int side, Vec2 p) {
  const Vec2 place{(side / 2.0) + (p.x / 32), (side / 2.0) - (p.y / 32)};
  double least = infinity;
  for (const auto& [x, y] : spots) least = std::min(least, distance(place, Vec2{x + 0.5, y + 0.5}));
  return least;
}

const std::string whole_town = "window: fixed, align: false, width: 44, height: 44";

TEST(Tiles, OpenOnALivelyPartOfTheCity) {
  for (const std::string seed : {"seed=7", "seed=8", "seed=9"}) {
    const Json map = tiles_of(grow(harbour, {seed, "measures=[]", "validators=[]"}).city);
    EXPECT_EQ(std::vector<int>({map["format"], map["width"], map["height"], map["tile_size"]}),
              std::vector({1, 14, 9, 64}));
    EXPECT_GE(where(map, "terrain", "water").size(), 6) << seed;
    EXPECT_GE(values_of(map, "zone").size(), 3) << seed;
    EXPECT_GE(where(map, "road").size(), 20) << seed;
    EXPECT_GE(where(map, "building").size(), 30) << seed;
  }
}

TEST(Tiles, KeepAStreetWholeAtAnyBearing) {
  for (int bearing = 0; bearing < 180; bearing += 15) {
    const Vec2 end = from_bearing(bearing) * 600;
    const Spots roads = where(tiles_of(town_of({{-end, end}}), whole_town), "road");
    EXPECT_EQ(pieces(roads), 1) << bearing;
    for (const double share : {-1.0, -0.5, 0.0, 0.5, 1.0}) EXPECT_LT(gap_to(roads, 44, end * share), 2.2);
  }
}

TEST(Tiles, KeepSeparateStreetsApart) {
  const City town = town_of({{{-500, -100}, {500, 300}}, {{-500, -400}, {500, 0}}});
  EXPECT_EQ(pieces(where(tiles_of(town, whole_town), "road")), 2);
}

TEST(Tiles, KeepEveryRulesRoadsConnectedAndLeaveRoomForBuildings) {
  for (const std::string rule : {"lsystem", "tensor", "leaf", "colonize", "settlement", "subdivision"}) {
    const Result result = grow("{map: {width: 1300, height: 1300}, terrain: river}", {"roads=" + rule});
    const Json map = tiles_of(result.city, whole_town);
    const Spots roads = where(map, "road");
    EXPECT_LE(pieces(roads), figure(result, "components")) << rule;
    for (const Node& node : result.city.roads.nodes) ASSERT_LT(gap_to(roads, 44, node.position), 4.5) << rule;
    for (const auto& [x, y] : roads) {
      ASSERT_FALSE(roads.contains({x + 1, y}) && roads.contains({x, y + 1}) && roads.contains({x + 1, y + 1}))
          << rule << " has a square of road at " << x << ", " << y;
    }
    EXPECT_GT(where(map, "building").size(), roads.size() / 2) << rule;
  }
}

TEST(Tiles, HaveFarmsOnTheFringeAndPowerPlantsAmongIndustry) {
  const City city = grow(harbour, {"measures=[]", "validators=[]"}).city;
  const Json map = tiles_of(city, "window: fixed, align: false, width: 124, height: 124");
  EXPECT_EQ(values_of(map, "building").size(), 5);
  EXPECT_TRUE(std::ranges::includes(where(map, "zone", "industrial"), where(map, "building", "power_plant")));
  const auto mean_density = [&](const std::string& type, int level) {
    double sum = 0;
    int count = 0;
    for (const Json& tile : map["tiles"]) {
      if (tile.value("building", "") != type || tile["level"] != level) continue;
      sum += city.density.at(Vec2{tile["x"].get<int>() - 61.5, 61.5 - tile["y"].get<int>()} * 32);
      ++count;
    }
    return sum / count;
  };
  EXPECT_LT(mean_density("farm", 1), mean_density("residential", 1));
  EXPECT_LT(mean_density("residential", 1), mean_density("residential", 4));
  EXPECT_LT(mean_density("market", 2), mean_density("market", 4));
}

TEST(Tiles, BridgeTheRiver) {
  const City city = grow(harbour, {"measures=[]", "validators=[]"}).city;
  const Json map = tiles_of(city, "window: fixed, align: false, width: 124, height: 124");
  const Spots water = where(map, "terrain", "water");
  EXPECT_TRUE(
      std::ranges::any_of(where(map, "road", "highway"), [&](auto spot) { return water.contains(spot); }));
}

TEST(Tiles, SampleAnEmptyCityAndTheSmallestMap) {
  EXPECT_EQ(where(tiles_of(town_of({})), "road").size(), 0);
  for (const std::string size : {"width: 1, height: 1", "width: 2, height: 30", "width: 3, height: 2"})
    EXPECT_NO_THROW(tiles_of(town_of({{{-900, -700}, {900, 700}}}), size)) << size;
}

TEST(Tiles, WriteASmallPageInWhichTheNameStaysText) {
  const std::string page = rendered(harbour, {"renderers=tiles", "name=</script><b>"}).at("tiles.html");
  EXPECT_LT(page.size(), 200'000);
  EXPECT_THAT(page, Not(HasSubstr("</script><b>")));
}

}  // namespace
}  // namespace cardo::test
