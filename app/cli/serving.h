#pragma once

#include <csignal>
#include <thread>

#include "app/cli/commands.h"
#include "app/server/http.h"

namespace saccade {

// What `grade` and `serve` share.

/// Calls stop() on SIGINT or SIGTERM, so that no transaction is left half done. Make it before any other
/// thread.
class Interruption {
 public:
  explicit Interruption(HttpServer& server);

 private:
  sigset_t signals_{};
  bool stopping_ = false;
  std::jthread thread_;
};

/// Throws Error unless people could tell where to reach the server.
void check_address(const GradeCommand& command);

struct Listening {
  std::string origin;
  int port;
};

/// A study keeps its port, since a browser keeps unsaved grades by address.
[[nodiscard]] Listening bind_server(HttpServer& server, const GradeCommand& command,
                                    const std::string& identity, Observer& observer);

}  // namespace saccade
