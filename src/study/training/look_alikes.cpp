#include "study/training/look_alikes.h"

#include "learn/kernels/distances.h"

namespace saccade {

LookAlikes::LookAlikes(Store& store) {
  constexpr std::size_t kMostCompared = 4000;
  store.read([&] {
    const Settings settings = store.settings.get();
    task_ = store.task(settings);
    const Tuning tuning = store.models.tuning(store.models.latest());
    preparation_ = tuning.preparation;
    if (tuning.cases > 0)
      graded_ = PoolIndex(store, task_, settings.method.seed).load(preparation_, kMostCompared, 0);
  });
}

std::vector<std::int64_t> LookAlikes::of(const StoredCase& one, std::size_t count) const {
  constexpr std::uint32_t kMoment = 25;
  const Features& features = one.record.features;
  if (features.empty() || graded_.numbers.empty()) return {};
  const CompactRows own = task_.prepare({features.size(), features.values()}, preparation_).rows;
  std::vector<float> room;
  std::vector<Neighbour> all;
  for (std::uint32_t place = 0; place < graded_.pool.size(); ++place)
    all.push_back({squared_distance(own.whole()[0], graded_.pool.cases.rows.row(place, room)), place});
  std::ranges::stable_sort(all, {}, &Neighbour::squared_distance);

  std::vector<std::int64_t> numbers;
  std::vector<FramePlace> moments;
  if (one.record.frame) moments.push_back(FramePlace::of(*one.record.frame));
  for (const auto& [distance, place] : all) {
    const auto is_beside = [&, at = place](FramePlace taken) {
      const FramePlace other = graded_.pool.frames[at];
      return other.video == taken.video &&
             std::max(other.frame, taken.frame) - std::min(other.frame, taken.frame) <= kMoment;
    };
    if (numbers.size() == count) break;
    if (graded_.numbers[place] == one.number || std::ranges::any_of(moments, is_beside)) continue;
    numbers.push_back(graded_.numbers[place]);
    if (one.record.frame) moments.push_back(graded_.pool.frames[place]);
  }
  return numbers;
}

}  // namespace saccade
