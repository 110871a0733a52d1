#pragma once

#include "learn/model/task.h"

namespace saccade {

/// The parts of a Method that were given.
struct MethodOptions {
  std::optional<std::string> learner;
  std::optional<std::string> strategy;
  std::optional<ScalingKind> scaling;
  std::optional<double> sensitivity;
  std::optional<std::uint64_t> seed;
  // Of an SVM. Zero leaves a number to the data.
  std::optional<float> cost;
  std::optional<float> gamma;
  std::optional<std::string> kernel;
  std::optional<std::string> class_weight;
  std::optional<std::size_t> bootstraps;
  std::optional<std::size_t> bootstrap_size;

  [[nodiscard]] Method over(const Method& method) const {
    const SvmChoices& svm = method.svm;
    return {learner.value_or(method.learner),
            strategy.value_or(method.strategy),
            scaling.value_or(method.scaling),
            sensitivity.value_or(method.sensitivity),
            seed.value_or(method.seed),
            {cost.value_or(svm.cost), gamma.value_or(svm.gamma), kernel ? kernel == "linear" : svm.linear,
             class_weight ? class_weight == "balanced" : svm.balanced, bootstraps.value_or(svm.bootstraps),
             bootstrap_size.value_or(svm.bootstrap_size)}};
  }
};

}  // namespace saccade
