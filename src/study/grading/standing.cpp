#include "study/grading/standing.h"

#include <map>
#include <set>

#include "cases/parts.h"

namespace saccade {
namespace {

/// One reading of a case: each part's grade, and which parts still have photographs that no grade has
/// covered.
class Reading {
 public:
  /// Every part starts unseen.
  explicit Reading(std::span<const GradeRecord> entries) {
    for (const GradeRecord& entry : entries) {
      for (const std::string& part : entry.case_parts) parts_[part].unseen = true;
      if (!entry.part.empty()) parts_[entry.part];
    }
    if (parts_.empty()) parts_[""];
  }

  void note_arrival(const std::string& part) {
    parts_[part].unseen = true;
    eyes_since_.clear();
  }

  void apply(const GradeRecord& entry, bool only_raises) {
    if (is_eye(entry.part)) eyes_since_.insert(entry.part);
    for (auto& [name, part] : parts_) {
      if (entry.part.empty() || name == entry.part) {
        part = {only_raises && part.grade ? part.grade->with(entry.grade) : entry.grade};
      } else if (!is_eye(name) && is_eye(entry.part) &&
                 eyes_since_.size() == 2) {  // whichever eye it shows has been graded
        part = {only_raises ? part.grade : std::nullopt};
      }
    }
  }

  [[nodiscard]] std::optional<Grade> grade() const {
    std::optional<Grade> worst;
    bool unseen = false;
    for (const auto& [name, part] : parts_) {
      if (part.grade) worst = worst ? worst->with(*part.grade) : part.grade;
      unseen = unseen || part.unseen;
    }
    if (!worst || !unseen || worst->most == 4) return worst;
    const auto seen = static_cast<std::uint8_t>(worst->signs & ~Grade::kSignsAsked);
    return worst->least == 0 && seen == 0 ? std::nullopt
                                          : std::optional(Grade{worst->least, 4, worst->least > 0, seen});
  }

 private:
  struct Part {
    std::optional<Grade> grade;
    bool unseen = false;
  };

  std::map<std::string, Part> parts_;
  std::set<std::string> eyes_since_;  ///< That were graded after the last arrival.
};

}  // namespace

bool agree(Grade one, Grade other) {
  if (one == Grade::ungradable() || other == Grade::ungradable()) return one == other;
  return one.least <= other.most && other.least <= one.most;
}

std::vector<GradeRecord> not_undone(std::span<const GradeRecord> entries) {
  std::vector<GradeRecord> kept;
  for (const GradeRecord& entry : entries) {
    if (entry.undoes == 0) kept.push_back(entry);
    if (entry.undoes != 0)
      std::erase_if(kept, [&](const GradeRecord& one) { return one.number == entry.undoes; });
  }
  return kept;
}

Standing::Standing(std::span<const GradeRecord> entries) {
  const std::vector<GradeRecord> kept = not_undone(entries);
  const Reading blank(kept);
  Reading held = blank, latest = blank;
  std::set<std::string> latest_parts;
  std::optional<Grade> before;  // the latest reading
  bool disputed_before = false;
  for (const GradeRecord& entry : kept) {
    if (entry.older_than != 0 && std::ranges::count(kept, entry.older_than, &GradeRecord::number) > 0)
      continue;
    if (entry.asked.purpose == Purpose::arrival) {
      held.note_arrival(entry.part);
      continue;
    }
    const bool goes_on = !given.empty() && same_grader(given.back().grader, entry.grader) &&
                         !entry.part.empty() && !latest_parts.contains("") &&
                         !latest_parts.contains(entry.part);
    if (goes_on) {
      given.back().grade = given.back().grade.with(entry.grade);
      given.back().blinded = given.back().blinded && entry.blinded;
    } else {
      given.push_back(entry);
      std::tie(latest, before, disputed_before) = std::tuple(blank, held.grade(), disputed);
      latest_parts.clear();
    }
    latest_parts.insert(entry.part);
    const bool second = given.size() > 1 && entry.asked.purpose == Purpose::second;
    latest.apply(entry, false);
    held.apply(entry, second);
    const std::optional<Grade> own = latest.grade();
    disputed = second && (disputed_before || (before && own && !agree(*before, *own)));
  }
  grade = held.grade();
}

bool Standing::is_by(std::string_view grader) const {
  return std::ranges::any_of(given, [&](const GradeRecord& one) { return same_grader(one.grader, grader); });
}

}  // namespace saccade
