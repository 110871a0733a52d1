#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace saccade {

/// One end of the socket between a program and a worker. Each message follows its length. Sending to a peer
/// that has gone does nothing; receiving from it gives nothing.
class Channel {
 public:
  using Clock = std::chrono::steady_clock;

  /// Takes ownership of the socket.
  explicit Channel(int socket) : socket_(socket) {}
  ~Channel();
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  void send(std::string_view message) const;
  /// Nothing, too, once the deadline has passed.
  [[nodiscard]] std::optional<std::string> receive(
      Clock::time_point deadline = Clock::time_point::max()) const;

 private:
  int socket_;
};

}  // namespace saccade
