#include "support/served.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <utility>

namespace cardo::test {
namespace {

std::string request_text(int port, const std::string& method, const std::string& path, const std::string& body,
                         Headers headers) {
  headers.emplace("Host", "127.0.0.1:" + std::to_string(port));
  if (!headers.contains("Transfer-Encoding")) headers.emplace("Content-Length", std::to_string(body.size()));
  std::string text = method + " " + path + " HTTP/1.1\r\n";
  for (const auto& [name, value] : headers) text.append(name).append(": ").append(value).append("\r\n");
  return text + "\r\n" + body;
}

std::string joined_chunks(const std::string& chunks) {
  std::string body;
  for (std::size_t at = 0, end = 0; (end = chunks.find("\r\n", at)) != std::string::npos;) {
    const std::size_t size = std::stoul(chunks.substr(at, end - at), nullptr, 16);
    body += chunks.substr(end + 2, size);
    at = end + size + 4;
  }
  return body;
}

}  // namespace

Call::Call(int port, const std::string& bytes) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
    send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

Call::Call(int port, const std::string& method, const std::string& path, const std::string& body,
           Headers headers)
    : Call(port, request_text(port, method, path, body, std::move(headers))) {}

Call::~Call() { close(socket_); }

void Call::limit_patience(int milliseconds) const {
  const timeval patience{milliseconds / 1000, (milliseconds % 1000) * 1000L};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
}

bool Call::read_more() {
  std::array<char, 1U << 16U> buffer{};
  const ssize_t size = read(socket_, buffer.data(), buffer.size());
  if (size > 0) received_.append(buffer.data(), size);
  return size > 0;
}

bool Call::wait_for(const std::string& text) {
  while (received_.find(text) == std::string::npos) {
    if (!read_more()) return false;
  }
  return true;
}

Reply Call::reply() {
  while (read_more()) {
  }
  const std::size_t gap = received_.find("\r\n\r\n");
  if (gap == std::string::npos) return {};
  Reply reply{std::stoi(received_.substr(received_.find(' '), 4)), received_.substr(0, gap + 2),
              received_.substr(gap + 4)};
  if (reply.head.find("Transfer-Encoding: chunked") != std::string::npos)
    reply.body = joined_chunks(reply.body);
  return reply;
}

Served::Served(const fs::path& file) {
  std::array<std::string, 7> words{
      "env", "CARDO_PLUGIN_PATH=" + fixture_plugins().string(), program(), "serve", file, "--port", "0"};
  std::array<char*, words.size() + 1> arguments{};
  for (std::size_t i = 0; i < words.size(); ++i) arguments.at(i) = words.at(i).data();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawnp(&pid_, "env", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string line;
  for (char letter = 0; read(ends[0], &letter, 1) == 1 && letter != '\n';) line += letter;
  close(ends[0]);
  if (line.empty()) throw std::runtime_error("the server ended with status " + std::to_string(stop(0)));
  port_ = port_of(line);
}

int Served::stop(int signal) {
  if (pid_ == 0) return status_;
  kill(pid_, signal);
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int port_of(const std::string& address) { return std::stoi(address.substr(address.rfind(':') + 1)); }

}  // namespace cardo::test
