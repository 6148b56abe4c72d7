// A running `cardo serve`, and a client that says exactly what it is told to.
#pragma once

#include <csignal>

#include "support/files.hpp"

namespace cardo::test {

using Headers = std::map<std::string, std::string>;

struct Reply {
  int status = 0;    ///< 0 if nothing came back.
  std::string head;  ///< The status line and the headers.
  std::string body;  ///< With its chunks joined.
};

/// One request to a port of this machine, which stays open for as long as this object.
class Call {
 public:
  /// Sends these bytes as they are.
  Call(int port, const std::string& bytes);
  /// Host and Content-Length are added unless `headers` has them, or has Transfer-Encoding.
  Call(int port, const std::string& method, const std::string& path, const std::string& body = {},
       Headers headers = {});
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// From now on, the response counts as ended once nothing has come for this long.
  void limit_patience(int milliseconds) const;
  /// Reads until `text` has come. False if the response ends without it.
  bool wait_for(const std::string& text);
  /// Reads to the end.
  Reply reply();

 private:
  bool read_more();

  int socket_;
  std::string received_;
};

/// `cardo serve FILE --port 0`, with the fixture plugins on its path. Throws if it does not start.
class Served {
 public:
  explicit Served(const fs::path& file);
  Served(const Served&) = delete;
  Served& operator=(const Served&) = delete;
  ~Served() { stop(SIGKILL); }

  int port() const { return port_; }
  int pid() const { return pid_; }

  Reply ask(const std::string& method, const std::string& path, const std::string& body = {},
            const Headers& headers = {}) const {
    return Call(port_, method, path, body, headers).reply();
  }
  /// Waits for it to end, and gives its status as `Exit` does.
  int stop(int signal = SIGTERM);

 private:
  int pid_ = 0;
  int port_ = 0;
  int status_ = 0;
};

/// The port in an address such as "http://127.0.0.1:8080/".
int port_of(const std::string& address);

}  // namespace cardo::test
