#pragma once

#include "research/experiment/labelled_input.h"
#include "research/experiment/transfer.h"

namespace saccade {

/// All that an experiment found, and what it was run on.
struct ExperimentResults {
  std::string site;  ///< The inputs' names.
  std::string test;
  std::string other;
  std::string description;  ///< A few sentences on the cases and the splits.
  std::uint64_t seed = 0;
  std::vector<Reference> references;
  std::vector<Curve> curves;
};

/// The experiments of Sánchez et al. (2010) that these sets allow.
[[nodiscard]] ExperimentResults run_paper_experiment(const ExperimentOptions& options, Loader& loader,
                                                     Observer& observer);

}  // namespace saccade
