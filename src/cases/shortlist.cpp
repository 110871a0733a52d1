#include "cases/shortlist.h"

#include <algorithm>
#include <numeric>

namespace saccade {
namespace {

/// A moment lasts this long on either side of its peak, and the usual gap between events at least.
constexpr double kMomentSeconds = 1;
/// Of the usual squared distance between the video's frames.
constexpr float kNearlyTheSame = 0.15F;

float apart(const std::vector<float>& one, const std::vector<float>& other) {
  return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.F, std::plus(),
                               [](float a, float b) { return (a - b) * (a - b); });
}

std::optional<double> score_of(const ScreenedFrame& frame) {
  return frame.verdict->status == Status::ok ? frame.verdict->score : std::nullopt;
}

bool is_peak(std::span<const ScreenedFrame> frames, std::size_t i) {
  const auto near = [&](const ScreenedFrame& first, const ScreenedFrame& last) {
    return last.number - first.number <= kUsualEventGap || last.seconds - first.seconds <= kMomentSeconds;
  };
  for (std::size_t j = i; j-- > 0 && near(frames[j], frames[i]);) {
    if (score_of(frames[j]) >= score_of(frames[i])) return false;
  }
  for (std::size_t j = i + 1; j < frames.size() && near(frames[i], frames[j]); ++j) {
    if (score_of(frames[j]) > score_of(frames[i])) return false;
  }
  return score_of(frames[i]).has_value();
}

}  // namespace

std::vector<std::size_t> shortlist_of(std::span<const ScreenedFrame> frames, std::size_t count,
                                      const std::function<std::vector<float>(std::size_t)>& features_at) {
  std::vector<std::size_t> peaks, listed;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (is_peak(frames, i)) peaks.push_back(i);
  }
  std::vector<float> distances{0};
  for (std::size_t half = peaks.size() / 2, i = 0; i < half; i += 1 + half / 20)
    distances.push_back(apart(features_at(peaks[i]), features_at(peaks[i + half])));
  std::ranges::sort(distances);
  const float least = kNearlyTheSame * distances[distances.size() / 2];

  std::ranges::stable_sort(peaks, std::greater(), [&](std::size_t i) { return score_of(frames[i]); });
  std::vector<std::vector<float>> looks;
  for (auto peak = peaks.begin(); peak != peaks.end() && listed.size() < count; ++peak) {
    std::vector<float> look = features_at(*peak);
    if (std::ranges::any_of(looks,
                            [&](const std::vector<float>& other) { return apart(look, other) <= least; }))
      continue;
    looks.push_back(std::move(look));
    listed.push_back(*peak);
  }
  return listed;
}

}  // namespace saccade
