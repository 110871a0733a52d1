#pragma once

#include "research/experiment/learning_curves.h"

// Experiments 1 to 3 of Sánchez et al. (2010): what it costs to train at another site.
namespace saccade {

/// A model with all the grades that there are, over several runs.
struct Reference {
  enum class Kind { whole_pool, cross_validation, other_site, shipped };

  Kind kind;
  std::string learner;
  double size;  ///< Of its training set.
  Spread auc;
  std::size_t runs;
  std::vector<RocPoint> roc;  ///< The runs' mean sensitivity at each of 101 false positive rates.
};

struct ReferenceOptions {
  std::vector<std::string> learners;
  std::size_t runs = 10;
  bool cross_validate = true;
};

/// For each learner, experiment 1 (the site's whole pool) and 2 (repeated ten-fold cross-validation at the
/// other site, or if there is none at this one). With another site, also 3 (trained there, tested here).
/// Then the shipped model, if there is one. `run_done` is called for each cross-validation, from any thread.
[[nodiscard]] std::vector<Reference> references(const Setting& setting, const std::optional<Labelled>& other,
                                                const ReferenceOptions& options,
                                                const std::function<void()>& run_done);

}  // namespace saccade
