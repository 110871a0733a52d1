#include "sources/inputs.h"

#include <tbb/parallel_sort.h>
#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/hash.h"
#include "base/text.h"
#include "base/workbook.h"
#include "media/format.h"
#include "media/tags.h"
#include "sources/folder.h"
#include "sources/grouping.h"
#include "sources/libsvm.h"
#include "sources/npy.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

bool is_table(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  const auto is_one_of = [&](std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, extension) > 0 && format_of(path) == Format::unknown &&
           !is_libsvm(path);
  };
  if (is_one_of({".gz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".tar", ".tgz", ".rar"}))
    throw Error("{}: this file is compressed. Unpack it first.", path.string());
  if (is_one_of({".xls", ".xlsb", ".ods", ".numbers", ".parquet", ".feather", ".arff", ".json", ".jsonl",
                 ".npz", ".h5", ".hdf5", ".mat", ".pkl", ".rds", ".sav", ".dta", ".data", ".tab"}))
    throw Error("{}: tables of this kind are not read. Save it as \"CSV UTF-8\" or .xlsx first.",
                path.string());
  if (study_format(path))
    throw Error("{}: this is a study. \"saccade export\" gives its features and grades.", path.string());
  return (extension == ".csv" || extension == ".tsv" || extension == ".txt" || extension == ".libsvm" ||
          is_workbook(path) || is_libsvm(path)) &&
         format_of(path) == Format::unknown;
}

fs::path identity_of(const fs::path& path) {
  return path.empty() ? path : fs::absolute(path).lexically_normal();
}

bool same_content(const Case& one, const Case& other) {
  const auto file = [](const Photo& photo) { return identity_of(photo.path); };
  return one.features == other.features && one.status == other.status &&
         std::ranges::equal(one.photos, other.photos, {}, file, file);
}

/// A folder and a sheet that lists some or all of its photographs tell of one exam. Returns false unless one
/// of the two has all the files.
bool merge_listings(Case& first, Case& other) {
  const auto find_in = [](Case& exam, const Photo& photo) {
    return std::ranges::find(exam.photos, identity_of(photo.path),
                             [](const Photo& own) { return identity_of(own.path); });
  };
  const auto holds = [&](Case& whole, const Case& part) {
    return std::ranges::all_of(
        part.photos, [&](const Photo& photo) { return find_in(whole, photo) != whole.photos.end(); });
  };
  if (first.photos.empty() || other.photos.empty() || (!holds(first, other) && !holds(other, first)))
    return false;
  if (first.photos.size() < other.photos.size()) std::swap(first, other);
  for (const Photo& photo : other.photos) {
    Photo& own = *find_in(first, photo);
    if (own.part.empty()) own.part = photo.part;
    if (photo.grade) own.grade = photo.grade->with(own.grade.value_or(*photo.grade));
  }
  if (other.grade) first.grade = other.grade->with(first.grade.value_or(*other.grade));
  if (other.visit) first.learn(*other.visit);
  if (first.group == first.id) first.group = other.group;
  return true;
}

bool ids_surely_differ(std::span<const Case> cases) {
  std::vector<std::uint64_t> hashes;
  hashes.reserve(cases.size());
  for (const Case& one : cases) hashes.push_back(hash_of(one.id));
  tbb::parallel_sort(hashes);
  return std::ranges::adjacent_find(hashes) == hashes.end();
}

/// A case that was given twice is kept once. An exam gets the higher grade, as from two eyes.
void append_unique(std::vector<std::vector<Case>> by_input, std::span<const fs::path> paths, Inputs& inputs) {
  std::vector<Case>& exams = inputs.cases;
  if (by_input.size() == 1 && ids_surely_differ(by_input[0])) return exams.swap(by_input[0]);
  std::unordered_map<std::string, std::pair<std::size_t, std::size_t>> known;  // id -> exam, input
  std::size_t count = 0;
  for (const std::vector<Case>& part : by_input) count += part.size();
  exams.reserve(count);
  known.reserve(count);
  for (std::size_t input = 0; input < by_input.size(); ++input) {
    for (Case& exam : by_input[input]) {
      const auto [entry, is_new] = known.try_emplace(exam.id, exams.size(), input);
      if (is_new) {
        exams.push_back(std::move(exam));
        continue;
      }
      Case& first = exams[entry->second.first];
      if (inputs.profile.source == Source::stills && merge_listings(first, exam)) continue;
      if (!same_content(first, exam)) {
        throw Error("{}: case \"{}\" also stands in {}, with other content. Give each case its own id.",
                    paths[input].string(), exam.id, paths[entry->second.second].string());
      }
      const std::optional<Grade>& grade = exam.grade;
      if (!grade) continue;
      if (inputs.profile.source != Source::stills && first.grade.value_or(*grade) != *grade) {
        throw Error(R"({}: case "{}" also stands in {}, with another grade. Keep one.)",
                    paths[input].string(), exam.id, paths[entry->second.second].string());
      }
      first.grade = grade->with(first.grade.value_or(*grade));
    }
  }
}

/// Photographs from different inputs may bear one name; those are named by their whole path.
void tell_names_apart(std::vector<Case>& exams) {
  std::unordered_map<std::string, std::set<std::string>> files;
  for (const Case& exam : exams) {
    for (const Photo& photo : exam.photos) files[photo.name].insert(identity_of(photo.path));
  }
  for (Case& exam : exams) {
    for (Photo& photo : exam.photos) {
      if (files[photo.name].size() > 1) photo.name = photo.path.lexically_normal();
    }
  }
}

/// The table that is given with an array alone, else the one beside it that bears its name, if there is one.
fs::path table_of_array(std::span<const fs::path> paths, const fs::path& npy) {
  if (paths.size() == 2 && std::ranges::count_if(paths, is_table) == 1)
    return *std::ranges::find_if(paths, is_table);
  const fs::path beside = fs::path(npy).replace_extension(".csv");
  return fs::exists(beside) ? beside : fs::path();
}

/// Files that no table names.
class LooseFiles {
 public:
  void add(const fs::path& root, const fs::path& relative, std::size_t input) {
    if (!seen_.insert(identity_of(root / relative)).second) return;
    files_.push_back({root, relative});
    input_of_.push_back(input);
  }

  /// Among photographs, a video is an unreadable one. Among videos, only pictures are skipped: any other file
  /// may be a video of a kind that is not known here, and gets its row.
  void sort_out(std::span<const fs::path> paths, InputReader& reader,
                std::vector<std::vector<Case>>& by_input, Inputs& inputs) const {
    if (files_.empty()) return;
    std::vector<Video> videos;
    std::vector<fs::path> pictures;
    std::size_t certain = 0;
    bool only_dicom = true;
    for (const auto& [root, relative] : files_) {
      // An OCT volume has several frames too.
      if (is_picture(root / relative) || !read_tags(root / relative).other_kind.empty()) {
        pictures.push_back(root / relative);
        continue;
      }
      videos.push_back({relative, root / relative, relative});
      certain += is_video(root / relative) ? 1 : 0;
      only_dicom = only_dicom && format_of(root / relative) == Format::dicom;
    }
    const bool are_videos = !reader.accepts(Source::frames)  ? certain == files_.size() && !only_dicom
                            : reader.accepts(Source::stills) ? 2 * certain >= files_.size()
                                                             : !videos.empty();
    if (are_videos) {
      inputs.skipped.insert(inputs.skipped.end(), pictures.begin(), pictures.end());
      const fs::path first = videos.front().path;
      return reader.add_videos(first, std::move(videos));
    }
    reader.expect(Source::stills, paths[input_of_.front()], "photographs");
    Grouping grouping = group_into_exams(files_, reader.profile().encoder.empty());
    for (std::size_t i = 0; i < grouping.exams.size(); ++i)
      by_input[input_of_[grouping.first_photos[i]]].push_back(std::move(grouping.exams[i]));
    inputs.joined_by_study = grouping.by_study;
    inputs.joined_by_name = grouping.by_name;
  }

 private:
  std::vector<LoosePhoto> files_;
  std::vector<std::size_t> input_of_;
  std::set<std::string> seen_;
};

/// The cases of a folder that is sorted by class. The files of another join the loose ones.
std::vector<Case> read_folder(const fs::path& path, std::size_t input, InputReader& reader, LooseFiles& loose,
                              Inputs& inputs) {
  if (reader.labels_from_folders) return reader.read_classes(path);
  const FolderListing listing = list_folder(path);
  for (const fs::path& file : listing.photos) loose.add(path, file, input);
  for (const fs::path& other : listing.skipped) inputs.skipped.push_back(path / other);
  return {};
}

/// Among several files, a missing one gets its row.
void check_is_local(const fs::path& path, bool alone) {
  if (std::error_code ignored; fs::exists(path, ignored)) return;
  if (path.string().find("://") != std::string::npos)
    throw Error("{}: this is an address. Saccade reads only local files.", path.string());
  if (alone || !path.has_filename()) throw Error("{}: no such file or folder.", path.string());
}

}  // namespace

std::size_t Inputs::photo_count() const {
  std::size_t count = 0;
  if (profile.source != Source::stills) return count;
  for (const Case& exam : cases) count += exam.photos.size();
  return count;
}

std::vector<fs::path> Inputs::files() const {
  std::vector<fs::path> paths;
  for (const Case& exam : cases) {
    for (const Photo& photo : exam.photos) paths.push_back(photo.path);
  }
  for (const Video& video : videos) paths.push_back(video.path);
  return paths;
}

Inputs gather_inputs(std::span<const fs::path> paths, InputReader reader, bool folders_are_frames) {
  Inputs inputs;

  std::vector<std::vector<Case>> by_input(paths.size());
  LooseFiles loose;
  for (std::size_t input = 0; input < paths.size(); ++input) {
    const fs::path& path = paths[input];
    std::error_code ignored;
    if (fs::is_directory(path, ignored) && folders_are_frames) {
      reader.add_videos(path, frame_folders(path));
    } else if (fs::is_directory(path, ignored)) {
      by_input[input] = read_folder(path, input, reader, loose, inputs);
    } else if (is_npy(path)) {
      by_input[input] = reader.read_array(path, table_of_array(paths, path));
    } else if (is_table(path)) {
      const auto tells_of = [&](const fs::path& other) {
        return is_npy(other) && table_of_array(paths, other) == path;
      };
      if (std::ranges::none_of(paths, tells_of)) by_input[input] = reader.read_table(path);
    } else if (lower_case(path.string()).ends_with("zone.identifier")) {
      inputs.skipped.push_back(path);
    } else {
      check_is_local(path, paths.size() == 1);
      loose.add(path.parent_path(), path.filename(), input);
    }
  }
  loose.sort_out(paths, reader, by_input, inputs);
  inputs.profile = reader.profile();
  inputs.unused_columns = std::move(reader.unused_columns);
  inputs.remarks = std::move(reader.remarks);
  inputs.videos = std::move(reader.videos);
  drop_repeated_videos(inputs.videos);
  append_unique(std::move(by_input), paths, inputs);
  if (inputs.cases.empty() == inputs.videos.empty()) {
    throw Error("{}: {}", paths.empty() ? "" : paths[0].string(),
                inputs.cases.empty() ? "no photographs, videos or cases were found."
                                     : "give videos and rows of their features in separate commands.");
  }
  if (inputs.profile.source == Source::stills && inputs.profile.encoder.empty()) {
    inputs.other_objects = take_other_objects(inputs.cases);
    group_parted_eyes(inputs.cases);
  }
  tell_names_apart(inputs.cases);
  return inputs;
}

}  // namespace saccade
