#include "app/clinic/gate.h"

#include <fmt/ranges.h>
#include <sodium.h>

#include "app/server/fields.h"
#include "base/hash.h"
#include "base/text.h"
#include "cases/grade_record.h"
#include "extract/catalogue.h"

namespace saccade {

Gate::Gate(const std::filesystem::path& path, const AccessCheck& access, bool new_lead)
    : study(std::chrono::seconds(30), path, extractor_catalogue()), access_(access) {
  if (sodium_init() < 0) throw Error("libsodium cannot start.");
  const std::vector<Account> all = study.with([](Store& store) { return store.accounts.all(); });
  awaits_lead_ = new_lead || std::ranges::none_of(all, [](const Account& one) {
                   return one.enabled && one.role == Role::lead;
                 });
  decoy_ = password_hash(new_token());
}

std::string Gate::token_hash(std::string_view token) {
  std::array<unsigned char, crypto_generichash_BYTES> hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(token.data()),
                     token.size(), nullptr, 0);
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

std::string Gate::password_hash(const std::string& password) {
  constexpr std::size_t kShortest = 10;
  if (password.size() < kShortest)
    throw Refusal(400, fmt::format("A password needs {} characters at least.", kShortest));
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  guesses_.with([&](auto&) {
    if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(),
                                   crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                   crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) != 0)
      throw Error("there is not enough memory to hash a password.");
  });
  return hash.data();
}

std::optional<Account> Gate::named(const std::string& name) {
  for (Account& account : study.with([](Store& store) { return store.accounts.all(); })) {
    if (same_grader(account.name, name)) return std::move(account);
  }
  return std::nullopt;
}

std::optional<Account> Gate::person_of(const Request& request, bool active) {
  const std::int64_t now = std::time(nullptr);
  return study.with([&](Store& store) -> std::optional<Account> {
    for (const std::string& cookie : access_.cookies_in(request)) {
      const std::optional<Session> session = store.accounts.session(token_hash(cookie));
      if (!session || now - session->began > kSessionSeconds || now - session->used > kIdleSeconds) continue;
      try {
        if (active && now - session->used > 60) store.accounts.use_session(token_hash(cookie), now);
      } catch (const Error&) {  // a full disk must not lock out those who have to hear of it
        return session->account;
      }
      return session->account;
    }
    return std::nullopt;
  });
}

std::optional<Account> Gate::device_of(const Request& request) {
  constexpr std::string_view kScheme = "bearer ";
  const std::string_view given = request.header("authorization");
  if (!lower_case(given).starts_with(kScheme)) return std::nullopt;
  return study.with([&](Store& store) {
    return store.accounts.with_secret(token_hash(trimmed(given.substr(kScheme.size()))));
  });
}

Account Gate::check_password(const std::string& name, const std::string& password) {
  constexpr int kFreeGuesses = 3, kMostDoublings = 8;
  constexpr std::size_t kPlaces = 4096;
  const std::optional<Account> account = named(name);
  const bool may = account && account->enabled && account->role != Role::device;
  const bool right = guesses_.with([&](auto& all) {
    Guesses& guesses = all[may ? account->name : fmt::format("\n{}", hash_of(lower_case(name)) % kPlaces)];
    if (const std::int64_t wait = guesses.next - std::time(nullptr); wait > 0)
      throw Refusal(429, fmt::format("Too many wrong passwords. Try again in {}.", counted(wait, "second")));
    const bool fits = crypto_pwhash_argon2id_str_verify((may ? account->secret : decoy_).c_str(),
                                                        password.data(), password.size()) == 0;
    guesses.wrong = fits ? 0 : guesses.wrong + 1;
    if (guesses.wrong >= kFreeGuesses)
      guesses.next = std::time(nullptr) + (2 << std::min(guesses.wrong - kFreeGuesses, kMostDoublings));
    return fits;
  });
  if (right && may) return *account;
  // What was typed as a name may be a password, so only a real one is logged.
  if (account) study.with([&](Store& store) { store.accounts.log(account->name, "wrong password"); });
  throw Refusal(401, "The name or the password is wrong.");
}

Response Gate::let_in(const Account& account, const Request& request) {
  const std::string token = new_token();
  const std::int64_t now = std::time(nullptr);
  study.with([&](Store& store) {
    store.write([&] {
      store.accounts.open_session(token_hash(token), account.name, now, now - kSessionSeconds);
      store.accounts.log(account.name, "logged in");
    });
  });
  Response response = json_response(Json::object());
  access_.set_cookie(request, token, response);
  return response;
}

Response Gate::let_out(const Request& request) {
  study.with([&](Store& store) {
    for (const std::string& cookie : access_.cookies_in(request))
      store.accounts.close_session(token_hash(cookie));
  });
  Response response = json_response(Json::object());
  access_.set_cookie(request, "", response);
  return response;
}

Account Gate::make_lead(const std::string& token, const std::string& name, const std::string& password) {
  const Refusal stale(403, "This link has been used, or is from an earlier start.");
  if (!awaits_lead_ || !access_.is_token(token)) throw Refusal(stale);
  Account lead{named(name).value_or(Account{name}).name, Role::lead, password_hash(password)};
  study.with([&](Store& store) {
    if (!awaits_lead_) throw Refusal(stale);
    store.accounts.put(lead);
    awaits_lead_ = false;
  });
  return lead;
}

}  // namespace saccade
