// Which of this machine's users is at the other end of a TCP connection.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace cardo::server {

struct Endpoint {
  std::string address;  ///< IPv4, in dotted form.
  int port = 0;
};

/// The user who made the socket at `near` that is connected to `far`. None if no process holds such a socket,
/// as when it has been closed. Throws std::system_error if the kernel cannot be asked.
std::optional<uid_t> socket_owner(const Endpoint& near, const Endpoint& far);

}  // namespace cardo::server
