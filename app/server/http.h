#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/server/message.h"

// The only part of the program that knows cpp-httplib.
namespace saccade {

class HttpServer {
 public:
  static constexpr std::size_t kMostHeadBytes = 16 << 10;
  static constexpr std::size_t kMostBodyBytes = 16 << 10;

  static constexpr std::size_t kMostUploadBytes = 200'000'000;

  /// Sees each request before its body is read, and throws Refusal if it may not pass. Returns whether it may
  /// bring files.
  using Guard = std::function<bool(const Request&)>;
  /// Runs on any of many threads.
  using Handler = std::function<Response(const Request&)>;

  HttpServer();
  ~HttpServer();

  /// Returns the port, or nothing if it cannot be had. Port 0 is any that is free.
  [[nodiscard]] std::optional<int> bind(const std::string& address, int port);
  /// Until stop() is called, from any thread.
  void serve(const Guard& guard, const Handler& handle);
  void stop();

 private:
  class Bounded;
  std::unique_ptr<Bounded> server_;
};

}  // namespace saccade
