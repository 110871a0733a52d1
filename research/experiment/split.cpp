#include "research/experiment/split.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/hash.h"

namespace saccade {

Labelled Labelled::from(std::span<const Case> cases, const Task& task) {
  Labelled labelled{Rows(task.profile.columns.size()), {}, {}, {}};
  std::unordered_map<std::string_view, std::size_t> numbers;
  for (const Case& one : cases) {
    if (!one.grade || one.features.empty()) continue;
    const auto refers = *one.grade == Grade::ungradable() ? true : one.grade->refers_at(task.question);
    if (!refers) continue;
    labelled.features.append(one.features.values());
    labelled.suspect.push_back(*refers);
    if (one.frame) labelled.frames.push_back(FramePlace::of(*one.frame));
    labelled.gradable.push_back(one.status == Status::ok);
    labelled.groups.push_back(numbers.try_emplace(one.group, numbers.size()).first->second);
  }
  return labelled;
}

std::size_t Labelled::suspects() const { return std::count(suspect.begin(), suspect.end(), true); }

Labelled Labelled::at(std::span<const std::uint32_t> places) const {
  Labelled picked{features.at(places), {}, {}, {}};
  for (const std::uint32_t place : places) {
    picked.suspect.push_back(suspect[place]);
    picked.gradable.push_back(gradable[place]);
    picked.groups.push_back(groups[place]);
    if (!frames.empty()) picked.frames.push_back(frames[place]);
  }
  return picked;
}

Pool Labelled::as_pool(const Task& task, const Preparation& preparation, std::uint64_t seed) const {
  Pool pool{.cases = task.prepare(features, preparation), .gradable = gradable, .frames = frames};
  for (std::size_t place = 0; place < size(); ++place) {
    pool.keys.push_back(rehash(place, seed));
    pool.groups.push_back(rehash(groups[place], ~seed));
  }
  return pool;
}

std::vector<std::size_t> deal_folds(const Labelled& cases, std::size_t folds, Random& random) {
  std::vector<std::size_t> groups(std::ranges::max(cases.groups) + 1);
  std::vector<bool> diseased(groups.size());
  for (std::size_t i = 0; i < cases.size(); ++i)
    diseased[cases.groups[i]] = diseased[cases.groups[i]] || cases.suspect[i];
  std::iota(groups.begin(), groups.end(), 0);
  random.shuffle(groups);
  std::stable_partition(groups.begin(), groups.end(),
                        [&](std::size_t group) -> bool { return diseased[group]; });
  std::vector<std::size_t> fold_of(groups.size());
  for (std::size_t turn = 0; turn < groups.size(); ++turn) fold_of[groups[turn]] = turn % folds;
  std::vector<std::size_t> dealt(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) dealt[i] = fold_of[cases.groups[i]];
  return dealt;
}

Split split_off(const Labelled& cases, std::span<const std::size_t> folds, std::size_t fold) {
  std::vector<std::uint32_t> pool, test;
  for (std::uint32_t place = 0; place < cases.size(); ++place)
    (folds[place] == fold ? test : pool).push_back(place);
  return {cases.at(pool), cases.at(test)};
}

Labelled thinned_to(const Labelled& cases, double prevalence, Random& random) {
  std::vector<std::uint32_t> normal, suspect;
  for (std::uint32_t place = 0; place < cases.size(); ++place)
    (cases.suspect[place] ? suspect : normal).push_back(place);
  const auto cut = [&](std::vector<std::uint32_t>& places, double most) {
    random.shuffle(places);
    places.resize(std::min<std::size_t>(places.size(), std::max(1L, std::lround(most))));
  };
  const double odds = prevalence / (1 - prevalence);
  if (static_cast<double>(suspect.size()) > static_cast<double>(normal.size()) * odds) {
    cut(suspect, static_cast<double>(normal.size()) * odds);
  } else {
    cut(normal, static_cast<double>(suspect.size()) / odds);
  }
  normal.insert(normal.end(), suspect.begin(), suspect.end());
  std::ranges::sort(normal);
  return cases.at(normal);
}

}  // namespace saccade
