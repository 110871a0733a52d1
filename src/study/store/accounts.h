#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/csv_writer.h"
#include "study/store/oversight.h"

namespace saccade {

/// Each person's role may do all that those before it may. Studies store these numbers.
enum class Role { device, photographer, grader, lead };
constexpr std::array<std::string_view, 4> kRoleNames{"device", "photographer", "grader", "lead"};
constexpr std::string_view name_of(Role role) { return kRoleNames[static_cast<std::size_t>(role)]; }

struct Account {
  std::string name;
  Role role = Role::device;
  std::string secret;  ///< A hash.
  bool enabled = true;
};

struct Session {
  Account account;
  std::int64_t began;  ///< Unix times.
  std::int64_t used;
};

/// Who may use the server, and what they did there.
struct AccountTable {
  Database& db;

  [[nodiscard]] std::vector<Account> all() const;
  [[nodiscard]] std::optional<Account> with_secret(const std::string& secret) const;
  /// It ends the account's sessions.
  void put(const Account& account) const;

  /// Sessions are known by their token's hash. Those that began before `stale` are erased.
  void open_session(const std::string& secret, const std::string& account, std::int64_t now,
                    std::int64_t stale) const;
  [[nodiscard]] std::optional<Session> session(const std::string& secret) const;
  void use_session(const std::string& secret, std::int64_t now) const;
  void close_session(const std::string& secret) const;

  void log(const std::string& account, std::string_view act,
           std::optional<std::int64_t> case_number = {}) const;
  /// `time,account,act,case,patient`, the newest first.
  [[nodiscard]] Cells access_log(const Period& period, std::size_t most) const;
};

}  // namespace saccade
