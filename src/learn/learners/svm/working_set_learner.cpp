// The incremental SVM of Giritharan, Yuan and Liu, which trains on a working set WS and forgets the rest:
//
//   1. WS = the support vectors and mistakes of an SVM on the first batch, U_0.
//   2. For each later batch U_n:
//      (b) k times: draw M cases of U_n with replacement, and add their SVM's support vectors to WS;
//      (c) train on WS;
//      (d) add its mistakes in U_n to WS.
//
// We depart from it twice. A bootstrap of one class has no SVM, so it is paired with the working set's other
// class. And we train once more after (d), so that a single correction counts at once.

#include <algorithm>
#include <set>

#include "base/random.h"
#include "learn/learners/svm/resuming.h"

namespace saccade {
namespace {

using Members = std::vector<std::uint32_t>;

class WorkingSet {
 public:
  WorkingSet(const Training& training, SvmSettings& settings, std::vector<float> beta)
      : training_(training), settings_(settings), beta_(std::move(beta)) {}

  void insert(std::uint32_t i) { members_.insert(i); }
  [[nodiscard]] Members members() const { return {members_.begin(), members_.end()}; }

  /// Class weights come from the cases at hand, since the working set is rich in suspect ones.
  IncrementalSvm train(const Members& cases, std::span<const float> start = {}) {
    settings_.weigh_classes(training_, cases);
    IncrementalSvm svm = settings_.pose(training_, cases, start);
    converged = svm.solve().converged;
    return svm;
  }

  IncrementalSvm train_on_members() {
    const Members cases = members();
    IncrementalSvm svm = train(cases, beta_);
    for (std::size_t j = 0; j < cases.size(); ++j) beta_[cases[j]] = static_cast<float>(svm.beta(j));
    return svm;
  }

  /// Every mistake of an SVM among its own cases is a support vector. While only one class has been seen,
  /// nothing tells which cases matter, and all are kept.
  void add_support_vectors(Members cases) {
    if (!has_both_classes(cases)) {
      const float own = training_.labels[cases.front()];
      std::ranges::copy_if(members_, std::back_inserter(cases),
                           [&](std::uint32_t i) { return training_.labels[i] != own; });
    }
    const bool keep_all = !has_both_classes(cases);
    const IncrementalSvm svm = train(cases);
    for (std::size_t j = 0; j < cases.size(); ++j) {
      if (keep_all || svm.beta(j) != 0) insert(cases[j]);
    }
  }

  void add_bootstraps(const Members& batch) {
    const SvmChoices& choices = training_.svm;
    const std::size_t size = choices.bootstrap_size > 0 ? choices.bootstrap_size : (batch.size() + 4) / 5;
    Random random(training_.seed, training_.labels.size());
    for (std::size_t j = 0; j < choices.bootstraps; ++j) {
      Members drawn(size);
      for (std::uint32_t& i : drawn) i = batch[random.below(batch.size())];
      add_support_vectors(std::move(drawn));
    }
  }

  void add_mistakes(const Members& batch) {
    const std::vector<double> decisions =
        train_on_members().function()(training_.cases.rows.at(batch).whole());
    for (std::size_t j = 0; j < batch.size(); ++j) {
      if ((decisions[j] > 0) != (training_.labels[batch[j]] > 0)) insert(batch[j]);
    }
  }

  bool converged = true;  ///< The last training did.

 private:
  [[nodiscard]] bool has_both_classes(const Members& cases) const {
    return std::ranges::any_of(
        cases, [&](std::uint32_t i) { return training_.labels[i] != training_.labels[cases.front()]; });
  }

  const Training& training_;
  SvmSettings& settings_;
  std::vector<float> beta_;
  std::set<std::uint32_t> members_;
};

Fit fit_working_set_learner(const Training& training, const Weights& tuning, HoldOut /*always*/) {
  SvmSettings settings = SvmSettings::load(tuning);
  Resumed resumed(training);
  resumed.hold_out_first(training, settings);
  WorkingSet set(training, settings, resumed.memory.beta);
  Members batch = resumed.fresh;
  for (const std::uint32_t i : resumed.known) {
    if (resumed.memory.kept[i] > 0) set.insert(i);
    if (resumed.memory.labels[i] != training.labels[i]) batch.push_back(i);
  }
  if (resumed.known.empty()) {
    set.add_support_vectors(batch);
  } else if (!batch.empty()) {
    resumed.hold_out_fresh(training, set.train_on_members());
    set.add_bootstraps(batch);
    set.add_mistakes(batch);
  }
  const IncrementalSvm svm = set.train_on_members();
  return resumed.finish(training, settings, svm, set.members(), set.converged);
}

}  // namespace

const Learner kWorkingSetLearner{"svm-working-set", 500'000, SvmSettings::choose, fit_working_set_learner,
                                 load_svm};

}  // namespace saccade
