#include "server/http.hpp"

#include <cardo/error.hpp>

#include <gmock/gmock.h>

#include <list>
#include <thread>

#include "support/served.hpp"

namespace cardo::test {
namespace {

using server::Method;
using server::most_body_bytes;
using server::Request;
using server::Response;
using testing::HasSubstr;
using testing::Not;

std::string in_chunks(std::size_t kibibytes) {
  std::string body;
  for (std::size_t i = 0; i < kibibytes; ++i) body += "400\r\n" + std::string(1024, 'x') + "\r\n";
  return body + "0\r\n\r\n";
}

class Http : public testing::Test {
 public:
  Http() {
    for (const Method method : {Method::get, Method::post, Method::put, Method::patch}) {
      server_.on(method, "/echo", [this](const Request& request) {
        ++answered;
        return Response{.body = request.query.contains("say") ? request.query.at("say") : request.body};
      });
    }
    server_.on(Method::get, "/bad", [](const Request&) -> Response { throw InputError("a \"bad\" value"); });
    server_.on(Method::get, "/stream", [this](const Request&) {
      return Response{.stream = [this](const server::Send& send) {
        for (send("begun"); send({});) std::this_thread::sleep_for(std::chrono::milliseconds(20));
        ++streams_ended;
        streams_ended.notify_all();
      }};
    });
    thread = std::jthread(
        [this](const std::stop_token& token) { server_.run([&] { return token.stop_requested(); }); });
  }

  int port() const { return port_of(server_.address()); }
  Reply ask(const std::string& method, const std::string& path, const std::string& body = {},
            const Headers& headers = {}) const {
    return Call(port(), method, path, body, headers).reply();
  }

 private:
  server::Server server_{0};

 public:
  std::atomic<int> answered = 0;
  std::atomic<int> streams_ended = 0;
  std::jthread thread;
};

TEST_F(Http, PassesOnBodiesAndQueriesUntouched) {
  for (const char* type : {"application/x-www-form-urlencoded", "multipart/form-data; boundary=a"}) {
    const std::string body(20'000, '=');
    const Headers headers{{"Content-Type", type}, {"Accept-Encoding", "br"}, {"Range", "bytes=1-2"}};
    EXPECT_EQ(ask("PUT", "/echo", body, headers).body, body);
  }
  EXPECT_EQ(ask("GET", "/echo?say=a%20b").body, "a b");
  EXPECT_EQ(Call(port(), "POST /echo HTTP/1.1\r\nHost: localhost\r\n\r\n").reply().status, 200);
}

TEST_F(Http, GivesTheReasonForARefusal) {
  EXPECT_EQ(ask("GET", "/bad").status, 400);
  EXPECT_EQ(ask("GET", "/bad").body, "{\"error\":\"a \\\"bad\\\" value\"}\n");
  EXPECT_THAT(ask("POST", "/a%0Ab%FF").body, HasSubstr("there is nothing at"));
  EXPECT_EQ(ask("GET", "/nothing").status, 404);
  EXPECT_EQ(ask("DELETE", "/echo").status, 405);
  EXPECT_THAT(ask("OPTIONS", "/echo").head, HasSubstr("Allow: GET, PATCH, POST, PUT"));
}

TEST_F(Http, AnswersOnlyToLoopbackNames) {
  for (const char* host : {"example.test", "localhost.example.test:80", "127.0.0.1.test", "127.0.0.12", ""})
    EXPECT_EQ(ask("GET", "/echo", "", {{"Host", host}}).status, 403) << host;
  EXPECT_EQ(answered, 0);
  for (const char* host : {"localhost:9000", "127.0.0.1", "[::1]:9000"})
    EXPECT_EQ(ask("GET", "/echo", "", {{"Host", host}}).status, 200) << host;
}

TEST_F(Http, AnswersOnlyItsOwnPages) {
  const auto from = [&](const char* origin) {
    return ask("POST", "/echo", "", {{"Host", "localhost:9000"}, {"Origin", origin}}).status;
  };
  for (const char* origin : {"http://example.test", "null", "http://localhost:9001", "https://localhost:9000"})
    EXPECT_EQ(from(origin), 403) << origin;
  EXPECT_EQ(answered, 0);
  EXPECT_EQ(from("http://localhost:9000"), 200);
}

TEST_F(Http, DoesNotTakeARefusedBodyForARequest) {
  std::string body(5000, '\n');
  body += "GET /echo HTTP/1.1\r\nHost: localhost\r\n\r\n";
  const Reply reply = ask("POST", "/echo", body, {{"Origin", "null"}});
  EXPECT_THAT(reply.head, HasSubstr("Connection: close"));
  EXPECT_THAT(reply.body, Not(HasSubstr("HTTP/1.1")));
  EXPECT_EQ(answered, 0);
}

TEST_F(Http, LimitsBodies) {
  const Headers chunked{{"Transfer-Encoding", "chunked"}};
  EXPECT_EQ(ask("POST", "/echo", std::string(most_body_bytes + 1, 'x')).status, 413);
  EXPECT_EQ(ask("POST", "/echo", "", {{"Content-Length", "99999999999"}}).status, 413);
  EXPECT_EQ(ask("POST", "/echo", in_chunks(1025), chunked).status, 413);
  EXPECT_EQ(ask("PATCH", "/nothing", in_chunks(1025), chunked).status, 413);
  EXPECT_EQ(ask("POST", "/echo", "nonsense\r\n", chunked).status, 400);
  EXPECT_EQ(answered, 0);
  EXPECT_EQ(ask("POST", "/echo", in_chunks(1024), chunked).body.size(), most_body_bytes);
}

TEST_F(Http, EndsAStreamWhenItsClientLeavesOrTheServerStops) {
  ASSERT_TRUE(Call(port(), "GET", "/stream").wait_for("begun"));
  streams_ended.wait(0);
  Call staying(port(), "GET", "/stream");
  ASSERT_TRUE(staying.wait_for("begun"));
  thread = {};
  EXPECT_EQ(streams_ended, 2);
}

TEST_F(Http, KeepsThreadsForOtherRequestsWhenStreamsAreMany) {
  std::list<Call> calls;
  for (int i = 0; i < server::most_streams; ++i)
    ASSERT_TRUE(calls.emplace_back(port(), "GET", "/stream").wait_for("begun"));
  EXPECT_EQ(ask("GET", "/stream").status, 503);
  EXPECT_EQ(ask("GET", "/echo").status, 200);
}

TEST(Serve, ListensOnLoopbackAlone) {
  const Served served("suburb");
  std::array<char, 32> listening{};  // as the kernel lists it: address, port, no peer, state
  std::snprintf(listening.data(), listening.size(), "0100007F:%04X 00000000:0000 0A", served.port());
  EXPECT_THAT(read_file("/proc/net/tcp"), HasSubstr(listening.data()));
}

TEST(Serve, RefusesAPortThatIsTaken) {
  const Served first("suburb");
  const Exit second = Scratch().cardo({"serve", "suburb", "--port", std::to_string(first.port())});
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("it is in use; choose another with --port"));
  EXPECT_THAT(Scratch().cardo({"serve", "suburb", "--port", "65536"}).err, HasSubstr("expected 0 to 65535"));
}

TEST(Serve, StopsCleanlyOnASignal) {
  for (const int signal : {SIGINT, SIGTERM}) EXPECT_EQ(Served("suburb").stop(signal), 0);
}

}  // namespace
}  // namespace cardo::test
