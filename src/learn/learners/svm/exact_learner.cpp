// The exact incremental SVM: it resumes from its last solution, and ends where training from scratch with the
// same settings would. Cases that have gone are simply not posed again.

#include <tbb/parallel_invoke.h>
#include "learn/learners/svm/resuming.h"

namespace saccade {
namespace {

Fit fit_exact_learner(const Training& training, const Weights& tuning, HoldOut /*always*/) {
  const SvmSettings settings = SvmSettings::load(tuning);
  Resumed resumed(training);
  // A corrected label does not fit its old beta, which is then taken as zero.
  IncrementalSvm svm = settings.pose(training, resumed.known, resumed.memory.beta);
  if (!resumed.fresh.empty()) {
    svm.solve();
    resumed.hold_out_fresh(training, svm);
  }
  std::vector<std::uint32_t> members = resumed.known;
  svm.reserve(training.labels.size());
  std::vector<float> room;
  for (const std::uint32_t i : resumed.fresh) {
    const bool suspect = training.labels[i] > 0;
    svm.add(training.cases.rows.row(i, room), suspect, settings.cost_of(suspect, training.weights[i]));
    members.push_back(i);
  }
  bool converged = false;
  tbb::parallel_invoke([&] { converged = svm.solve().converged; },
                       [&] { resumed.hold_out_first(training, settings); });
  return resumed.finish(training, settings, svm, members, converged);
}

}  // namespace

const Learner kSvmLearner{"svm", 500'000, SvmSettings::choose, fit_exact_learner, load_svm};

}  // namespace saccade
