#include "app/cli/serving.h"

#include "app/server/access_check.h"
#include "base/hash.h"

namespace saccade {

static int bind_port(HttpServer& server, const GradeCommand& command, const std::string& identity,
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

Interruption::Interruption(HttpServer& server) {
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

void check_address(const GradeCommand& command) {
  if (!command.url.empty()) return void(std::ignore = origin_of(command.url));
  if (command.address == "0.0.0.0" || command.address == "::")
    throw Error("--listen {} needs --url, the address at which graders reach this machine.", command.address);
}

Listening bind_server(HttpServer& server, const GradeCommand& command, const std::string& identity,
                      Observer& observer) {
  const int port = bind_port(server, command, identity, observer);
  const std::string host =
      command.address.find(':') == std::string::npos ? command.address : fmt::format("[{}]", command.address);
  if (!is_loopback(command.address))
    observer.notice({"privacy",
                     "Pictures and the token cross the network unencrypted. Use a TLS proxy instead; the "
                     "manual says how."});
  return {origin_of(command.url.empty() ? fmt::format("http://{}:{}", host, port) : command.url), port};
}

}  // namespace saccade
