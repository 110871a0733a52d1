#include "core/study/roster.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "core/hash.h"
#include "core/study/database.h"

namespace saccade {

Roster::Roster(Study& study, const Task& task, std::uint64_t seed, Moment moment)
    : study_(study), task_(task) {
  auto& row = study.database().query(
      "SELECT number, id_hash, status FROM cases WHERE number <= ? AND analysed AND NOT reserved ORDER BY "
      "number",
      moment.last_case);
  while (row.executeStep()) {
    entries_.push_back({row.getColumn(0).getInt64(), rehash(row.getColumn(1).getInt64(), seed),
                        row.getColumn(2).getInt() == static_cast<int>(Status::ok)});
  }
  read_grades(moment);
}

void Roster::read_grades(Moment moment) {
  std::vector<std::optional<Grade>> grades(size());
  std::vector<std::int64_t> batches(size());
  auto& row = study_.database().query(
      "SELECT case_number, holds_least, holds_most, holds_label, batch FROM grades WHERE number <= ? ORDER "
      "BY number",
      moment.last_grade);
  for (auto entry = entries_.begin(); row.executeStep();) {
    const std::int64_t number = row.getColumn(0).getInt64();
    // Grades that came along with their cases are in the cases' order.
    if (entry == entries_.end() || ++entry == entries_.end() || entry->number != number)
      entry = std::ranges::lower_bound(entries_, number, {}, &Entry::number);
    if (entry == entries_.end() || entry->number != number) continue;
    grades[entry - entries_.begin()] = grade_at(row, 1);
    batches[entry - entries_.begin()] = row.getColumn(4).getInt64();
  }
  // Within a batch the order is random, since a table may be sorted by its labels.
  std::vector<std::tuple<std::int64_t, std::uint64_t, std::uint32_t, bool>> order;
  for (std::uint32_t place = 0; place < size(); ++place) {
    if (const auto suspect = grades[place] ? grades[place]->refers_at(task_.line) : std::nullopt) {
      order.emplace_back(batches[place], rehash(entries_[place].key, 1), place, *suspect);
    } else {
      (grades[place] == Grade::ungradable() ? given_up_ : open_).push_back(place);
    }
  }
  tbb::parallel_sort(order);
  for (const auto& [batch, lot, place, suspect] : order) examples_.push_back({place, suspect});
}

std::vector<std::uint32_t> Roster::drawn(std::vector<std::uint32_t> places, std::size_t most,
                                         std::uint64_t salt) const {
  if (places.size() <= most) return places;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> lots;
  lots.reserve(places.size());
  for (const std::uint32_t place : places) lots.emplace_back(rehash(entries_[place].key, 2 + salt), place);
  std::ranges::nth_element(lots, lots.begin() + static_cast<std::ptrdiff_t>(most));
  places.resize(most);
  for (std::size_t i = 0; i < most; ++i) places[i] = lots[i].second;
  std::ranges::sort(places);
  return places;
}

Rows Roster::features_of(std::span<const std::uint32_t> places) const {
  Rows rows(task_.extractor.columns.size(), places.size());
  std::vector<std::size_t> order(places.size());  // that of the file
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return places[i]; });
  for (const std::size_t i : order) {
    auto& row = study_.database().query("SELECT floats FROM features WHERE case_number = ?",
                                        entries_[places[i]].number);
    if (!row.executeStep() || static_cast<std::size_t>(row.getColumn(0).getBytes()) != rows[i].size_bytes())
      throw Error("{}: the study is damaged: a case lacks its features.", study_.path().string());
    std::memcpy(rows[i].data(), row.getColumn(0).getBlob(), rows[i].size_bytes());
  }
  return rows;
}

Rows Roster::sample(std::size_t most) const {
  std::vector<std::uint32_t> places(size());
  std::iota(places.begin(), places.end(), 0);
  return features_of(drawn(std::move(places), most, 0));
}

LoadedPool Roster::load(const Preparation& preparation, std::size_t most_examples,
                        std::size_t most_open) const {
  LoadedPool loaded{.examples = thinned(examples_, most_examples)};
  std::vector<std::uint32_t> places = drawn(open_, most_open, examples_.size());
  Pool& pool = loaded.pool;
  if (!places.empty())
    pool.ungraded_weight = static_cast<double>(open()) / static_cast<double>(places.size());
  for (Example& example : loaded.examples) places.push_back(std::exchange(example.place, places.size()));
  pool.cases = task_.prepare(features_of(places), preparation);
  for (const std::uint32_t place : places) {
    pool.keys.push_back(entries_[place].key);
    pool.gradable.push_back(entries_[place].gradable);
    loaded.numbers.push_back(entries_[place].number);
  }
  const bool video = task_.extractor.is_video();
  pool.groups.resize(places.size());
  for (std::size_t i = video ? 0 : places.size() - loaded.examples.size(); i < places.size(); ++i) {
    auto& row =
        study_.database().query("SELECT group_name, id FROM cases WHERE number = ?", loaded.numbers[i]);
    row.executeStep();
    pool.groups[i] = hash_of(row.getColumn(0).getText());
    if (video) pool.frames.push_back(FramePlace::of(row.getColumn(1).getText()));
  }
  return loaded;
}

std::vector<QualityGrade> Roster::quality_grades() const {
  const auto column = task_.quality_column();
  if (!column || given_up_.empty()) return {};
  std::vector<std::uint32_t> places = given_up_;
  for (const Example& example : examples_) places.push_back(example.place);
  const Rows rows = features_of(places);
  std::vector<QualityGrade> grades;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (entries_[places[i]].gradable) grades.push_back({rows[i][*column], i >= given_up_.size()});
  }
  return grades;
}

}  // namespace saccade
