#pragma once

#include <functional>

#include "study/store/exams.h"

namespace saccade {

/// Both days are included.
struct Period {
  std::string first;
  std::string last;
};

/// An exam with a result, as oversight counts it.
struct Overseen {
  std::string day;  ///< Its date, else the day of its first result.
  std::string site;
  std::string camera;
  ExamState state;
  bool retaken;
  std::int64_t arrived;
  std::int64_t decided;  ///< 0 if no physician has.
};

/// One grader's last word on one exam.
struct LastWord {
  std::int64_t case_number;
  std::string grader;
  int level;  ///< The least that the worse part has.
  bool gradable;
  bool signs;  ///< Something was seen that refers at any level.
  Action model_outcome;
};

struct OversightTable {
  Database& db;

  void for_each_exam(const Period& period, const std::function<void(const Overseen&)>& visit) const;
  /// By exam.
  [[nodiscard]] std::vector<LastWord> readings(const Period& period) const;
};

}  // namespace saccade
