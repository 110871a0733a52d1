#include "app/report/eyes_table.h"

#include <map>

#include "base/csv_writer.h"
#include "workflow/eyes.h"

namespace saccade {

std::string eyes_csv(std::span<const Case> exams, std::span<const Verdict> verdicts) {
  std::string text =
      csv_line({"case", "eye", "grade", "p0", "p1", "p2", "p3", "p4", "maculopathy", "status", "reason"});
  for (std::size_t i = 0; i < exams.size(); ++i) {
    for (const auto& [name, eye] : eyes_of(exams[i], verdicts[i])) {
      std::vector<std::string> cells{exams[i].id, name};
      if (eye.graded != nullptr) {
        const int level = eye.graded->likeliest_level();
        // That no disease was seen in a poor picture does not make it grade 0.
        cells.push_back(level == 0 && eye.status != Status::ok ? "" : std::to_string(level));
        for (const float chance : eye.graded->chances) cells.push_back(fmt::format("{}", chance));
        cells.push_back(fmt::format("{}", eye.graded->complication));
      }
      cells.resize(9);
      const std::string status(name_of(eye.status));
      cells.insert(cells.end(), {status, eye.status == Status::ok ? ""
                                         : eye.flaw.empty()       ? status
                                                                  : status + ": " + eye.flaw});
      text += csv_line(cells);
    }
  }
  return text;
}

}  // namespace saccade
