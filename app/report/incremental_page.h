#pragma once

#include "app/report/chart.h"
#include "research/experiment/incremental.h"

namespace saccade {

/// The mean and standard deviation of each figure, by step and method.
[[nodiscard]] std::string results_csv(const IncrementalResults& results);
[[nodiscard]] std::string runs_csv(const IncrementalResults& results);

[[nodiscard]] std::string incremental_page(const IncrementalResults& results, const std::string& description,
                                           std::uint64_t seed, Charts& charts);

}  // namespace saccade
