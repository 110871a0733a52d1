#include "study/store/oversight.h"

#include "study/store/database.h"

namespace saccade {

void OversightTable::for_each_exam(const Period& period,
                                   const std::function<void(const Overseen&)>& visit) const {
  db.each(
      [&](const Row& row) {
        const ExamState state{row.get<Action>("outcome"), row.get<Action>("model_outcome"),
                              row.text("decided_by"), row.get<Waits>("waits")};
        visit({row.text("day"), row.text("site"), row.text("camera"), state, row.get<bool>("retaken"),
               row.whole("arrived"), row.whole("decided")});
      },
      "SELECT iif(date LIKE '____-__-__', date, date(arrived, 'unixepoch', 'localtime')) AS day, site, "
      "camera, outcome, "
      "model_outcome, decided_by, waits, retaken, arrived, decided FROM exams WHERE result NOT NULL AND day "
      "BETWEEN ? AND ?",
      period.first, period.last);
}

std::vector<LastWord> OversightTable::readings(const Period& period) const {
  const auto read = [](const Row& row) {
    return LastWord{row.whole("case_number"),  row.text("grader"),    row.get<int>("level"),
                    row.get<bool>("gradable"), row.get<bool>("seen"), row.get<Action>("model_outcome")};
  };
  return db.all(read,
                "SELECT case_number, grader, max(least) AS level, max(least) > 0 OR max(most) < 4 AS "
                "gradable, max(signs) > 1 AS seen, "
                "model_outcome FROM (SELECT max(number), case_number, grader, least, most, signs FROM grades "
                "WHERE purpose <> 6 AND "
                "undoes IS NULL AND number NOT IN (SELECT undoes FROM grades WHERE undoes NOT NULL) GROUP BY "
                "case_number, grader, part) "
                "JOIN exams USING (case_number) WHERE result NOT NULL AND "
                "iif(date LIKE '____-__-__', date, date(arrived, 'unixepoch', 'localtime')) BETWEEN ? AND ? "
                "GROUP BY case_number, grader ORDER BY case_number",
                period.first, period.last);
}

}  // namespace saccade
