#include "study/store/accounts.h"

#include "base/text.h"
#include "study/store/database.h"

namespace saccade {

static Account account_in(const Row& row) {
  return {row.text("name"), row.get<Role>("role"), row.text("hash"), row.get<bool>("enabled")};
}

std::vector<Account> AccountTable::all() const {
  return db.all(account_in, "SELECT * FROM accounts ORDER BY role DESC, name");
}

std::optional<Account> AccountTable::with_secret(const std::string& secret) const {
  return db.first(account_in, "SELECT * FROM accounts WHERE hash = ? AND enabled", secret);
}

void AccountTable::put(const Account& account) const {
  db.write([&] {
    db.execute("REPLACE INTO accounts VALUES (?, ?, ?, ?)", account.name, account.role, account.secret,
               account.enabled);
    db.execute("DELETE FROM sessions WHERE account = ?", account.name);
  });
}

void AccountTable::open_session(const std::string& secret, const std::string& account, std::int64_t now,
                                std::int64_t stale) const {
  db.execute("DELETE FROM sessions WHERE began < ?", stale);
  db.execute("INSERT INTO sessions VALUES (?1, ?2, ?3, ?3)", secret, account, now);
}

std::optional<Session> AccountTable::session(const std::string& secret) const {
  return db.first(
      [](const Row& row) {
        return Session{account_in(row), row.whole("began"), row.whole("used")};
      },
      "SELECT accounts.*, began, used FROM sessions JOIN accounts ON name = account WHERE sessions.hash = "
      "? AND enabled",
      secret);
}

void AccountTable::use_session(const std::string& secret, std::int64_t now) const {
  db.execute("UPDATE sessions SET used = ? WHERE hash = ?", now, secret);
}

void AccountTable::close_session(const std::string& secret) const {
  db.execute("DELETE FROM sessions WHERE hash = ?", secret);
}

void AccountTable::log(const std::string& account, std::string_view act,
                       std::optional<std::int64_t> case_number) const {
  db.execute("INSERT INTO access_log VALUES (?, ?, ?, (SELECT number FROM cases WHERE number = ?))",
             timestamp(), account, act, case_number);
}

Cells AccountTable::access_log(const Period& period, std::size_t most) const {
  Cells rows{{"time", "account", "act", "case", "patient"}};
  db.each(
      [&](const Row& row) {
        rows.push_back(
            {row.text("time"), row.text("account"), row.text("act"), row.text("id"), row.text("patient")});
      },
      "SELECT time, account, act, id, patient FROM access_log LEFT JOIN cases ON number = "
      "access_log.case_number "
      "LEFT JOIN exams USING (case_number) WHERE date(time, 'localtime') BETWEEN ? AND ? ORDER BY "
      "access_log.rowid DESC LIMIT ?",
      period.first, period.last, most);
  return rows;
}

}  // namespace saccade
