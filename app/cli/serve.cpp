#include "app/cli/serving.h"
#include "app/clinic/clinic.h"
#include "app/clinic/courier.h"
#include "app/clinic/watcher.h"
#include "base/files.h"
#include "workflow/programme/results.h"

namespace saccade {
namespace {

void check_folders(const ServeCommand& command) {
  namespace fs = std::filesystem;
  if (command.watch.empty()) return;
  if (!fs::is_directory(command.watch))
    throw Error("{}: there is no such folder to watch.", command.watch.string());
  const std::string within = fs::canonical(command.watch) / "";
  for (const fs::path& own : {command.outbox, command.study}) {
    if (!own.empty() && (fs::weakly_canonical(fs::absolute(own)) / "").string().starts_with(within))
      throw Error("{}: this must not be in the watched folder.", own.string());
  }
}

void hold_the_model(Store& store, Observer& observer) {
  update_model(store);
  if (store.models.pin() || store.models.latest() == 0) return;
  pin_model(store, store.models.latest());
  observer.step(fmt::format("Model {} is now pinned, and screens until a lead chooses another.",
                            store.models.latest()));
}

}  // namespace

ExitStatus run(const ServeCommand& command, const Context& context) {
  HttpServer server;
  const Interruption interruption(server);
  check_address(command);
  check_folders(command);
  Problems problems(context.observer);
  const Context logged{problems, context.worker, context.threads};
  std::unique_ptr<Store> store = open_study(command.study, logged, IfMissing::create);
  Reception reception(*store, logged);
  hold_the_model(*store, problems);
  const std::string identity = store->identity(), service = service_for(store->required_profile());
  store.reset();

  const auto [origin, port] = bind_server(server, command, identity, context.observer);
  const AccessCheck access(origin, identity, new_token());
  Clinic clinic(command.study, logged, service, access, reception, problems, command.new_lead);
  const Courier courier(command.study, command.outbox, Worker(logged, service), problems);
  std::optional<Watcher> watcher;
  if (!command.watch.empty()) watcher.emplace(command.watch, command.study, reception, problems);
  problems.step(fmt::format("Listening on {}, port {}. {}Stop with Ctrl+C.", command.address, port,
                            clinic.gate.awaits_lead() ? "This link makes the lead's account, once. " : ""));
  fmt::print("{}\n", clinic.gate.awaits_lead() ? access.link() : origin + "/");
  std::fflush(stdout);
  server.serve([&](const Request& request) { return clinic.admit(request); },
               [&](const Request& request) { return clinic.answer(request); });
  return kDone;
}

}  // namespace saccade
