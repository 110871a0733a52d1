#include <csignal>

#include "app/cli/batch.h"
#include "app/cli/open_study.h"
#include "app/cli/terminal.h"
#include "app/server/gate.h"
#include "app/server/http.h"
#include "app/server/room.h"
#include "core/hash.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {

/// A study keeps its port, since a browser keeps unsaved grades by address.
int bind_port(HttpServer& server, const GradeOptions& options, const std::string& identity) {
  const int usual = 20'000 + static_cast<int>(hash_of(identity) % 10'000);
  if (const auto port = server.bind(options.address, options.port.value_or(usual))) return *port;
  if (const auto port = options.port ? std::nullopt : server.bind(options.address, 0)) {
    say(fmt::format("Port {} is in use, perhaps by this same study, so it gets another.", usual));
    return *port;
  }
  throw Error(
      "cannot listen on {}, port {}. It is in use, or the address is not one of this machine's, in figures.",
      options.address, options.port.value_or(usual));
}

/// Calls stop() on SIGINT or SIGTERM, so that no transaction is left half done. Make it before any other
/// thread.
class Interruption {
 public:
  explicit Interruption(HttpServer& server) {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGINT);
    sigaddset(&signals_, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    thread_ = std::jthread([this, &server](const std::stop_token& stop) {
      const timespec moment{0, 200'000'000};
      while (!stop.stop_requested()) {
        if (sigtimedwait(&signals_, nullptr, &moment) < 0) continue;
        if (std::exchange(stopping_, true)) std::_Exit(kDone);  // a second one does not wait for training
        server.stop();
      }
    });
  }

 private:
  sigset_t signals_{};
  bool stopping_ = false;
  std::jthread thread_;
};

}  // namespace

ExitStatus grade(const GradeOptions& options) {
  HttpServer server;
  const Interruption interruption(server);
  std::string origin = options.url.empty() ? "" : origin_of(options.url);
  if (origin.empty() && (options.address == "0.0.0.0" || options.address == "::"))
    throw Error("--listen {} needs --url, the address at which graders reach this machine.", options.address);
  std::unique_ptr<Study> study = open_study(options.study);
  const Extractor extractor = study->task(study->settings().line).extractor;
  const std::string identity = study->identity();
  study.reset();

  std::string token = options.token_file.empty() ? new_token() : token_from(options.token_file);
  const int port = bind_port(server, options, identity);
  const bool is_ipv6 = options.address.find(':') != std::string::npos;
  if (origin.empty())
    origin =
        origin_of(fmt::format("http://{}:{}", is_ipv6 ? "[" + options.address + "]" : options.address, port));
  const Gate gate(origin, identity, std::move(token));
  Room room(options.study, task_for, pipeline_for(extractor, 1).worker, own_video_worker(1));

  if (!is_loopback(options.address))
    say("Pictures and the token cross the network unencrypted. Use a TLS proxy instead; the manual says "
        "how.");
  say(fmt::format(
      "Listening on {}, port {}. Whoever has this link can see and grade every case. Stop with Ctrl+C.",
      options.address, port));
  fmt::print("{}\n", gate.link());
  std::fflush(stdout);
  server.serve([&](const Request& request) { gate.check(request); },
               [&](const Request& request) {
                 Response response = room.answer(request);
                 gate.hand_over_token(request, response);
                 return response;
               });
  return kDone;
}

}  // namespace saccade
