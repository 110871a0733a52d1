#include "app/clinic/clinic.h"

namespace saccade {

// Logging in, and the accounts.
namespace {

constexpr std::size_t kMostPasswordBytes = 500;

std::string password_in(const Call& call, const char* field = "password") {
  return call.fields.text(field, kMostPasswordBytes);
}

}  // namespace

Response clinic_route::session(Clinic& clinic, const Call& call) {
  return clinic.gate.study.with([&](Store& store) {
    Json answer{{"identity", store.identity()}, {"account", nullptr}};
    if (!call.account) return json_response(answer);
    const Question question = store.question();
    answer.update({{"account", call.account->name},
                   {"role", name_of(call.account->role)},
                   {"name", store.path().filename().string()},
                   {"line", question.line().name},
                   {"levels", Json::array()},
                   {"problems", clinic.problems.listed()}});
    for (const Question::Level& level : question.levels) answer["levels"].push_back(level.name);
    return json_response(answer);
  });
}

Response clinic_route::set_up(Clinic& clinic, const Call& call) {
  return clinic.gate.let_in(
      clinic.gate.make_lead(call.fields.text("token"), call.fields.name("name"), password_in(call)),
      call.request);
}

Response clinic_route::log_in(Clinic& clinic, const Call& call) {
  return clinic.gate.let_in(clinic.gate.check_password(call.fields.name("name"), password_in(call)),
                            call.request);
}

Response clinic_route::log_out(Clinic& clinic, const Call& call) { return clinic.gate.let_out(call.request); }

Response clinic_route::change_password(Clinic& clinic, const Call& call) {
  Account account = clinic.gate.check_password(call.request.account, password_in(call, "old"));
  account.secret = clinic.gate.password_hash(password_in(call));
  clinic.gate.study.with([&](Store& store) { store.accounts.put(account); });
  return clinic.gate.let_in(account, call.request);
}

Response clinic_route::accounts(Clinic& clinic, const Call& /*call*/) {
  Json all = Json::array();
  for (const Account& one : clinic.gate.study.with([](Store& store) { return store.accounts.all(); }))
    all.push_back({{"name", one.name}, {"role", name_of(one.role)}, {"enabled", one.enabled}});
  return json_response(all);
}

/// An account is never erased, since the logs name it. A device gets a new token, which is told only now.
Response clinic_route::put_account(Clinic& clinic, const Call& call) {
  const std::string name = call.fields.name("name"), password = password_in(call);
  const std::optional<Account> before = clinic.gate.named(name);
  const auto* role = std::ranges::find(kRoleNames, call.fields.text("role"));
  if (role == kRoleNames.end()) throw Refusal(400, "That is no role.");
  if (before && call.fields.has("fresh"))
    throw Refusal(409, fmt::format("There is an account named {} already.", before->name));
  if (before && before->name == call.request.account)
    throw Refusal(409, "Your own account is for another lead to change.");
  Account account = before.value_or(Account{name});
  account.role = static_cast<Role>(role - kRoleNames.begin());
  account.enabled = !call.fields.has("disabled");
  Json answer = Json::object();
  if (account.role == Role::device) {
    const std::string token = new_token();
    account.secret = Gate::token_hash(token);
    if (account.enabled) answer["token"] = token;
  } else if (!before || before->role == Role::device || !password.empty()) {
    account.secret = clinic.gate.password_hash(password);
  }
  clinic.gate.study.with([&](Store& store) {
    store.write([&] {
      store.accounts.put(account);
      store.accounts.log(
          call.request.account,
          fmt::format("made {} {}", account.name, account.enabled ? name_of(account.role) : "disabled"));
      store.exams.make_disputed_due();  // there may be no second grader any more
    });
  });
  return json_response(answer);
}

}  // namespace saccade
