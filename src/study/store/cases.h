#pragma once

#include <functional>

#include "cases/case.h"

namespace saccade {

class Database;

struct StoredCase {
  Case record;  ///< Its grade is the one that holds.
  std::int64_t number = 0;
  std::int64_t last_entry = 0;  ///< In the log of grades, if it has one.
};

class NoSuchCase : public Error {
  using Error::Error;
};

/// Cases are numbered from 1 in the order in which they came, and a number is never used again.
struct CaseTable {
  Database& db;

  struct Counts {
    std::size_t all, reserved, ungradable, unreadable;
  };
  /// A case that has features and is not reserved.
  struct Pooled {
    std::int64_t number;
    std::uint64_t id_hash;
    bool gradable;
  };
  /// Where an `add` began.
  struct Arrival {
    std::int64_t first_case;
    std::string time;
  };

  [[nodiscard]] std::optional<std::int64_t> number_of(const std::string& id) const;
  /// These two throw NoSuchCase if there is none with this number.
  void require(std::int64_t number) const;
  [[nodiscard]] StoredCase load(std::int64_t number) const;
  [[nodiscard]] std::optional<StoredCase> find(const std::string& id) const;
  /// Up to `count` cases from this number on, without their photographs.
  [[nodiscard]] std::vector<StoredCase> from(std::int64_t number, std::size_t count) const;
  void for_each(const std::function<void(StoredCase)>& visit) const;
  void for_each_id(const std::function<void(std::string_view)>& visit) const;

  [[nodiscard]] Counts counts() const;
  [[nodiscard]] std::size_t count_between(std::int64_t first, std::int64_t last) const;
  /// The highest number in use up to this one; 0 if there is none.
  [[nodiscard]] std::int64_t last(std::int64_t most = INT64_MAX) const;
  [[nodiscard]] std::size_t pool_size() const;
  [[nodiscard]] std::vector<Pooled> pool(std::int64_t last_case) const;
  [[nodiscard]] Features features(std::int64_t number, std::size_t width) const;
  /// Only its group and frame.
  [[nodiscard]] Case origin(std::int64_t number) const;
  /// The latest from which on there are this many groups with features.
  [[nodiscard]] std::optional<Arrival> arrival_of_last(std::size_t groups) const;

  /// With its features. Returns its number.
  [[nodiscard]] std::int64_t insert(const Case& one, const std::string& group, bool reserved) const;
  void replace_features(std::int64_t number, const Case& one) const;
  void note(const Arrival& arrival) const;
  /// With its grades. Traces stay until Store::sweep().
  void erase(std::span<const std::int64_t> numbers) const;
};

}  // namespace saccade
