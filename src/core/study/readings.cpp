#include "core/study/readings.h"

#include "core/study/database.h"
#include "core/table/text.h"

namespace saccade {

std::vector<Reading> readings_of(Study& study, std::int64_t case_number) {
  std::vector<Reading> readings;
  study.read([&] {
    auto& row = study.database().query(
        "SELECT least, most, is_label, number, grader, strategy, blinded, undoes FROM grades "
        "WHERE case_number = ? ORDER BY number",
        case_number);
    while (row.executeStep()) {
      readings.push_back({row.getColumn(3).getInt64(), grade_at(row, 0).value(), row.getColumn(4).getString(),
                          row.getColumn(5).getString(), row.getColumn(6).getInt() != 0,
                          row.getColumn(7).getInt64()});
    }
  });
  return readings;
}

bool same_grader(std::string_view one, std::string_view other) {
  return lower_case(one) == lower_case(other);
}

bool agree(Grade one, Grade other) {
  if (one == Grade::ungradable() || other == Grade::ungradable()) return one == other;
  return one.least <= other.most && other.least <= one.most;
}

Standing::Standing(std::span<const Reading> all) {
  for (const Reading& reading : all) {
    if (reading.undoes == 0) readings.push_back(reading);
    if (reading.undoes != 0)
      std::erase_if(readings, [&](const Reading& one) { return one.number == reading.undoes; });
  }
  for (const Reading& reading : readings) {
    const bool second = grade && reading.strategy == kForSecondOpinion;
    disputed = second && (disputed || !agree(*grade, reading.grade));
    grade = second ? grade->with(reading.grade) : reading.grade;
  }
}

bool Standing::is_by(std::string_view grader) const {
  return std::ranges::any_of(readings, [&](const Reading& one) { return same_grader(one.grader, grader); });
}

void note_opinion_seen(Study& study, std::int64_t case_number, const std::string& grader) {
  study.write(
      [&] { study.database().execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", case_number, grader); });
}

bool has_seen_opinion(Study& study, std::int64_t case_number, const std::string& grader) {
  bool seen = false;
  study.read([&] {
    seen = study.database().count("SELECT 1 FROM seen WHERE case_number = ? AND grader = ?", case_number,
                                  grader) > 0;
  });
  return seen;
}

}  // namespace saccade
