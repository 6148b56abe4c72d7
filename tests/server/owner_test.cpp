// A server answers the user who started it, and root. Only root can run a client as another user.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <thread>

#include "server/http.hpp"
#include "support/served.hpp"

namespace cardo::test {
namespace {

using testing::HasSubstr;

class ServerOwner : public testing::Test {
 protected:
  static constexpr uid_t neighbour = 64'001;
  static constexpr const char* meadow = R"({"format": 1, "width": 4, "height": 3, "tiles": []})";
  static constexpr const char* new_park = R"({"x": 3, "y": 2, "zone": "park"})";

  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "only root can run a client as another user";
    write_file(map, meadow);
  }

  std::string run_as(uid_t user, const std::string& command) const {
    const Exit exit =
        here.shell(fmt::format("setpriv --reuid={0} --regid={0} --clear-groups {1}", user, command));
    EXPECT_EQ(exit.status, 0) << exit.err;
    return exit.out;
  }

  /// The body, and then the status.
  std::string curl_as(uid_t user, int port, const std::string& path, const std::string& options = {},
                      const std::string& host = "127.0.0.1") const {
    return run_as(user, fmt::format("curl -q -sS --noproxy '*' -m 60 -w '%{{http_code}}' {} 'http://{}:{}{}'",
                                    options, host, port, path));
  }

  static auto is_refusal() {
    return testing::AllOf(HasSubstr("only the user who started it, and root"), testing::EndsWith("}\n403"));
  }

  Scratch here;
  fs::path map = here / "tiles.json";
};

TEST_F(ServerOwner, AnotherUserGetsNoRouteOfATileMap) {
  const Served served(map);
  for (const char* path : {"/", "/tiles.html", "/tiles.js", "/api/map", "/api/events", "/api/changes", "/none"})
    EXPECT_THAT(curl_as(neighbour, served.port(), path), is_refusal()) << path;
  const std::string patch = fmt::format("-X PATCH -d '{}'", new_park);
  EXPECT_THAT(curl_as(neighbour, served.port(), "/api/tiles", patch), is_refusal());
  EXPECT_EQ(read_file(map), meadow);
  EXPECT_THAT(curl_as(0, served.port(), "/api/tiles", patch), testing::EndsWith("200"));
  EXPECT_THAT(read_file(map), HasSubstr(new_park));
}

TEST_F(ServerOwner, AnotherUserGetsNoRouteOfAConfig) {
  const Served served("suburb");
  for (const char* path : {"/", "/setup", "/config", "/config?preset=medieval"})
    EXPECT_THAT(curl_as(neighbour, served.port(), path), is_refusal()) << path;
  EXPECT_THAT(curl_as(neighbour, served.port(), "/grow", "-d '{}'"), is_refusal());
}

TEST_F(ServerOwner, AClientThatHasLeftIsNotTakenForRoot) {
  Served served(map);
  const std::string request =
      fmt::format("PATCH /api/tiles HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{}",
                  std::string_view(new_park).size(), new_park);
  kill(served.pid(), SIGSTOP);
  run_as(neighbour,
         fmt::format(R"(bash -c 'printf %s "$0" > /dev/tcp/127.0.0.1/{}' '{}')", served.port(), request));
  // The kernel forgets a closed socket's user once its farewell is acknowledged, which is put off for a while.
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  kill(served.pid(), SIGCONT);
  EXPECT_EQ(served.ask("GET", "/api/map").status, 200);
  served.stop();
  EXPECT_EQ(read_file(map), meadow);
}

TEST_F(ServerOwner, AUsersServerAnswersThatUserAndRoot) {
  constexpr uid_t owner = neighbour + 1;
  ASSERT_EQ(seteuid(owner), 0);
  server::Server server(0);
  ASSERT_EQ(seteuid(0), 0);
  server.on(server::Method::get, "/",
            [](const server::Request&) { return server::Response{.body = "yours "}; });
  const std::jthread thread(
      [&](const std::stop_token& stop) { server.run([&] { return stop.stop_requested(); }); });
  const int port = port_of(server.address());
  EXPECT_EQ(curl_as(owner, port, "/"), "yours 200");
  EXPECT_EQ(curl_as(0, port, "/"), "yours 200");
  EXPECT_THAT(curl_as(neighbour, port, "/"), is_refusal());

  // Java's clients, for one, reach IPv4 through a socket of IPv6.
  if (!fs::exists("/proc/net/tcp6")) return;
  const auto mapped = [&](uid_t user) {
    return curl_as(user, port, "/", "-H 'Host: localhost'", "[::ffff:127.0.0.1]");
  };
  EXPECT_EQ(mapped(owner), "yours 200");
  EXPECT_THAT(mapped(neighbour), is_refusal());
}

}  // namespace
}  // namespace cardo::test
