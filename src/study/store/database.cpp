#include "study/store/database.h"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>
#include <algorithm>

namespace saccade {
namespace {

constexpr int kPatienceMs = 10 * 60 * 1000;  ///< For another command to finish its transaction.

/// Without SQLite's own locks, which cost an eighth of a large `add`: a connection has one user at a time.
int flags_to_open() {
  // It declines if the process has used SQLite already, which only loses the gain.
  [[maybe_unused]] static const int declined = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  return SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX;
}

std::string_view cause_of(const SQLite::Exception& fault) {
  switch (fault.getErrorCode()) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
      return "cannot read or write; the disk may be full. The study is as it was before this step.";
    case SQLITE_BUSY:
      return "another command has held the study for ten minutes. Try again when it has ended.";
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
      return "the study or its folder may not be written to.";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return "the study is damaged or cut short. Restore it from a copy.";
    default:
      return fault.what();
  }
}

}  // namespace

Row::Row(SQLite::Database& sqlite, const char* sql) : statement_(sqlite, sql) {
  for (int i = 0; i < statement_.getColumnCount(); ++i) columns_.emplace_back(statement_.getColumnName(i));
}

int Row::index_of(std::string_view column) const {
  return static_cast<int>(std::ranges::find(columns_, column) - columns_.begin());
}

template <typename Action>
decltype(auto) Database::explained(const Action& action) const {
  try {
    return action();
  } catch (const SQLite::Exception& fault) {
    throw Error("{}: {}", path_.string(), cause_of(fault));
  }
}

Database::Database(std::filesystem::path study, const std::string& file)
    : path_(std::move(study)), sqlite_(file, flags_to_open(), kPatienceMs) {
  // It stays the same while a statement runs, which is all that SQLite asks of a deterministic function.
  sqlite_.createFunction("asked", 0, true, &question, [](sqlite3_context* call, int, sqlite3_value**) {
    sqlite3_result_int64(call, *static_cast<const std::int64_t*>(sqlite3_user_data(call)));
  });
  // The rollback journal is kept, since it leaves one file at rest. EXTRA also syncs its deletion, which is
  // the commit.
  script(
      "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA;"
      "PRAGMA trusted_schema = OFF; PRAGMA cache_size = -65536");
}

void Database::script(const std::string& sql) {
  explained([&] { sqlite_.exec(sql); });
}

void Database::transact(bool writes, const std::function<void()>& action) {
  if (sqlite3_get_autocommit(sqlite_.getHandle()) == 0) return action();
  explained([&] {
    // A writer takes its lock at once: two that began by reading would each wait for the other.
    using Behaviour = SQLite::TransactionBehavior;
    SQLite::Transaction transaction(sqlite_, writes ? Behaviour::IMMEDIATE : Behaviour::DEFERRED);
    action();
    transaction.commit();
  });
}

Row& Database::prepared(const char* sql) {
  return explained([&]() -> Row& { return statements_.try_emplace(sql, sqlite_, sql).first->second; });
}

bool Database::Cursor::step() {
  return database.explained([&] { return row.statement_.executeStep(); });
}

}  // namespace saccade
