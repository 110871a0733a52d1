#pragma once

#include <chrono>
#include <optional>

#include "imaging/analyse/photo_result.h"

namespace saccade {

[[nodiscard]] std::string serialise(const Wanted& wanted);
[[nodiscard]] std::string serialise(const PhotoResult& result);
[[nodiscard]] PhotoResult parse_result(std::string_view cbor);

/// One end of the socket between the program and a worker. Messages are CBOR, each after its length.
/// Sending to a peer that has gone does nothing; receiving from it gives nothing.
class Channel {
 public:
  using Clock = std::chrono::steady_clock;

  /// Takes ownership of the socket.
  explicit Channel(int socket) : socket_(socket) {}
  ~Channel();
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  void send_bytes(std::string_view message) const;
  void send(const PhotoRequest& request) const;
  void send(const PhotoResult& result) const;

  [[nodiscard]] std::optional<PhotoRequest> receive_request() const;
  // These give nothing, too, once the deadline has passed.
  [[nodiscard]] std::optional<std::string> receive_bytes(Clock::time_point deadline) const;
  [[nodiscard]] std::optional<PhotoResult> receive_result(Clock::time_point deadline) const;

 private:
  int socket_;
};

}  // namespace saccade
