#include "app/clinic/clinic.h"

#include "app/server/http.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "workflow/programme/results.h"

namespace saccade {
namespace {

struct Door {
  std::string_view method;
  std::string_view path;
  std::optional<Role> least;  ///< Nothing if anyone may ask. A device's are for devices alone.
  Response (*answer)(Clinic&, const Call&) = nullptr;  ///< Null if the grading room answers.
};

const std::vector<Door>& doors();

Response list_doors(Clinic& /*clinic*/, const Call& /*call*/) {
  Json all = Json::array();
  for (const Door& door : doors()) all.push_back({{"method", door.method}, {"path", door.path}});
  return json_response(all);
}

const std::vector<Door>& doors() {
  static const std::vector<Door> all = [] {
    using namespace clinic_route;
    using enum Role;
    std::vector<Door> listed{{"GET", "/api/session", {}, session},
                             {"POST", "/api/set-up", {}, set_up},
                             {"POST", "/api/log-in", {}, log_in},
                             {"POST", "/api/log-out", {}, log_out},
                             {"POST", "/api/password", photographer, change_password},
                             {"POST", "/api/upload", photographer, upload},
                             {"GET", "/api/arrivals", photographer, arrivals},
                             {"GET", "/api/search", photographer, search},
                             {"GET", "/api/visit", photographer, visit},
                             {"POST", "/api/excuse", photographer, excuse},
                             {"GET", "/result.pdf", photographer, page_of_result},
                             {"GET", "/api/queue", grader, queue},
                             {"GET", "/api/summary", lead, summary},
                             {"GET", "/summary.csv", lead, summary_table},
                             {"GET", "/access.csv", lead, access_table},
                             {"GET", "/api/accounts", lead, accounts},
                             {"POST", "/api/account", lead, put_account},
                             {"GET", "/api/routes", lead, list_doors},
                             {"POST", "/v1/exams", device, upload},
                             {"GET", "/v1/result", device, result},
                             {"GET", "/v1/result.pdf", device, page_of_result}};
    for (const Route& route : room_routes()) listed.push_back({route.method, route.path, route.least});
    return listed;
  }();
  return all;
}

/// Null for the page's own files, which hold no data.
const Door* door_for(const Request& request) {
  const auto found = std::ranges::find(doors(), request.path, &Door::path);
  const Door* door = found == doors().end() ? nullptr : &*found;
  if ((request.method == "HEAD" ? "GET" : request.method) != (door != nullptr ? door->method : "GET"))
    throw Refusal(405, "This page takes another method.");
  return door;
}

/// Throws Refusal unless they may pass.
std::optional<Account> account_at(Clinic& clinic, const Door* door, const Request& request) {
  if (door != nullptr && door->least == Role::device) {
    if (std::optional<Account> device = clinic.gate.device_of(request)) return device;
    throw Refusal(401, "Give a device's token, as \"Authorization: Bearer TOKEN\".");
  }
  clinic.access.check_site(request);
  if (door == nullptr) return std::nullopt;
  const bool active =
      (request.method == "POST" && request.path != "/api/deal") || request.path == "/api/visit";
  std::optional<Account> person = clinic.gate.person_of(request, active);
  if (door->least && !person) throw Refusal(401, "Log in again.");
  if (door->least && person.value().role < door->least)
    throw Refusal(403, fmt::format("Only a {} may do that.", name_of(*door->least)));
  return person;
}

}  // namespace

Clinic::Clinic(const std::filesystem::path& study, const Context& context, const std::string& service,
               const AccessCheck& site, Reception& photographs, Problems& log, bool new_lead)
    : access(site),
      reception(photographs),
      problems(log),
      gate(study, site, new_lead),
      desk(std::chrono::seconds(60), study, extractor_catalogue()),
      office(std::chrono::seconds(120), study, extractor_catalogue()),
      printer(std::chrono::seconds(60), context, service),
      rooms(study, context, service, {}, kUsualEventGap) {}

bool Clinic::admit(const Request& request) {
  const Door* door = door_for(request);
  const std::optional<Account> account = account_at(*this, door, request);
  if (door == nullptr || door->answer != clinic_route::upload) return false;
  if (const double size = parse_number(request.header("content-length")).value_or(0);
      size > HttpServer::kMostUploadBytes) {
    const std::string text = fmt::format(
        "An upload of {:.0f} MB from {} was refused, and nothing of it was filed. Send {} MB at most at a "
        "time.",
        size / 1e6, account.value().name, HttpServer::kMostUploadBytes / 1'000'000);
    problems.notice({"upload", text});
    throw Refusal(413, text);
  }
  return true;
}

Response Clinic::answer(const Request& request) {
  const Door* door = door_for(request);
  if (door == nullptr)
    return asset(request.path == "/" ? "/clinic.html" : request.path == "/room" ? "/" : request.path);
  const std::optional<Account> account = account_at(*this, door, request);
  Request own = request;
  own.account = account ? account->name : "";
  const Call call{own, Fields(own), account};
  if (door->answer != nullptr) return door->answer(*this, call);

  if (call.fields.has("case")) note_access(own.account, "opened", call.fields.whole("case"));
  if (request.path.ends_with(".csv") || door->least == Role::lead) note_access(own.account, request.path, 0);
  Response response = rooms.answer(own);
  // So that the page which saved a grade shows its result at once.
  if (request.path == "/api/grade")
    desk.with([&](Store& store) { issue_due_results(store, call.fields.cases()); });
  return response;
}

void Clinic::note_access(const std::string& account, std::string_view act, std::int64_t case_number) {
  constexpr std::time_t kOnceIn = 600;
  desk.with([&](Store& store) {
    const std::time_t now = std::time(nullptr);
    std::erase_if(noted, [&](const auto& one) { return now - one.second > kOnceIn; });
    const std::string key = fmt::format("{}\n{}\n{}", account, act, case_number);
    if (case_number != 0 && noted.contains(key)) return;
    store.accounts.log(account, act, case_number);
    noted[key] = now;
  });
}

}  // namespace saccade
