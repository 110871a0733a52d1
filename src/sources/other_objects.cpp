#include "sources/other_objects.h"

#include <algorithm>
#include <set>

#include "media/tags.h"

namespace saccade {

std::vector<OtherObject> take_other_objects(std::vector<Case>& exams) {
  using Day = std::pair<std::string, std::string>;
  const auto day_of = [](const Case& exam) {
    return exam.visit ? Day(exam.visit->patient, exam.visit->date) : Day();
  };
  std::vector<std::vector<OtherObject>> others(exams.size());
  std::set<Day> photographed;
  for (std::size_t i = 0; i < exams.size(); ++i) {
    for (const Photo& photo : exams[i].photos) {
      const Tags tags = read_tags(photo.path);
      if (tags.whole && (tags.grey || !tags.other_kind.empty()))
        others[i].push_back({photo.path, tags.other_kind.empty() ? "a grey picture" : tags.other_kind});
    }
    if (const Day day = day_of(exams[i]);
        others[i].size() < exams[i].photos.size() && !day.first.empty() && !day.second.empty())
      photographed.insert(day);
  }
  std::vector<OtherObject> taken;
  std::vector<Case> kept;
  for (std::size_t i = 0; i < exams.size(); ++i) {
    Case& exam = exams[i];
    const bool nothing_else = !others[i].empty() && others[i].size() == exam.photos.size();
    const bool stays =
        !nothing_else || exam.naming != Case::Naming::by_tags || !photographed.contains(day_of(exam));
    if (!nothing_else || !stays) {
      std::erase_if(exam.photos, [&](const Photo& photo) {
        return std::ranges::count(others[i], photo.path, &OtherObject::path) > 0;
      });
      std::ranges::move(others[i], std::back_inserter(taken));
    }
    if (stays) kept.push_back(std::move(exam));
  }
  exams = std::move(kept);
  return taken;
}

}  // namespace saccade
