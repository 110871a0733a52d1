#pragma once

#include <atomic>
#include <map>

#include "app/server/access_check.h"
#include "app/server/in_turn.h"
#include "study/store/store.h"

namespace saccade {

/// Knows who is asking. Passwords are kept as Argon2id hashes, and sessions and devices' tokens as BLAKE2b
/// hashes.
class Gate {
 public:
  static constexpr std::int64_t kIdleSeconds = std::int64_t{2} * 3600;
  static constexpr std::int64_t kSessionSeconds = std::int64_t{12} * 3600;

  Gate(const std::filesystem::path& path, const AccessCheck& access, bool new_lead);

  /// By the request's cookie. `active` says that a person asked, and not the page by itself.
  [[nodiscard]] std::optional<Account> person_of(const Request& request, bool active);
  /// By its bearer token.
  [[nodiscard]] std::optional<Account> device_of(const Request& request);

  /// Throws Refusal if they are wrong, or if the name has been guessed at too often of late.
  [[nodiscard]] Account check_password(const std::string& name, const std::string& password);
  /// Gives the answer a new session's cookie.
  [[nodiscard]] Response let_in(const Account& account, const Request& request);
  [[nodiscard]] Response let_out(const Request& request);

  /// Throws Refusal if it is too short.
  [[nodiscard]] std::string password_hash(const std::string& password);
  [[nodiscard]] static std::string token_hash(std::string_view token);

  /// Whether the link that was printed at the start still makes a lead.
  [[nodiscard]] bool awaits_lead() const { return awaits_lead_; }
  [[nodiscard]] Account make_lead(const std::string& token, const std::string& name,
                                  const std::string& password);

  /// In any letter case.
  [[nodiscard]] std::optional<Account> named(const std::string& name);

  InTurn<Store> study;

 private:
  struct Guesses {
    int wrong = 0;
    std::int64_t next = 0;  ///< The Unix time before which no other is heard.
  };

  const AccessCheck& access_;
  std::atomic<bool> awaits_lead_;
  /// One hash at a time bounds the memory. Names with no account share a few places, so they are slowed
  /// alike.
  InTurn<std::map<std::string, Guesses>> guesses_{std::chrono::seconds(10)};
  std::string decoy_;  ///< A hash that is checked for such names, which then take as long.
};

}  // namespace saccade
