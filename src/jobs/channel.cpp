#include "jobs/channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <span>

namespace saccade {

namespace {

using Deadline = Channel::Clock::time_point;

bool fill(int socket, std::span<char> bytes, Deadline deadline) {
  while (!bytes.empty()) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Channel::Clock::now()).count();
    pollfd watched{socket, POLLIN, 0};
    if (poll(&watched, 1, static_cast<int>(std::clamp<std::int64_t>(left, 0, 60'000))) <= 0) {
      if (left <= 0) return false;
      continue;
    }
    const ssize_t received = recv(socket, bytes.data(), bytes.size(), 0);
    if (received == 0 || (received < 0 && errno != EINTR)) return false;
    bytes = bytes.subspan(std::max<ssize_t>(received, 0));
  }
  return true;
}

}  // namespace

Channel::~Channel() { close(socket_); }

void Channel::send(std::string_view message) const {
  const auto length = static_cast<std::uint32_t>(message.size());
  const std::string bytes =
      std::string(reinterpret_cast<const char*>(&length), sizeof length).append(message);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    rest.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

std::optional<std::string> Channel::receive(Deadline deadline) const {
  std::uint32_t length = 0;
  if (!fill(socket_, {reinterpret_cast<char*>(&length), sizeof length}, deadline)) return std::nullopt;
  std::string bytes(length, '\0');
  if (!fill(socket_, bytes, deadline)) return std::nullopt;
  return bytes;
}

}  // namespace saccade
