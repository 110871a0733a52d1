#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "core/study/study.h"

namespace saccade {

/// Bytes that are no text.
struct Blob {
  std::string_view bytes;
};

/// A study's SQLite connection. Only the study's own source files include this.
class Database {
 public:
  /// Throws Error, with the file untouched, unless it is a study of this format or empty.
  Database(std::filesystem::path path, Study::IfMissing if_missing);

  /// All of `action` happens or none, and once this returns it is on the disk. A transaction within another
  /// is part of it. SQLite's faults become Errors.
  void transact(Study::Access access, const std::function<void()>& action);

  /// The statement, ready to step. `sql` is a literal, and its statement is shared by all who give it.
  template <typename... Values>
  SQLite::Statement& query(const char* sql, const Values&... values) {
    SQLite::Statement& statement = prepared(sql);
    int index = 0;
    (bind(statement, ++index, values), ...);
    return statement;
  }

  /// Returns the number of rows changed.
  template <typename... Values>
  int execute(const char* sql, const Values&... values) {
    return query(sql, values...).exec();
  }

  /// The first column of the first row; nothing if there is none, or it is NULL.
  template <typename... Values>
  std::optional<std::int64_t> number(const char* sql, const Values&... values) {
    SQLite::Statement& row = query(sql, values...);
    if (!row.executeStep() || row.isColumnNull(0)) return std::nullopt;
    return row.getColumn(0).getInt64();
  }

  template <typename... Values>
  std::size_t count(const char* sql, const Values&... values) {
    return number(sql, values...).value_or(0);
  }

  [[nodiscard]] std::int64_t last_inserted() const { return sqlite_.getLastInsertRowid(); }

  /// If cases were removed, writes the file anew, since old copies of rows may lie in its unused space.
  /// Returns false if that failed.
  [[nodiscard]] bool sweep();

 private:
  template <typename Value>
  static void bind(SQLite::Statement& statement, int index, const Value& value) {
    if constexpr (std::is_same_v<Value, Blob>) {
      statement.bind(index, static_cast<const void*>(value.bytes.data()),
                     static_cast<int>(value.bytes.size()));
    } else if constexpr (std::is_floating_point_v<Value>) {
      statement.bind(index, static_cast<double>(value));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      statement.bind(index, static_cast<std::int64_t>(value));
    } else {
      statement.bind(index, std::string(value));
    }
  }

  template <typename Value>
  static void bind(SQLite::Statement& statement, int index, const std::optional<Value>& value) {
    value ? bind(statement, index, *value) : statement.bind(index);
  }

  SQLite::Statement& prepared(const char* sql);
  void finish_statements();
  [[nodiscard]] Error explain(const SQLite::Exception& fault) const;

  std::filesystem::path path_;
  SQLite::Database sqlite_;
  std::unordered_map<const char*, SQLite::Statement> statements_;
  bool in_transaction_ = false;
};

/// From the three columns that start here: least, most and whether it is a label. Nothing for NULL.
[[nodiscard]] std::optional<Grade> grade_at(const SQLite::Statement& row, int column);

/// The time now, in UTC: "2026-01-31T09:30:00Z".
[[nodiscard]] std::string timestamp();

}  // namespace saccade
