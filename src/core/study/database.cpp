#include "core/study/database.h"

#include <SQLiteCpp/Transaction.h>
#include <fcntl.h>
#include <fmt/chrono.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "core/study/schema.h"
#include "core/table/files.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

constexpr int kPatienceMs = 10 * 60 * 1000;  ///< For another command to finish its transaction.

/// The name to give SQLite, which would take a relative one such as ":memory:" for an instruction.
std::string checked_name(const fs::path& path, Study::IfMissing if_missing) {
  if (if_missing == Study::IfMissing::create) {
    make_private_folder(path.parent_path());
    // SQLite would make it readable by all. Its journal takes the study's permissions.
    const int created = open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (created < 0 && errno != EEXIST)
      throw Error("{}: cannot create the study: {}.", path.string(), std::strerror(errno));
    if (created >= 0) close(created);
  }
  std::error_code fault;
  if (!fs::exists(path, fault))
    throw Error("{}: there is no such study. \"saccade add\" makes one.", path.string());
  if (access(path.c_str(), R_OK) != 0) throw Error("{}: {}.", path.string(), std::strerror(errno));
  const bool empty = fs::file_size(path, fault) == 0;
  const std::optional<std::uint32_t> format = study_format(path);
  if (!empty && !format) throw Error("{}: this is not a study. It was left as it is.", path.string());
  if (format > kStudyFormat) {
    throw Error(
        "{}: this study is from a newer version of Saccade (format {}; this one reads {}). Upgrade to "
        "open it. It was left as it is.",
        path.string(), *format, kStudyFormat);
  }
  return fs::absolute(path);
}

}  // namespace

Database::Database(fs::path path, Study::IfMissing if_missing)
    : path_(std::move(path)), sqlite_(checked_name(path_, if_missing), SQLite::OPEN_READWRITE, kPatienceMs) {
  try {
    // The rollback journal is kept, since it leaves one file at rest. EXTRA also syncs its deletion, which is
    // the commit.
    sqlite_.exec(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA;"
        "PRAGMA trusted_schema = OFF; PRAGMA cache_size = -65536");
  } catch (const SQLite::Exception& fault) {
    throw explain(fault);
  }
  bool is_new = false;
  const auto look = [&] { is_new = count("PRAGMA user_version") == 0; };
  transact(Study::Access::read, look);
  if (!is_new) return;
  transact(Study::Access::write, [&] {
    look();  // another command may have come first
    finish_statements();
    if (!is_new) return;
    sqlite_.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", kStudyMark,
                             kStudyFormat, kStudySchema));
  });
}

void Database::transact(Study::Access access, const std::function<void()>& action) {
  if (in_transaction_) return action();
  try {
    // A writer takes its lock at once: two that began by reading would each wait for the other.
    SQLite::Transaction transaction(sqlite_, access == Study::Access::write
                                                 ? SQLite::TransactionBehavior::IMMEDIATE
                                                 : SQLite::TransactionBehavior::DEFERRED);
    in_transaction_ = true;
    try {
      action();
    } catch (...) {
      finish_statements();
      in_transaction_ = false;
      throw;
    }
    finish_statements();
    in_transaction_ = false;
    transaction.commit();
  } catch (const SQLite::Exception& fault) {
    throw explain(fault);
  }
}

bool Database::sweep() {
  std::size_t removals = 0;
  transact(Study::Access::read, [&] { removals = count("SELECT unswept FROM study"); });
  // A removal that came meanwhile has raised the count, and keeps it.
  return removals == 0 ||
         sqlite_.tryExec(fmt::format("VACUUM; UPDATE study SET unswept = 0 WHERE unswept = {}", removals)) ==
             SQLITE_OK;
}

SQLite::Statement& Database::prepared(const char* sql) {
  SQLite::Statement& statement = statements_.try_emplace(sql, sqlite_, sql).first->second;
  statement.tryReset();
  return statement;
}

/// A statement that was not stepped to its end would hold its lock past the transaction.
void Database::finish_statements() {
  for (auto& entry : statements_) entry.second.tryReset();
}

Error Database::explain(const SQLite::Exception& fault) const {
  const auto because = [&](std::string_view cause) { return Error("{}: {}", path_.string(), cause); };
  switch (fault.getErrorCode()) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
      return because("cannot read or write; the disk may be full. The study is as it was before this step.");
    case SQLITE_BUSY:
      return because("another command has held the study for ten minutes. Try again when it has ended.");
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
      return because("the study or its folder may not be written to.");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return because("the study is damaged or cut short. Restore it from a copy.");
    default:
      return because(fault.what());
  }
}

std::optional<Grade> grade_at(const SQLite::Statement& row, int column) {
  if (row.isColumnNull(column)) return std::nullopt;
  return Grade{row.getColumn(column).getInt(), row.getColumn(column + 1).getInt(),
               row.getColumn(column + 2).getInt() != 0};
}

std::string timestamp() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

}  // namespace saccade
