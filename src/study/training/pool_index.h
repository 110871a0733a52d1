#pragma once

#include "learn/model/site_model.h"
#include "study/store/store.h"

namespace saccade {

/// A pool in memory, and which cases its places are.
struct LoadedPool {
  Pool pool;
  std::vector<Example> examples;
  std::vector<std::int64_t> numbers;
};

/// Which cases of a loaded pool are told their group. Frames always are.
enum class GroupsOf { graded, all };

/// Who is in the pool and how each was graded, without their features. Use it within one transaction.
class PoolIndex {
 public:
  PoolIndex(Store& store, const Task& task, std::uint64_t seed, Moment moment = {});

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const std::vector<Example>& examples() const { return examples_; }
  /// Whether there are more graded frames than a model learns from.
  [[nodiscard]] bool has_long_stretches() const;
  /// Cases that have no grade that decides the referral line, and were not called ungradable.
  [[nodiscard]] std::size_t open() const { return open_.size(); }

  /// A seeded sample of all cases, with only their features, groups and whether they can be graded.
  [[nodiscard]] std::vector<Case> sample(std::size_t most) const;
  /// The same of these examples.
  [[nodiscard]] std::vector<Case> cases_of(std::span<const Example> examples) const;

  /// From a seeded sample of at most `most` cases. Sparse rows take little room, so more of them are read.
  [[nodiscard]] Preparation choose_preparation(ScalingKind kind, std::size_t most) const;
  /// The examples, thinned if need be, and a seeded sample of the open cases that changes with every grade.
  [[nodiscard]] LoadedPool load(const Preparation& preparation, std::size_t most_examples,
                                std::size_t most_open, GroupsOf groups_of = GroupsOf::graded) const;

  /// The graded exams that Saccade had passed, with their quality. Empty unless a grader gave up on some.
  [[nodiscard]] std::vector<QualityGrade> quality_grades() const;

 private:
  struct Entry {
    std::int64_t number;
    std::uint64_t key;
    bool gradable;
  };

  void read_grades(Moment moment);
  [[nodiscard]] std::vector<std::uint32_t> drawn(std::vector<std::uint32_t> places, std::size_t most,
                                                 std::uint64_t salt) const;
  [[nodiscard]] Case case_at(std::uint32_t place) const;
  [[nodiscard]] Features features_at(std::uint32_t place) const;
  [[nodiscard]] Rows features_of(std::span<const std::uint32_t> places) const;
  /// Whether it is a table of mostly zeros, as far as a few rows tell.
  [[nodiscard]] bool is_sparse() const;
  [[nodiscard]] SparseRows sparse_features_of(std::span<const std::uint32_t> places) const;

  Store& store_;
  const Task& task_;
  std::vector<Entry> entries_;  ///< By number. Places below are in this.
  std::vector<Example> examples_;
  std::vector<std::int64_t> acts_;  ///< The batch of each example.
  std::vector<std::uint32_t> open_;
  std::vector<std::uint32_t> given_up_;
};

}  // namespace saccade
