#include "sources/manifest.h"

#include <algorithm>
#include <map>
#include <regex>
#include <set>
#include <unordered_map>

#include "base/id_matcher.h"
#include "base/text.h"
#include "cases/grade_sheet.h"
#include "cases/parts.h"
#include "sources/eye_name.h"
#include "sources/grouping.h"
#include "sources/visit_columns.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

const std::regex& further_picture() {
  static const std::regex name(
      R"((?:(left|right|os|od|second|other) ?)?(?:eye )?(?:image|photo|img) ?(left|right|os|od|l|r|[ab])? ?\d{0,2})");
  return name;
}

class ManifestReader {
 public:
  ManifestReader(const CsvReader& table, const Question& question, const PictureFinder& finder)
      : table_(table), finder_(finder), grades_(table, question) {
    for (std::size_t column = 0; column < table.header().size(); ++column) {
      const std::string name = keyword(table.header()[column]).substr(0, 40);
      if (std::smatch words; column != image_ && std::regex_match(name, words, further_picture()))
        further_.emplace_back(column, eye_named(words[words[1].matched ? 1 : 2].str()).value_or(""));
    }
  }

  std::vector<Case> read(bool of_eyes) {
    if (of_eyes) read_eye_names();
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
  /// Rows whose names differ only in the eye are one exam, unless they differ in the patient or the date too.
  void read_eye_names() {
    std::vector<fs::path> names;
    std::vector<std::string> visits;
    table_.for_each_row([&](const CsvRow& row) {
      if (!row[exam_].empty() || row[image_].empty()) return;
      names.emplace_back(row[image_]);
      visits.push_back(row[patient_] + '\n' + visits_.read(row).date);
    });
    const std::vector<EyeName> eyes = eye_names(names);
    std::map<std::string, std::set<std::string>> visits_of;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const fs::path exam =
          eyes[i].stem.empty() ? names[i].parent_path() : names[i].parent_path() / eyes[i].stem;
      if (eyes[i].eye == Eye::unknown || exam.empty()) continue;
      by_eye_name_[names[i]] = {exam, eyes[i].eye};
      visits_of[exam].insert(visits[i]);
    }
    std::erase_if(by_eye_name_, [&](const auto& one) { return visits_of[one.second.stem].size() > 1; });
  }

  [[nodiscard]] fs::path path_of(const CsvRow& row, const std::string& name) const {
    try {
      return finder_.find(name);
    } catch (const Error& fault) {
      throw table_.fault(row, fault.what());
    }
  }

  [[nodiscard]] std::string id_of(const CsvRow& row) const {
    if (!row[exam_].empty()) return row[exam_];
    if (row[image_].empty()) throw table_.fault(row, "the row names neither an image nor an exam.");
    if (const auto named = by_eye_name_.find(row[image_]); named != by_eye_name_.end())
      return named->second.stem;
    const std::string stem = without_extension(row[image_]);
    return images_by_stem_.at(stem).size() == 1 ? stem : row[image_];
  }

  struct Known {
    std::size_t index;
    std::string patient;         ///< As the table names them,
    std::string tagged_patient;  ///< and as the files do.
    std::set<std::string> paths;
  };

  void agree_on(std::string& known, const std::string& patient, const CsvRow& row,
                const char* who_says) const {
    if (!known.empty() && !patient.empty() && known != patient)
      throw table_.fault(
          row, fmt::format(R"(exam "{}" {} both patient "{}" and patient "{}". Give each exam its own id.)",
                           id_of(row), who_says, known, patient));
    if (known.empty()) known = patient;
  }

  /// `eye` holds over what the file says, and `usual_eye` where it says nothing.
  void add_photo(const CsvRow& row, Known& known, const std::string& name, std::string eye,
                 const std::string& usual_eye) {
    Case& exam = exams_[known.index];
    const fs::path path = path_of(row, name);
    const Tags tags = read_tags(path);
    agree_on(known.tagged_patient, tags.patient, row, "has files of");
    Visit visit = visits_.read(row);
    visit.patient = known.patient;
    exam.learn(visit);
    exam.learn(tags.visit);
    if (eye.empty())
      eye = name_of(tags.eye != Eye::unknown ? tags.eye
                    : by_eye_name_.contains(name)
                        ? by_eye_name_.at(name).eye
                        : split_eye_suffix(without_extension(fs::path(name).filename())).eye);
    if (known.paths.insert(path.lexically_normal()).second)
      exam.photos.push_back({path, name, eye.empty() ? usual_eye : eye});
    const auto grade = grades_.read(row);
    if (!grade) return;
    Photo& photo = *std::find_if(exam.photos.rbegin(), exam.photos.rend(), [&](const Photo& one) {
      return one.path.lexically_normal() == path.lexically_normal();
    });
    photo.grade = grade->with(photo.grade.value_or(*grade));
    exam.grade = grade->with(exam.grade.value_or(*grade));
  }

  void add(const CsvRow& row) {
    for (const auto column : {exam_, patient_}) {
      if (is_rounded_id(row[column])) throw table_.fault(row, rounded_id_fault(row[column]));
    }
    const auto [entry, is_new] = known_.try_emplace(id_of(row), Known{exams_.size()});
    if (is_new)
      exams_.push_back({.id = entry->first,
                        .naming = row[exam_].empty() ? Case::Naming::by_path : Case::Naming::by_table});
    Known& known = entry->second;
    agree_on(known.patient, is_dummy_patient(row[patient_]) ? "" : row[patient_], row, "is given to");
    const std::string eye = eye_in(table_, row, eye_);
    add_photo(row, known, row[image_], eye, "");
    for (const auto& [column, own_eye] : further_) {
      if (!is_missing(keyword(row[column])) && !parse_number(row[column]))
        add_photo(row, known, row[column], own_eye, eye);
    }
    exams_[known.index].group = known.patient.empty() ? known.tagged_patient : known.patient;
  }

  const CsvReader& table_;
  const PictureFinder& finder_;
  GradeColumn grades_;
  std::unordered_map<std::string, EyeName> by_eye_name_;  ///< A picture's exam and eye.
  VisitColumns visits_{table_};
  std::size_t image_ = table_.required_column("image");
  std::optional<std::size_t> exam_ = table_.id_column({"exam", "case"});
  std::optional<std::size_t> patient_ = table_.id_column({"patient", "group"});
  std::optional<std::size_t> eye_ = table_.column("eye");
  std::unordered_map<std::string, std::set<std::string>> images_by_stem_;
  std::vector<std::pair<std::size_t, std::string>>
      further_;  ///< Columns of photographs, each with the eye that it names.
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

bool is_manifest_column(const std::string& name) {
  static const std::regex known(
      "grade|label|eye|gradable|m grade|finding|patient name|(exam|case|patient|group|site|camera|accession( "
      "number)?|((visit|exam|study) )?date)( ?id)?");
  return name.size() <= 40 && (std::regex_match(name, known) || std::regex_match(name, further_picture()));
}

std::vector<Case> read_manifest(const CsvReader& table, const Question& question, const PictureFinder& finder,
                                bool of_eyes) {
  return ManifestReader(table, question, finder).read(of_eyes);
}

}  // namespace saccade
