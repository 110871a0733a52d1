#include "imaging/analyse/inputs.h"

#include <algorithm>
#include <set>
#include <unordered_map>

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
  return (extension == ".csv" || extension == ".tsv" || extension == ".txt") &&
         format_of(path) == Format::unknown;
}

std::vector<Exam> read_table(const fs::path& path, const Extractor& extractor, ReferralLine line) {
  const CsvReader table(path, {"image", "extractor"});
  if (!table.column("extractor")) return read_manifest(table, line);
  std::vector<Exam> exams;
  for (Case& one : read_feature_table(table, extractor, line)) exams.push_back({std::move(one), {}});
  return exams;
}

fs::path identity_of(const fs::path& path) {
  return path.empty() ? path : fs::absolute(path).lexically_normal();
}

bool same_content(const Exam& one, const Exam& other) {
  const auto file = [](const Photo& photo) { return identity_of(photo.path); };
  return one.record.features == other.record.features && one.record.status == other.record.status &&
         std::ranges::equal(one.photos, other.photos, {}, file, file);
}

/// An exam that was given twice is kept once.
void append_unique(std::vector<std::vector<Exam>> by_input, std::span<const fs::path> paths,
                   std::vector<Exam>& exams) {
  std::unordered_map<std::string, std::pair<std::size_t, std::size_t>> known;  // id -> exam, input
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
      if (!first.record.grade) first.record.grade = exam.record.grade;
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

Inputs gather_inputs(std::span<const fs::path> paths, const Extractor& extractor, ReferralLine line) {
  Inputs inputs;
  std::vector<std::vector<Exam>> by_input(paths.size());
  std::vector<LoosePhoto> loose;
  std::vector<std::size_t> input_of;
  std::set<std::string> seen;
  const auto add_loose = [&](const fs::path& root, const fs::path& relative, std::size_t input) {
    if (!seen.insert(identity_of(root / relative)).second) return;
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
      by_input[input] = read_table(path, extractor, line);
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
  inputs.joined_by_study = grouping.by_study;
  inputs.joined_by_name = grouping.by_name;
  append_unique(std::move(by_input), paths, inputs.exams);
  if (inputs.exams.empty())
    throw Error("{}: no photographs or cases were found.", paths.empty() ? "" : paths[0].string());
  tell_names_apart(inputs.exams);
  return inputs;
}

}  // namespace saccade
