#include "sources/manifest.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/text.h"
#include "cases/grade_sheet.h"
#include "sources/eye_name.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

class ManifestReader {
 public:
  ManifestReader(const CsvReader& table, const Question& question)
      : table_(table), grades_(table, question) {}

  std::vector<Case> read() {
    table_.for_each_row([&](const CsvRow& row) {
      if (row[exam_].empty()) images_by_stem_[without_extension(row[image_])].insert(row[image_]);
    });
    table_.for_each_row([&](const CsvRow& row) { add(row); });
    for (Case& exam : exams_) {
      if (exam.group.empty()) exam.group = exam.id;
    }
    return std::move(exams_);
  }

 private:
  [[nodiscard]] std::string id_of(const CsvRow& row) const {
    if (!row[exam_].empty()) return row[exam_];
    if (row[image_].empty()) throw table_.fault(row, "the row names neither an image nor an exam.");
    const std::string stem = without_extension(row[image_]);
    return images_by_stem_.at(stem).size() == 1 ? stem : row[image_];
  }

  [[nodiscard]] Eye eye_of(const CsvRow& row, const Tags& tags) const {
    if (const auto eye = parse_eye(row[eye_])) return *eye;
    static const std::set<std::string> unknown{"", "unknown", "na", "n/a", "nan", "-", "?"};
    if (!unknown.contains(keyword(row[eye_]))) {
      throw table_.fault(
          row, fmt::format("\"{}\" is not an eye. Use left or right, or leave it empty.", row[eye_]));
    }
    if (tags.eye != Eye::unknown) return tags.eye;
    return split_eye_suffix(without_extension(fs::path(row[image_]).filename())).eye;
  }

  void add(const CsvRow& row) {
    const std::string id = id_of(row);
    const auto [entry, is_new] = known_.try_emplace(id, Known{exams_.size(), "", {}});
    if (is_new) exams_.push_back({.id = id, .named = !row[exam_].empty()});
    Known& known = entry->second;
    Case& exam = exams_[known.index];

    const fs::path path = beside_table(table_, row[image_]);
    const Tags tags = read_tags(path);
    if (const std::string& patient = row[patient_]; !patient.empty()) {
      if (!known.patient.empty() && known.patient != patient) {
        throw table_.fault(
            row,
            fmt::format(
                R"(exam "{}" is given to both patient "{}" and patient "{}". Give each exam its own id.)", id,
                known.patient, patient));
      }
      exam.group = known.patient = patient;
    }
    if (exam.group.empty()) exam.group = tags.patient;
    if (const auto grade = grades_.read(row)) exam.grade = grade->with(exam.grade.value_or(*grade));
    const Eye eye = eye_of(row, tags);
    if (known.paths.insert(path.lexically_normal()).second)
      exam.photos.push_back({path, row[image_], name_of(eye)});
  }

  struct Known {
    std::size_t index;
    std::string patient;
    std::set<std::string> paths;
  };

  const CsvReader& table_;
  GradeColumn grades_;
  std::size_t image_ = table_.required_column("image");
  std::optional<std::size_t> exam_ = table_.id_column({"exam", "case"});
  std::optional<std::size_t> patient_ = table_.id_column({"patient", "group"});
  std::optional<std::size_t> eye_ = table_.column("eye");
  std::unordered_map<std::string, std::set<std::string>> images_by_stem_;
  std::unordered_map<std::string, Known> known_;
  std::vector<Case> exams_;
};

}  // namespace

fs::path beside_table(const CsvReader& table, std::string path) {
  if (path.empty()) return {};
  const fs::path folder = table.path().parent_path();
  if (std::error_code ignored; !fs::exists(folder / path, ignored))
    std::ranges::replace(path, '\\', '/');  // typed on Windows
  return folder / path;
}

std::vector<Case> read_manifest(const CsvReader& table, const Question& question) {
  return ManifestReader(table, question).read();
}

}  // namespace saccade
