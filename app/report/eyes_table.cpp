#include "app/report/eyes_table.h"

#include <map>

#include "base/csv_writer.h"
#include "extract/catalogue.h"

namespace saccade {
namespace {

struct EyeRow {
  const Severity::Part* graded = nullptr;
  Status status = Status::ok;
  std::string reason;
};

std::map<std::string, EyeRow> eyes_of(const Case& exam, const Verdict& verdict) {
  std::map<std::string, EyeRow> eyes;
  if (verdict.severity) {
    for (const Severity::Part& part : verdict.severity->parts) eyes[part.name].graded = &part;
  }
  if (exam.photos.empty()) {  // a row of features does not say which eye had the trouble
    if (eyes.empty()) eyes[""];
    for (auto& [name, eye] : eyes)
      eye = {eye.graded, exam.status, exam.status == Status::ok ? "" : std::string(name_of(exam.status))};
    return eyes;
  }
  const Extractor& extractor = listing_of(exam.photos[0].extractor).extractor;
  for (const Photo& photo : extractor.judged_together(exam.photos)) {
    const Description& found = photo.description;
    EyeRow& eye = eyes[photo.part.empty() ? extractor.remarks(found).part : photo.part];
    if (found.status > eye.status)
      eye = {eye.graded, found.status, fmt::format("{}: {}", name_of(found.status), found.reason)};
  }
  return eyes;
}

}  // namespace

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
      cells.insert(cells.end(), {std::string(name_of(eye.status)), eye.reason});
      text += csv_line(cells);
    }
  }
  return text;
}

}  // namespace saccade
