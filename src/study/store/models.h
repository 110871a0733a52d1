#pragma once

#include "learn/query/stopping.h"
#include "study/store/settings.h"

namespace saccade {

/// The study as it stood after this case and this grade.
struct Moment {
  std::int64_t last_case = INT64_MAX;
  std::int64_t last_grade = INT64_MAX;
};

/// All of a model but its weights.
struct ModelRecord {
  std::int64_t number = 0;
  std::string time;
  Settings settings;
  std::string extractor;
  Moment moment;
  std::string hash;  ///< Empty if a removal erased the model; then what follows is empty too.
  double threshold = 0;
  bool provisional = false;
  std::size_t normal = 0;
  std::size_t suspect = 0;
  Outlook outlook;
  Facts facts;
  Doubt doubt = Doubt::none;
  bool easing = false;
  std::optional<double> referred;  ///< Its share of the pool, were none graded. Version 0.2 did not note it.
};

struct Pin {
  std::int64_t model;
  std::optional<float> threshold;  ///< In place of the model's own.
  std::int64_t last_grade;         ///< When it was pinned.
  bool restored;                   ///< It was not the latest then.
};

enum class Refit { none, with_new_grades, from_scratch };

/// The models of one question, numbered from 1.
struct ModelTable {
  Database& db;

  /// The last that did not see this grade; 0 if there is none.
  [[nodiscard]] std::int64_t latest(std::int64_t before_grade = INT64_MAX) const;
  [[nodiscard]] std::optional<ModelRecord> find(std::int64_t number) const;
  /// Oldest first.
  [[nodiscard]] std::vector<ModelRecord> all() const;
  /// A model file. Empty if it was dropped, or is for other features than the study has.
  [[nodiscard]] std::string weights(std::int64_t number) const;
  /// Only the latest model keeps its own.
  [[nodiscard]] Tuning tuning(std::int64_t number) const;

  /// With the study's settings and extractor, and no weights yet. Returns its number.
  [[nodiscard]] std::int64_t add(Moment moment, bool interim) const;
  /// Stores the record from its hash on. Large weights are kept as their difference from an earlier model's.
  void fill(const ModelRecord& record, const Tuning& tuning, std::string_view weights) const;
  /// Drops the weights of an interim model, unless it stood for this long.
  void drop_if_brief(std::int64_t number, int seconds) const;
  /// Empties those that may have seen this case. Returns whether there were any. It is for all questions.
  [[nodiscard]] bool erase_since(std::int64_t case_number) const;

  [[nodiscard]] std::optional<Pin> pin() const;
  /// The model stops being interim. Pinning again what is pinned changes nothing.
  void set_pin(std::optional<std::int64_t> number, std::optional<float> threshold) const;

  /// Marks the latest model as out of date, in the transaction that made it so. If the command is killed
  /// before it has fitted another, the next command does. A refit from scratch is for all questions.
  void outdate(Refit refit) const;
  void outdate_all(Refit refit) const;
  [[nodiscard]] Refit refit_due() const;
  [[nodiscard]] std::int64_t outdatings() const;
  /// Takes the mark off, unless it has been set since outdatings() gave this.
  void mark_current(std::int64_t outdatings) const;
};

}  // namespace saccade
