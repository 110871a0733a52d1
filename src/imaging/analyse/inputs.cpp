#include "imaging/analyse/inputs.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/table/libsvm.h"
#include "core/table/text.h"
#include "imaging/analyse/folder.h"
#include "imaging/analyse/grouping.h"
#include "imaging/analyse/manifest.h"
#include "imaging/decode/format.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

bool is_table(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".xlsx" || extension == ".xls" || extension == ".ods") {
    throw Error("{}: save this spreadsheet as \"CSV UTF-8\" first.", path.string());
  }
  if (study_format(path))
    throw Error("{}: this is a study. \"saccade export\" gives its features and grades.", path.string());
  return (extension == ".csv" || extension == ".tsv" || extension == ".txt" || extension == ".libsvm" ||
          is_libsvm(path)) &&
         format_of(path) == Format::unknown;
}

/// Reads inputs of any kind. The first decides which of the accepted extractors the others must suit.
class Reader {
 public:
  Reader(std::vector<Extractor> accepted, ReferralLine line) : accepted_(std::move(accepted)), line_(line) {}

  [[nodiscard]] const Extractor& extractor() const { return accepted_.front(); }

  /// Photographs, or rows that `maker` made of them.
  void expect_fundus(const fs::path& path, const std::string& maker = "") {
    std::erase_if(accepted_, std::mem_fn(&Extractor::is_table));
    if (accepted_.empty())
      throw Error("{}: these are fundus exams, but a table of numbers is needed here.", path.string());
    const auto named = std::ranges::find(accepted_, maker, &Extractor::name);
    accepted_ = {named == accepted_.end() ? accepted_.front() : *named};
  }

  std::vector<Exam> read_table(const fs::path& path) {
    if (is_libsvm(path)) return exams_of(read_libsvm(path, expect_numbers(path), line_));
    const CsvReader table(path, {"image", "extractor", "case", "grade", "label"},
                          CsvReader::Header::keyed_or_above_numbers);
    const auto column = table.column("extractor");
    if (!column && table.column("image")) {
      expect_fundus(path);
      return read_manifest(table, line_);
    }
    const std::string maker = column ? lower_case(table.first_row()[column]) : std::string(Extractor::kTable);
    if (maker == Extractor::kTable) return exams_of(read_number_table(table, expect_numbers(path), line_));
    expect_fundus(path, maker);
    return exams_of(read_feature_table(table, extractor(), line_));
  }

  std::vector<std::string> unused_columns;

 private:
  const std::vector<std::string>& expect_numbers(const fs::path& path) {
    std::erase_if(accepted_, std::not_fn(&Extractor::is_table));
    if (accepted_.empty()) {
      throw Error(R"({}: there is no column named "image" or "extractor", and fundus exams are needed here. )"
                  "A table of numbers needs a study or a model that learned from such a table.",
                  path.string());
    }
    return accepted_.front().columns;
  }

  std::vector<Exam> exams_of(NumberTable table) {
    if (!table.cases.empty()) accepted_.front().columns = table.columns;
    unused_columns.insert(unused_columns.end(), table.unused.begin(), table.unused.end());
    return exams_of(std::move(table.cases));
  }

  static std::vector<Exam> exams_of(std::vector<Case> cases) {
    std::vector<Exam> exams;
    exams.reserve(cases.size());
    for (Case& one : cases) exams.push_back({std::move(one), {}});
    return exams;
  }

  std::vector<Extractor> accepted_;
  ReferralLine line_;
};

fs::path identity_of(const fs::path& path) {
  return path.empty() ? path : fs::absolute(path).lexically_normal();
}

bool same_content(const Exam& one, const Exam& other) {
  const auto file = [](const Photo& photo) { return identity_of(photo.path); };
  return same_features(one.record, other.record) && one.record.status == other.record.status &&
         std::ranges::equal(one.photos, other.photos, {}, file, file);
}

/// An exam that was given twice is kept once.
void append_unique(std::vector<std::vector<Exam>> by_input, std::span<const fs::path> paths,
                   std::vector<Exam>& exams) {
  std::unordered_map<std::string, std::pair<std::size_t, std::size_t>> known;  // id -> exam, input
  std::size_t count = 0;
  for (const std::vector<Exam>& part : by_input) count += part.size();
  exams.reserve(count);
  known.reserve(count);
  for (std::size_t input = 0; input < by_input.size(); ++input) {
    for (Exam& exam : by_input[input]) {
      const auto [entry, is_new] = known.try_emplace(exam.record.id, exams.size(), input);
      if (is_new) {
        exams.push_back(std::move(exam));
        continue;
      }
      Exam& first = exams[entry->second.first];
      if (!same_content(first, exam)) {
        throw Error("{}: case \"{}\" also stands in {}, with other content. Give each case its own id.",
                    paths[input].string(), exam.record.id, paths[entry->second.second].string());
      }
      const std::optional<Grade>& grade = exam.record.grade;
      if (!grade) continue;
      if (exam.photos.empty() && first.record.grade.value_or(*grade) != *grade) {
        throw Error(R"({}: case "{}" also stands in {}, with another grade. Keep one.)",
                    paths[input].string(), exam.record.id, paths[entry->second.second].string());
      }
      first.record.grade = grade->with(first.record.grade.value_or(*grade));
    }
  }
}

/// Photographs from different inputs may bear one name; those are named by their whole path.
void tell_names_apart(std::vector<Exam>& exams) {
  std::unordered_map<std::string, std::set<std::string>> files;
  for (const Exam& exam : exams) {
    for (const Photo& photo : exam.photos) files[photo.name].insert(identity_of(photo.path));
  }
  for (Exam& exam : exams) {
    for (Photo& photo : exam.photos) {
      if (files[photo.name].size() > 1) photo.name = photo.path.lexically_normal();
    }
  }
}

}  // namespace

std::size_t Inputs::photo_count() const {
  std::size_t count = 0;
  for (const Exam& exam : exams) count += exam.photos.size();
  return count;
}

std::vector<const Case*> Inputs::records() const {
  std::vector<const Case*> cases;
  cases.reserve(exams.size());
  for (const Exam& exam : exams) cases.push_back(&exam.record);
  return cases;
}

Inputs gather_inputs(std::span<const fs::path> paths, std::vector<Extractor> accepted, ReferralLine line) {
  Inputs inputs;
  Reader reader(std::move(accepted), line);
  std::vector<std::vector<Exam>> by_input(paths.size());
  std::vector<LoosePhoto> loose;
  std::vector<std::size_t> input_of;
  std::set<std::string> seen;
  const auto add_loose = [&](const fs::path& root, const fs::path& relative, std::size_t input) {
    if (!seen.insert(identity_of(root / relative)).second) return;
    reader.expect_fundus(paths[input]);
    loose.push_back({root, relative});
    input_of.push_back(input);
  };
  for (std::size_t input = 0; input < paths.size(); ++input) {
    const fs::path& path = paths[input];
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      const FolderListing listing = list_folder(path);
      for (const fs::path& photo : listing.photos) add_loose(path, photo, input);
      for (const fs::path& other : listing.skipped) inputs.skipped.push_back(path / other);
    } else if (is_table(path)) {
      by_input[input] = reader.read_table(path);
    } else if (!fs::exists(path, ignored) && (paths.size() == 1 || !path.has_filename())) {
      throw Error("{}: no such file or folder.", path.string());
    } else {
      add_loose(path.parent_path(), path.filename(), input);
    }
  }
  Grouping grouping = group_into_exams(loose);
  for (std::size_t i = 0; i < grouping.exams.size(); ++i) {
    by_input[input_of[grouping.first_photos[i]]].push_back(std::move(grouping.exams[i]));
  }
  inputs.extractor = reader.extractor();
  inputs.unused_columns = reader.unused_columns;
  inputs.joined_by_study = grouping.by_study;
  inputs.joined_by_name = grouping.by_name;
  append_unique(std::move(by_input), paths, inputs.exams);
  if (inputs.exams.empty())
    throw Error("{}: no photographs or cases were found.", paths.empty() ? "" : paths[0].string());
  tell_names_apart(inputs.exams);
  return inputs;
}

}  // namespace saccade
