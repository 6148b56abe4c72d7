#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <atomic>
#include <thread>

#include "support/served.hpp"

namespace cardo::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

const std::string island = R"({"format": 1, "name": "Île", "width": 40, "height": 40, "tiles": [
  {"x": 0, "y": 0, "terrain": "water"},
  {"x": 1, "y": 0, "road": "street"},
  {"x": 2, "y": 0, "building": "farm", "level": 2}]})";

class TileRoutes : public testing::Test {
 public:
  TileRoutes() { write_file(file, island); }

  static Reply patch(const Served& served, const std::string& edits, const Headers& headers = {}) {
    return served.ask("PATCH", "/api/tiles", edits, headers);
  }
  /// An edit that makes a park of the nth tile after the first row.
  static std::string park(int n) { return Json{{"x", n % 40}, {"y", 1 + (n / 40)}, {"zone", "park"}}.dump(); }
  std::ptrdiff_t saved_parks() const {
    return std::ranges::count_if(Json::parse(read_file(file)).at("tiles"),
                                 [](const Json& tile) { return tile.contains("zone"); });
  }
  Exit serve_in_vain() const { return here.cardo({"serve", file, "--port", "0"}); }

  Scratch here;
  fs::path file = here / "tiles.json";
};

TEST_F(TileRoutes, SaveAnEditAndSayWhatItChanged) {
  const Served served(file);
  const Json answer = Json::parse(patch(served, R"({"x": 2, "y": 0, "building": "market"})").body);
  EXPECT_EQ(answer["before"][0]["building"], "farm");
  EXPECT_EQ(answer["after"], Json::parse(R"([{"x": 2, "y": 0, "terrain": "grass", "zone": null, "road": null,
                                              "building": "market", "level": 2}])"));
  EXPECT_EQ(served.ask("GET", "/api/map").body, read_file(file));
  EXPECT_THAT(read_file(file), HasSubstr(R"({"x": 2, "y": 0, "building": "market", "level": 2})"));
  EXPECT_THAT(read_file(file), HasSubstr("Île"));
}

TEST_F(TileRoutes, RefuseABadEditWithItsReasonAndChangeNothing) {
  const Served served(file);
  const std::string before = served.ask("GET", "/api/map").body;
  const std::vector<std::pair<std::string, std::string>> edits{
      {R"({"x": 40, "y": 0})", "off the map, which is 40 by 40"},
      {R"({"x": 0, "y": -1})", "off the map"},
      {R"({"x": 0.5, "y": 0})", "expected a whole number"},
      {R"({"y": 0})", "x is missing"},
      {R"({"x": 5, "y": 5, "building": "castle"})", "castle"},
      {R"({"x": 5, "y": 5, "biulding": "farm"})", "unknown key"},
      {R"({"x": 1, "y": 0, "building": "farm"})", "a building cannot stand on a road"},
      {R"({"x": 0, "y": 0, "building": "farm"})", "a building cannot stand on water"},
      {R"({"x": 2, "y": 0, "terrain": "water"})", "a building cannot stand on water"},
      {R"({"x": 2, "y": 0, "level": 5})", "from 1 to 4"},
      {R"({"x": 5, "y": 5, "level": 1})", "a level needs a building"},
      {R"({"x": 5, "x": 6, "y": 5})", "given twice"},
      {R"([{"x": 5, "y": 5, "zone": "park"}, {"x": 99, "y": 0}])", "tile (99, 0)"},
      {"{", "not JSON"},
      {std::string(100'000, '['), "nested more than"}};
  for (const auto& [edit, reason] : edits) {
    const Reply reply = patch(served, edit);
    EXPECT_EQ(reply.status, 400) << reason;
    EXPECT_THAT(reply.body, HasSubstr(reason));
  }
  EXPECT_EQ(patch(served, R"({"x": 2, "y": 0, "level": 3, "if": {"level": 1}})").status, 409);
  EXPECT_EQ(served.ask("GET", "/api/map").body, before);
  EXPECT_EQ(read_file(file), island);
}

TEST_F(TileRoutes, HaveTheServersGuards) {
  const Served served(file);
  EXPECT_EQ(patch(served, park(0), {{"Origin", "http://elsewhere.example"}}).status, 403);
  EXPECT_EQ(patch(served, park(0), {{"Host", "elsewhere.example"}}).status, 403);
  EXPECT_EQ(patch(served, park(0) + std::string(2'000'000, ' ')).status, 413);
  EXPECT_EQ(read_file(file), island);
}

TEST_F(TileRoutes, KeepEveryAcknowledgedEditThroughAKill) {
  int acknowledged = 0;
  for (int round = 0; round < 20; ++round) {
    Served served(file);
    std::thread editor([&] {
      try {
        while (acknowledged < 1500 && patch(served, park(acknowledged)).status == 200) ++acknowledged;
      } catch (const std::runtime_error&) {
        return;  // since the server has gone
      }
    });
    std::this_thread::sleep_for(std::chrono::microseconds(2000 + (1370 * round)));
    served.stop(SIGKILL);
    editor.join();
    ASSERT_THAT(saved_parks(), testing::AnyOf(acknowledged, acknowledged + 1));
  }
  EXPECT_GT(acknowledged, 0);
  Served(file).stop();
  EXPECT_EQ(snapshot(here.path()).size(), 1);
}

TEST_F(TileRoutes, KeepTheEditsOfSeveralClientsAtOnce) {
  const Served served(file);
  std::atomic<int> next = 0;
  {
    std::vector<std::jthread> clients(4);
    for (std::jthread& client : clients) {
      client = std::jthread([&] {
        for (int n = next++; n < 120; n = next++) EXPECT_EQ(patch(served, park(n)).status, 200);
      });
    }
  }
  EXPECT_EQ(saved_parks(), 120);
}

TEST_F(TileRoutes, TellListenersOfEditsAndOfChangesToTheFile) {
  const Served served(file);
  Call events(served.port(), "GET", "/api/events");
  ASSERT_TRUE(events.wait_for("event: map"));
  patch(served, park(7));
  ASSERT_TRUE(events.wait_for("event: tiles\ndata: [{\"x\": 7, \"y\": 1"));
  write_file(file, R"({"format": 1, "name": "Another", "width": 2, "height": 2, "tiles": []})");
  EXPECT_TRUE(events.wait_for("Another"));
}

TEST_F(TileRoutes, GiveTheChangesSinceARevisionAndGuardAnEdition) {
  const Served served(file);
  const auto since = [&](const std::string& edition, int revision) {
    return Json::parse(
        served.ask("GET", "/api/changes?edition=" + edition + "&revision=" + std::to_string(revision)).body);
  };
  const Json first = since("", 0);
  EXPECT_EQ(first["map"], Json::parse(served.ask("GET", "/api/map").body));
  const std::string edition = first["edition"];
  const Headers guard{{"If-Match", '"' + edition + '"'}};
  for (const int n : {3, 4}) EXPECT_EQ(patch(served, park(n), guard).status, 200);
  EXPECT_EQ(since(edition, 0)["tiles"].size(), 2);
  EXPECT_EQ(since(edition, 1)["tiles"].at(0)["x"], 4);
  EXPECT_EQ(since(edition, 2)["tiles"], Json::array());
  EXPECT_EQ(served.ask("GET", "/api/changes?revision=-1").status, 400);

  write_file(file, island);
  EXPECT_EQ(patch(served, park(5), guard).status, 412);
  EXPECT_EQ(read_file(file), island);
  EXPECT_EQ(since(edition, 2)["map"], first["map"]);
}

TEST_F(TileRoutes, RefuseASecondServerUnderAnyName) {
  const Served first(file);
  patch(first, park(0));
  fs::create_symlink(file, here / "link.json");
  for (const std::string name : {"tiles.json", "link.json"}) {
    const Exit second = here.cardo({"serve", name, "--port", "0"});
    EXPECT_EQ(second.status, 2);
    EXPECT_THAT(second.err, HasSubstr("another `cardo serve` has this map"));
  }
}

TEST_F(TileRoutes, LeaveADamagedOrNewerFileAsItIs) {
  const std::vector<std::pair<std::string, std::string>> files{
      {island.substr(0, 90), "not JSON"},
      {"", "not JSON"},
      {R"({"format": 2, "layers": []})", "from a newer Cardo"},
      {R"({"format": 1, "width": 513, "height": 1, "tiles": []})", "from 1 to 512"},
      {R"({"format": 1, "width": 1, "height": 1, "tiles": [{"x": 0, "y": 0}, {"x": 0, "y": 0}]})", "twice"},
      {R"({"format": 1, "width": 1, "height": 1, "tiles": [], "notes": "mine"})", "unknown key \"notes\""}};
  for (const auto& [content, cause] : files) {
    write_file(file, content);
    const Exit exit = serve_in_vain();
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.err, HasSubstr(cause));
    EXPECT_EQ(read_file(file), content);
  }
}

TEST_F(TileRoutes, DoNotWriteOverAFileThatIsDamagedWhileServed) {
  const Served served(file);
  write_file(file, "{half");
  EXPECT_EQ(patch(served, park(0)).status, 409);
  EXPECT_EQ(read_file(file), "{half");
  write_file(file, "\xEF\xBB\xBF" + island + "\r\n");
  EXPECT_EQ(patch(served, park(0)).status, 200);
}

TEST_F(TileRoutes, KeepAnEditedMapFromTheNextRun) {
  write_file(here / "town.yaml", "{map: {width: 900, height: 900}, renderers: tiles}");
  ASSERT_EQ(here.cardo({"run", "town.yaml"}).status, 0);
  const fs::path map = here / "out/town/tiles.json";
  const std::string grown = read_file(map);
  const Served served(map);
  ASSERT_EQ(patch(served, R"({"x": 0, "y": 0, "terrain": "dirt", "zone": "park"})").status, 200);
  const std::string edited = read_file(map);

  const Exit again = here.cardo({"run", "town.yaml"});
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, HasSubstr("tiles.json"));
  EXPECT_EQ(here.cardo({"run", "town.yaml", "--force", "--set", "renderers=[]"}).status, 0);
  EXPECT_EQ(read_file(map), edited);
  EXPECT_EQ(here.cardo({"run", "town.yaml"}).status, 2);

  EXPECT_EQ(here.cardo({"run", "town.yaml", "--force"}).status, 0);
  EXPECT_EQ(served.ask("GET", "/api/map").body, grown);
  EXPECT_EQ(here.cardo({"serve", map, "--port", "0"}).status, 2);
}

}  // namespace
}  // namespace cardo::test
