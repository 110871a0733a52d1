#pragma once

#include "learn/query/opinion.h"

namespace saccade {

/// All that a strategy may look at.
struct Situation {
  const Pool& pool;
  std::span<const Example> examples;
  std::span<const std::uint32_t> open;  ///< The places that may be asked about.
  Opinion& opinion;
  std::uint64_t seed;
};

struct Strategy {
  std::string_view name;
  /// `count` of the open places, best first, and there are that many. A shorter answer is the start of a
  /// longer one.
  std::vector<std::uint32_t> (*choose)(const Situation& situation, std::size_t count);
};

extern const Strategy kVariedStrategy, kTypicalStrategy, kUncertaintyStrategy, kBaggingStrategy,
    kRandomStrategy;

/// The paper's strategies start from this many random cases.
constexpr std::size_t kRandomStart = 10;

[[nodiscard]] std::vector<std::string> strategy_names();
/// Throws Error if there is none.
[[nodiscard]] const Strategy& strategy_named(std::string_view name);

/// The `count` open places of highest utility, best first. The pool's keys break ties.
[[nodiscard]] std::vector<std::uint32_t> most_useful(const Situation& situation,
                                                     std::span<const float> utility, std::size_t count);

/// Mean Kullback-Leibler divergence of each member from the consensus, (1/R) sum_r KL(p_r || mean(p)).
/// `votes` holds each member's probability that the case is suspect.
[[nodiscard]] double disagreement(std::span<const double> votes);

}  // namespace saccade
