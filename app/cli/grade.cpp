#include <csignal>

#include "app/cli/commands.h"
#include "app/server/access_check.h"
#include "app/server/http.h"
#include "app/server/room.h"
#include "base/hash.h"
#include "extract/catalogue.h"

namespace saccade {
namespace {

/// A study keeps its port, since a browser keeps unsaved grades by address.
int bind_port(HttpServer& server, const GradeCommand& command, const std::string& identity,
              Observer& observer) {
  const int usual = 20'000 + static_cast<int>(hash_of(identity) % 10'000);
  if (const auto port = server.bind(command.address, command.port.value_or(usual))) return *port;
  if (const auto port = command.port ? std::nullopt : server.bind(command.address, 0)) {
    observer.step(fmt::format("Port {} is in use, perhaps by this same study, so it gets another.", usual));
    return *port;
  }
  throw Error(
      "cannot listen on {}, port {}. It is in use, or the address is not one of this machine's, in figures.",
      command.address, command.port.value_or(usual));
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

ExitStatus run(const GradeCommand& command, const Context& context) {
  HttpServer server;
  const Interruption interruption(server);
  std::string origin = command.url.empty() ? "" : origin_of(command.url);
  if (origin.empty() && (command.address == "0.0.0.0" || command.address == "::"))
    throw Error("--listen {} needs --url, the address at which graders reach this machine.", command.address);
  NoticeLog log(context.observer);
  std::unique_ptr<Store> store = open_study(command.study, {log, context.worker, context.threads});
  const Profile profile = store->task(store->settings.get()).profile;
  const std::string identity = store->identity();
  store.reset();

  std::string token = command.token_file.empty() ? new_token() : token_from(command.token_file);
  const int port = bind_port(server, command, identity, log);
  const bool is_ipv6 = command.address.find(':') != std::string::npos;
  if (origin.empty())
    origin =
        origin_of(fmt::format("http://{}:{}", is_ipv6 ? "[" + command.address + "]" : command.address, port));
  const AccessCheck access(origin, identity, std::move(token));
  Rooms rooms(command.study, context, service_for(listing_of(profile.extractor).profile), log.notices,
              command.event_gap);

  if (!is_loopback(command.address))
    log.notice({"privacy",
                "Pictures and the token cross the network unencrypted. Use a TLS proxy instead; the manual "
                "says how."});
  log.step(fmt::format(
      "Listening on {}, port {}. Whoever has this link can see and grade every case. Stop with Ctrl+C.",
      command.address, port));
  fmt::print("{}\n", access.link());
  std::fflush(stdout);
  server.serve([&](const Request& request) { access.check(request); },
               [&](const Request& request) {
                 Response response = rooms.answer(request);
                 access.hand_over_token(request, response);
                 return response;
               });
  return kDone;
}

}  // namespace saccade
