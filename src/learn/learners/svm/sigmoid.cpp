#include "learn/learners/svm/sigmoid.h"

#include <array>

#include "learn/learners/logistic.h"

namespace saccade {

Sigmoid Sigmoid::fit(std::span<const float> decisions, std::span<const float> labels,
                     std::span<const float> weights) {
  // slope ~ N(kUsualSlope, 2^2) above kLeastSlope, and offset ~ N(0, 3^2).
  constexpr float kLeastSlope = 0.25F;
  constexpr float kUsualSlope = 2;
  constexpr float kReach = 4;
  constexpr std::size_t kBins = 256;  // so that a correction does not cost a logarithm for every case
  struct Bin {
    double weight = 0;
    double suspect = 0;
    double sum = 0;
  };
  std::array<Bin, kBins + 1> bins;
  for (std::size_t i = 0; i < decisions.size(); ++i) {
    const float decision = std::clamp(decisions[i], -kReach, kReach);
    Bin& bin = bins[static_cast<std::size_t>((decision + kReach) * (kBins / (2 * kReach)))];
    bin = {bin.weight + weights[i], bin.suspect + weights[i] * labels[i], bin.sum + weights[i] * decision};
  }
  std::vector<float> means, shares, totals;
  for (const Bin& bin : bins) {
    if (bin.weight == 0) continue;
    means.push_back(static_cast<float>(bin.sum / bin.weight));
    shares.push_back(static_cast<float>(bin.suspect / bin.weight));
    totals.push_back(static_cast<float>(bin.weight));
  }
  const auto fit_about = [&](float expected, double penalty) {
    std::vector<float> offsets = means;
    for (float& value : offsets) value *= expected;
    const Logistic line =
        Logistic::fit(Rows(1, means), shares,
                      {.penalty = penalty, .bias_penalty = 1.0 / 9, .offsets = offsets, .weights = totals});
    return Sigmoid{expected + line.w[0], line.b};
  };
  const Sigmoid free = fit_about(kUsualSlope, 0.25);
  return free.slope >= kLeastSlope ? free : fit_about(kLeastSlope, 1e12);
}

}  // namespace saccade
