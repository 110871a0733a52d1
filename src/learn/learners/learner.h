#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/compact_rows.h"
#include "base/rows.h"
#include "learn/learners/weights.h"

namespace saccade {

/// Cases as a learner sees them.
struct Prepared {
  CompactRows rows;
  std::vector<float> start;  ///< The shipped model's log-odds for each; empty if there is no such model.

  [[nodiscard]] Prepared at(std::span<const std::uint32_t> places) const;
};

/// What a user may fix about an SVM. Zero leaves a number to the data.
struct SvmChoices {
  float cost = 0;
  float gamma = 0;
  bool linear = false;
  bool balanced = true;            ///< The two classes weigh the same.
  std::size_t bootstraps = 5;      ///< The working set's k.
  std::size_t bootstrap_size = 0;  ///< Its M; by default a fifth of the batch.

  bool operator==(const SvmChoices&) const = default;
};

/// What an incremental learner carries from one fit to the next, for each example that it had.
struct Memory {
  std::vector<std::uint64_t> keys;
  std::vector<float> labels;
  std::vector<float> held_out;  ///< The decision on it before it trained.
  std::vector<float> beta;
  std::vector<float> kept;  ///< 1 if it still trains.

  static constexpr std::array kFields{&Memory::labels, &Memory::held_out, &Memory::beta, &Memory::kept};
};

/// Both classes need not be present.
struct Training {
  Prepared cases;
  std::vector<float> labels;   ///< 1 suspect, 0 normal.
  std::vector<float> weights;  ///< How many graded cases each stands for.
  /// With a shipped model: the standard deviation of each column's weight about that model's.
  std::span<const float> prior_sd;
  std::uint64_t seed = 0;
  std::vector<std::uint64_t> keys;    ///< They tell which examples a memory knows.
  std::vector<std::uint64_t> groups;  ///< Cross-validation keeps these whole.
  const Memory* memory = nullptr;     ///< Empty before the first fit.
  SvmChoices svm;

  /// Of normal and suspect, the lesser number of groups that hold one.
  [[nodiscard]] std::size_t groups_of_rarer_class() const;
  /// 0, 1, ... for all examples.
  [[nodiscard]] std::vector<std::uint32_t> all() const;
};

class Classifier {
 public:
  virtual ~Classifier() = default;

  /// Each case's probability of being suspect.
  [[nodiscard]] virtual std::vector<double> score(const Prepared& cases) const = 0;
  /// A score nearer to 0 or 1 than this says no more than this does.
  [[nodiscard]] virtual double resolution() const { return 1e-9; }
  /// How many graded cases' features it holds.
  [[nodiscard]] virtual std::size_t cases_held() const = 0;
  virtual void save(Weights& weights) const = 0;
};

/// Figures about a fit that a researcher may want, by name. "converged" is 0 if its solver gave up.
using Facts = std::map<std::string, double>;

struct Fit {
  std::shared_ptr<const Classifier> classifier;
  std::vector<double> held_out;  ///< If asked for: each example's score, had it not trained.
  Memory memory;
  Facts facts;
  std::vector<double> fitted;  ///< The classifier's score for each example, if the fit has them anyway.
};

enum class HoldOut { no, yes };

struct Learner {
  std::string_view name;
  /// Past this many graded cases, it learns from a sample of them.
  std::size_t most_examples;
  /// Chooses the settings that then stay put until the grades have doubled. May be null.
  Weights (*tune)(const Training& training);
  /// Requires at least one example.
  Fit (*fit)(const Training& training, const Weights& tuning, HoldOut hold_out);
  std::shared_ptr<const Classifier> (*load)(const Weights& weights);
};

extern const Learner kLogisticLearner, kKernelLearner, kKnnLearner, kSvmLearner, kWorkingSetLearner;

[[nodiscard]] std::vector<std::string> learner_names();
/// Throws Error if there is none.
[[nodiscard]] const Learner& learner_named(std::string_view name);

}  // namespace saccade
