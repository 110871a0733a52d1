#include "sources/grouping.h"

#include <map>
#include <set>

#include "base/hash.h"
#include "base/partition.h"
#include "cases/grade_sheet.h"
#include "sources/eye_name.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

struct Entry {
  const LoosePhoto* photo;
  fs::path path;
  EyeName name;
  Tags tags;
};

/// Ever longer ids for an exam that starts with this photograph. The last is unique.
constexpr int kIdForms = 4;

std::string id_of(const Entry& entry, int form) {
  // Every camera counts its files from IM0001.
  if (const Tags& tags = entry.tags; !tags.study.empty())
    return fmt::format("{}_{:012x}",
                       tags.patient.empty() ? "study" : tags.patient.substr(0, tags.patient.rfind('@')),
                       hash_of(tags.study, hash_of(tags.patient)) >> 16U);
  const fs::path path = form % 2 == 0 ? entry.photo->relative : entry.path.lexically_normal();
  if (form >= 2) return path;
  if (!entry.name.stem.empty()) return path.parent_path() / entry.name.stem;
  // "left.jpg" takes the name of its folder.
  return path.has_parent_path() ? path.parent_path()
                                : fs::absolute(entry.path).lexically_normal().parent_path().filename();
}

/// `namers` has each exam's entry that gives its id.
void name_exams(const std::vector<Entry>& entries, std::span<const std::size_t> namers, Grouping& grouping) {
  std::vector<int> forms(grouping.exams.size(), 0);
  for (bool clash = true; clash;) {
    std::map<std::string, std::vector<std::size_t>> bearers;
    for (std::size_t i = 0; i < forms.size(); ++i) {
      grouping.exams[i].id = id_of(entries[namers[i]], forms[i]);
      bearers[grouping.exams[i].id].push_back(i);
    }
    clash = false;
    for (const auto& [id, exams] : bearers) {
      for (const std::size_t i : exams) {
        if (exams.size() == 1 || forms[i] + 1 == kIdForms) continue;
        ++forms[i];
        clash = true;
      }
    }
  }
}

/// Each name's photographs are joined if one of them has an eye suffix, and they name one patient and study
/// at most.
void join_by_name(const std::vector<Entry>& entries, Partition& exams) {
  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> namesakes;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    namesakes[{fs::absolute(entries[i].path).lexically_normal().parent_path(), entries[i].name.stem}]
        .push_back(i);
  }
  for (const auto& [name, members] : namesakes) {
    std::set<std::string> patients;
    std::set<std::pair<std::string, std::string>> studies;
    bool suffixed = false;
    for (const std::size_t i : members) {
      if (!entries[i].tags.patient.empty()) patients.insert(entries[i].tags.patient);
      if (!entries[i].tags.study.empty()) studies.emplace(entries[i].tags.study, entries[i].tags.patient);
      suffixed = suffixed || entries[i].name.eye != Eye::unknown;
    }
    if (!suffixed || patients.size() > 1 || studies.size() > 1) continue;
    for (const std::size_t i : members) exams.join(members[0], i);
  }
}

std::vector<Entry> entries_of(std::span<const LoosePhoto> photos, bool of_eyes) {
  std::vector<fs::path> paths;
  paths.reserve(photos.size());
  for (const LoosePhoto& photo : photos) paths.push_back(photo.root / photo.relative);
  const std::vector<EyeName> names = eye_names(paths);
  std::vector<Entry> entries;
  for (std::size_t i = 0; i < photos.size(); ++i) {
    Tags tags = read_tags(paths[i]);
    if (!of_eyes) tags.eye = Eye::unknown;
    entries.push_back(
        {&photos[i], paths[i], of_eyes ? names[i] : EyeName{without_extension(paths[i].filename())}, tags});
  }
  return entries;
}

}  // namespace

Grouping group_into_exams(std::span<const LoosePhoto> photos, bool of_eyes) {
  const std::vector<Entry> entries = entries_of(photos, of_eyes);
  Partition exams(photos.size());
  std::map<std::pair<std::string, std::string>, std::size_t> studies;
  std::set<std::size_t> joined_by_study;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Tags& tags = entries[i].tags;
    if (tags.study.empty()) continue;
    const auto [first, is_new] = studies.try_emplace({tags.study, tags.patient}, i);
    exams.join(first->second, i);
    if (!is_new) joined_by_study.insert(first->second);
  }
  join_by_name(entries, exams);

  Grouping grouping;
  std::vector<std::size_t> exam_of(entries.size()), namers;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    if (exams.first_of(i) == i) {
      exam_of[i] = grouping.exams.size();
      grouping.exams.emplace_back();
      grouping.first_photos.push_back(i);
      namers.push_back(i);
    }
    Case& exam = grouping.exams[exam_of[exams.first_of(i)]];
    exam.photos.push_back({entry.path, entry.photo->relative,
                           name_of(entry.tags.eye == Eye::unknown ? entry.name.eye : entry.tags.eye)});
    if (exam.group.empty()) exam.group = entry.tags.patient;
    exam.learn(entry.tags.visit);
    if (!entry.tags.study.empty())
      std::tie(exam.naming, namers[exam_of[exams.first_of(i)]]) = std::pair(Case::Naming::by_tags, i);
    if (exam.photos.size() == 2)
      ++(joined_by_study.contains(exams.first_of(i)) ? grouping.by_study : grouping.by_name);
  }
  name_exams(entries, namers, grouping);
  for (Case& exam : grouping.exams) {
    if (exam.group.empty()) exam.group = exam.id;
  }
  return grouping;
}

void group_parted_eyes(std::span<Case> exams) {
  std::map<fs::path, std::vector<Case*>> namesakes;
  for (Case& exam : exams) {
    if (exam.group != exam.id || exam.naming != Case::Naming::by_path || exam.photos.empty()) continue;
    const Photo& first = exam.photos.front();
    const EyeName name = split_eye_suffix(without_extension(first.path.filename()));
    if (name.eye != Eye::unknown && !name.stem.empty() &&
        std::ranges::count(exam.photos, first.part, &Photo::part) == std::ssize(exam.photos))
      namesakes[fs::absolute(first.path).lexically_normal().parent_path().parent_path() / name.stem]
          .push_back(&exam);
  }
  for (const auto& [name, members] : namesakes) {
    const std::string& eye = members[0]->photos[0].part;
    if (std::ranges::all_of(members, [&](const Case* exam) { return exam->photos[0].part == eye; })) continue;
    for (Case* exam : members) exam->group = members[0]->id;
  }
}

}  // namespace saccade
