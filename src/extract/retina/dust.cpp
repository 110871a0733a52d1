#include "extract/retina/dust.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace saccade {
namespace {

constexpr float kSurround = 6 * Speck::kRadius;
constexpr std::size_t kLeastPatients = 6;  // the lesions of one recur at every visit
constexpr double kLeastExcess = 4;     // times the surroundings' density; anatomy gathers marks less sharply
constexpr double kLeastSurprise = 14;  // about one chance in a million
constexpr std::size_t kMostExams = 2000;

struct Sighting {
  float x, y;
  std::uint64_t patient;
};

std::span<const float> list_in(std::span<const float> row, const MarkColumns& list) {
  const std::size_t length = list.count * MarkColumns::kWidth;
  if (list.first + length > row.size()) throw std::invalid_argument("row of the wrong width");
  return row.subspan(list.first, length);
}

/// By x. The same picture under several ids counts once, or its lesions would pass for dust.
std::vector<Sighting> marks_of(const Rows& pool, const MarkColumns& list,
                               std::span<const std::uint64_t> patients) {
  std::set<std::vector<float>> seen;
  std::vector<Sighting> marks;
  const std::size_t stride = 1 + pool.size() / kMostExams;
  for (std::size_t exam = 0; exam < pool.size(); exam += stride) {
    const std::span<const float> values = list_in(pool[exam], list);
    if (!seen.emplace(values.begin(), values.end()).second) continue;
    const std::uint64_t patient = patients.empty() ? exam : patients[exam];
    for (std::size_t j = 0; j < values.size(); j += MarkColumns::kWidth) {
      if (values[j + 1] >= 0) marks.push_back({values[j + 1], values[j + 2], patient});
    }
  }
  std::ranges::stable_sort(marks, {}, &Sighting::x);
  return marks;
}

/// A speck at the middle of the marks round one, and how unlikely it is to be chance: with n patients marked
/// on it where the ring round it predicts m, the Poisson tail is under exp(-(n log(n / m) - n + m)).
std::pair<double, Speck> speck_at(const Speck& trial, std::span<const Sighting> marks) {
  std::set<std::uint64_t> patients;
  double around = 1;  // an empty ring does not prove that marks are impossible there
  Speck middle{trial.kind, 0, 0};
  for (auto mark = std::ranges::lower_bound(marks, trial.x - kSurround, {}, &Sighting::x);
       mark != marks.end() && mark->x <= trial.x + kSurround; ++mark) {
    const float dx = mark->x - trial.x, dy = mark->y - trial.y;
    if (!trial.covers(mark->x, mark->y)) {
      around += dx * dx + dy * dy <= kSurround * kSurround ? 1 : 0;
    } else if (patients.insert(mark->patient).second) {
      middle.x += mark->x;
      middle.y += mark->y;
    }
  }
  const auto n = static_cast<double>(patients.size() - 1);  // the mark that chose the place is no evidence
  const double m = around / (std::pow(kSurround / Speck::kRadius, 2) - 1);
  if (patients.size() < kLeastPatients || n < kLeastExcess * m) return {0, trial};
  middle.x /= static_cast<float>(patients.size());
  middle.y /= static_cast<float>(patients.size());
  return {n * std::log(n / m) - n + m, middle};
}

}  // namespace

bool lies_on(std::span<const Speck> specks, std::size_t kind, float x, float y) {
  return std::ranges::any_of(specks,
                             [&](const Speck& speck) { return speck.kind == kind && speck.covers(x, y); });
}

Dust::Dust(const Rows& pool, std::vector<MarkColumns> lists, std::span<const std::uint64_t> patients)
    : lists_(std::move(lists)) {
  for (std::size_t kind = 0; kind < lists_.size(); ++kind) {
    const std::vector<Sighting> marks = marks_of(pool, lists_[kind], patients);
    std::vector<std::pair<double, Speck>> trials;
    for (const Sighting& mark : marks) {
      if (const auto trial = speck_at({kind, mark.x, mark.y}, marks); trial.first >= kLeastSurprise)
        trials.push_back(trial);
    }
    std::ranges::stable_sort(trials, std::greater(), [](const auto& trial) { return trial.first; });
    for (const auto& [surprise, speck] : trials) {
      if (!lies_on(specks_, kind, speck.x, speck.y)) specks_.push_back(speck);
    }
  }
}

Dust Dust::load(const Weights& weights) {
  const auto name_of = [](std::size_t kind) { return fmt::format("{}", kind); };
  const auto whole = [](float value) {
    if (!(value >= 0 && value < 1e6F)) throw std::invalid_argument("a column of marks is out of range");
    return static_cast<std::size_t>(value);
  };
  Dust dust;
  for (std::size_t kind = 0; weights.has(name_of(kind) + ".columns"); ++kind) {
    const std::vector<float>& columns = weights.array(name_of(kind) + ".columns");
    MarkColumns& list = dust.lists_.emplace_back(MarkColumns{whole(columns.at(0)), whole(columns.at(1)), {}});
    for (std::size_t j = 2; j < columns.size(); j += 2) {
      list.bounded.push_back({whole(columns[j]), whole(columns.at(j + 1))});
      if (list.bounded.back().column >= list.first || list.bounded.back().rank == 0 || list.count == 0)
        throw std::invalid_argument("a column of marks is out of range");
    }
    const std::vector<float>& places = weights.array(name_of(kind) + ".places");
    for (std::size_t j = 0; j < places.size(); j += 2)
      dust.specks_.push_back({kind, places[j], places.at(j + 1)});
  }
  return dust;
}

void Dust::save(Weights& weights) const {
  for (std::size_t kind = 0; kind < lists_.size(); ++kind) {
    std::vector<std::size_t> columns{lists_[kind].first, lists_[kind].count};
    for (const auto& [column, rank] : lists_[kind].bounded) columns.insert(columns.end(), {column, rank});
    std::vector<float> places;
    for (const Speck& speck : specks_) {
      if (speck.kind == kind) places.insert(places.end(), {speck.x, speck.y});
    }
    weights.put(fmt::format("{}.columns", kind), std::vector<float>(columns.begin(), columns.end()));
    weights.put(fmt::format("{}.places", kind), places);
  }
}

Rows Dust::discount(Rows rows) const {
  std::vector<float> clean;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t kind = 0; kind < lists_.size(); ++kind) {
      const std::span<const float> values = list_in(rows[i], lists_[kind]);
      clean.clear();
      for (std::size_t j = 0; j < values.size(); j += MarkColumns::kWidth) {
        if (!lies_on(specks_, kind, values[j + 1], values[j + 2])) clean.push_back(values[j]);
      }
      if (clean.size() == lists_[kind].count) continue;
      clean.push_back(values[values.size() - MarkColumns::kWidth]);
      for (const auto& [column, rank] : lists_[kind].bounded)
        rows[i][column] = std::min(rows[i][column], clean[std::min(rank, clean.size()) - 1]);
    }
  }
  return rows;
}

Rows Dust::without_marks(Rows rows) const {
  if (lists_.empty()) return rows;
  Rows kept(std::min(rows.width(), lists_.front().first));
  for (std::size_t i = 0; i < rows.size(); ++i) kept.append(rows[i].first(kept.width()));
  return kept;
}

}  // namespace saccade
