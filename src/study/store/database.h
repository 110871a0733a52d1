#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <filesystem>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/error.h"

namespace saccade {

/// Bytes that are no text. Those of a row last until the next row.
struct Blob {
  std::string_view bytes;
};

/// A prepared statement, at one row of its result.
class Row {
 public:
  Row(SQLite::Database& sqlite, const char* sql);

  /// NULL is an empty optional, and otherwise zero or empty.
  template <typename T>
  [[nodiscard]] T get(std::string_view column) const {
    return at<T>(index_of(column));
  }
  [[nodiscard]] std::string text(std::string_view column) const { return get<std::string>(column); }
  [[nodiscard]] std::int64_t whole(std::string_view column) const { return get<std::int64_t>(column); }

 private:
  friend class Database;
  [[nodiscard]] int index_of(std::string_view column) const;

  template <typename T>
  [[nodiscard]] T at(int index) const {
    const SQLite::Column cell = statement_.getColumn(index);
    if constexpr (std::is_same_v<T, Blob>)
      return {{static_cast<const char*>(cell.getBlob()), static_cast<std::size_t>(cell.getBytes())}};
    if constexpr (std::is_same_v<T, std::string>) return cell.getString();
    if constexpr (std::is_floating_point_v<T>) return static_cast<T>(cell.getDouble());
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) return static_cast<T>(cell.getInt64());
    if constexpr (std::is_convertible_v<std::nullopt_t, T>)
      return cell.isNull() ? T() : at<typename T::value_type>(index);
  }

  template <typename T>
  void bind(int index, const T& value) {
    if constexpr (std::is_same_v<T, Blob>) {
      statement_.bind(index, static_cast<const void*>(value.bytes.data()),
                      static_cast<int>(value.bytes.size()));
    } else if constexpr (std::is_floating_point_v<T>) {
      statement_.bind(index, static_cast<double>(value));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      statement_.bind(index, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_convertible_v<std::nullopt_t, T>) {
      value ? bind(index, *value) : statement_.bind(index);
    } else {
      statement_.bind(index, std::string(value));
    }
  }

  SQLite::Statement statement_;
  std::vector<std::string> columns_;
};

/// A study's SQLite connection, whose faults become Errors. Only this folder includes it. Each `sql` is a
/// literal, and its statement is shared by all who give it.
class Database {
 public:
  /// Messages name `study`. An empty `file` is a temporary one.
  Database(std::filesystem::path study, const std::string& file);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// All of `action` happens or none, and once this returns it is on the disk. A transaction within another
  /// is part of it.
  void read(const std::function<void()>& action) { transact(false, action); }
  void write(const std::function<void()>& action) { transact(true, action); }
  void script(const std::string& sql);

  /// The one that is being read and written. Statements have it as asked().
  std::int64_t question = 1;

  /// Returns the number of rows changed.
  int execute(const char* sql, const auto&... values) {
    each([](const Row&) {}, sql, values...);
    return sqlite_.getChanges();
  }
  [[nodiscard]] std::int64_t last_inserted() const { return sqlite_.getLastInsertRowid(); }

  void each(const auto& visit, const char* sql, const auto&... values) {
    for (Cursor cursor(*this, sql, values...); cursor.step();) visit(cursor.row);
  }
  auto all(const auto& read_row, const char* sql, const auto&... values) {
    std::vector<std::invoke_result_t<decltype(read_row), const Row&>> found;
    each([&](const Row& row) { found.push_back(read_row(row)); }, sql, values...);
    return found;
  }
  auto first(const auto& read_row, const char* sql, const auto&... values) {
    Cursor cursor(*this, sql, values...);
    return cursor.step() ? std::optional(read_row(cursor.row)) : std::nullopt;
  }

  // For results of one column. With no row, a value is as for NULL.
  template <typename T = std::int64_t>
  std::vector<T> list(const char* sql, const auto&... values) {
    return all([](const Row& row) { return row.at<T>(0); }, sql, values...);
  }
  template <typename T = std::int64_t>
  T value(const char* sql, const auto&... values) {
    Cursor cursor(*this, sql, values...);
    return cursor.step() ? cursor.row.template at<T>(0) : T();
  }

 private:
  /// A statement that was not stepped to its end would keep its lock, so this resets it.
  struct Cursor {
    Cursor(Database& owner, const char* sql, const auto&... values)
        : database(owner), row(owner.prepared(sql)) {
      [[maybe_unused]] int index = 0;
      (row.bind(++index, values), ...);
    }
    Cursor(const Cursor&) = delete;
    ~Cursor() { row.statement_.tryReset(); }
    bool step();

    Database& database;
    Row& row;
  };

  void transact(bool writes, const std::function<void()>& action);
  Row& prepared(const char* sql);
  template <typename Action>
  decltype(auto) explained(const Action& action) const;

  std::filesystem::path path_;
  SQLite::Database sqlite_;
  std::unordered_map<const char*, Row> statements_;
};

}  // namespace saccade
