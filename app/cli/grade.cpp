#include "app/cli/serving.h"
#include "app/server/access_check.h"
#include "app/server/room.h"
#include "extract/catalogue.h"

namespace saccade {

ExitStatus run(const GradeCommand& command, const Context& context) {
  HttpServer server;
  const Interruption interruption(server);
  check_address(command);
  NoticeLog log(context.observer);
  std::unique_ptr<Store> store = open_study(command.study, {log, context.worker, context.threads});
  const Profile profile = store->task(store->settings.get()).profile;
  const std::string identity = store->identity();
  store.reset();

  std::string token = command.token_file.empty() ? new_token() : token_from(command.token_file);
  const auto [origin, port] = bind_server(server, command, identity, context.observer);
  const AccessCheck access(origin, identity, std::move(token));
  Rooms rooms(command.study, context, service_for(listing_of(profile.extractor).profile), log.notices,
              command.event_gap);
  log.step(fmt::format(
      "Listening on {}, port {}. Whoever has this link can see and grade every case. Stop with Ctrl+C.",
      command.address, port));
  fmt::print("{}\n", access.link());
  std::fflush(stdout);
  server.serve(
      [&](const Request& request) {
        access.check(request);
        return false;
      },
      [&](const Request& request) {
        Response response = rooms.answer(request);
        access.hand_over_token(request, response);
        return response;
      });
  return kDone;
}

}  // namespace saccade
