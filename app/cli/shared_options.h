#pragma once

#include <tbb/info.h>

#include <CLI/CLI.hpp>

#include "app/cli/commands.h"
#include "core/query/strategy.h"
#include "core/table/text.h"

// Options that several commands have. All is inline, since CLI11 is slow to compile and only main.cpp needs
// it.
namespace saccade {

/// An option whose values are the names of `choices`, in any letter case.
template <typename Choice, typename Target>
void add_choice(CLI::App& command, const std::string& flag, Target& target,
                const std::vector<Choice>& choices, const std::string& help) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const Choice choice : choices) names.emplace_back(name_of(choice));
  const auto set = [&target, choices](const std::string& name) {
    target = *std::ranges::find(choices, name, [](Choice choice) { return name_of(choice); });
  };
  command.add_option_function<std::string>(flag, set, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case));
}

template <typename Target>
void add_detectors(CLI::App& command, Target& detectors) {
  add_choice<DetectorSet>(command, "--detectors", detectors, {DetectorSet::standard, DetectorSet::classic},
                          "classic is the method of Sanchez et al. (2010)");
}

template <typename Target>
void add_line(CLI::App& command, Target& line, const std::string& help) {
  add_choice<ReferralLine>(command, "--refer-at", line, {ReferralLine::any, ReferralLine::moderate}, help);
}

inline void add_threads(CLI::App& command, int& threads) {
  threads = tbb::info::default_concurrency();
  command.add_option("-j,--threads", threads, "Jobs at once; results do not depend on it")
      ->check(CLI::Range(1, 1024).description(""))
      ->capture_default_str();
}

inline void add_frames(CLI::App& command, BatchOptions& options) {
  command.add_flag("--frames", options.frames, "Take each folder of pictures as the frames of one video");
}

inline void add_inputs(CLI::App& command, BatchOptions& options) {
  command.add_option("INPUT", options.inputs, "Photographs, videos, folders, manifests or tables")
      ->required();
  add_frames(command, options);
  add_threads(command, options.threads);
}

inline void add_batch(CLI::App& command, BatchOptions& options, const std::string& output_help) {
  add_inputs(command, options);
  command.add_option("-o,--output", options.output, output_help)->required();
  add_detectors(command, options.detectors);
}

/// Unlike CLI::Range, it refuses NaN.
inline CLI::Validator number_from(double least, double most) {
  const auto check = [least, most](const std::string& text) {
    const double value = parse_number(text).value_or(-1);
    return value >= least && value <= most
               ? ""
               : fmt::format("{} is not a number from {} to {}", text, least, most);
  };
  return {check, ""};
}

/// A number in this range, or "auto", which becomes zero.
inline CLI::Validator number_or_auto(double least, double most) {
  const auto check = [within = number_from(least, most)](std::string& text) {
    if (lower_case(text) != "auto") return within(text);
    text = '0';
    return std::string();
  };
  return {check, ""};
}

inline void add_svm(CLI::App& command, MethodOptions& options) {
  const auto add = [&](const std::string& flag, auto& target, const std::string& help) {
    return command.add_option(flag, target, help)->group("For the SVM learners");
  };
  add("--kernel", options.kernel, "Default: rbf")
      ->transform(CLI::IsMember({"rbf", "linear"}, CLI::ignore_case));
  add("--cost", options.cost, "C, or auto to choose it from the data (the default)")
      ->transform(number_or_auto(1e-9, 1e9));
  add("--gamma", options.gamma, "Of the RBF kernel, or auto (the default)")
      ->transform(number_or_auto(1e-30, 1e6));
  add("--class-weight", options.class_weight, "Default: balanced")
      ->transform(CLI::IsMember({"balanced", "none"}, CLI::ignore_case));
  add("--bootstraps", options.bootstraps, "The working set's k (default: 5)")->check(number_from(0, 1000));
  add("--bootstrap-size", options.bootstrap_size, "Its M, or auto for a fifth of the batch (the default)")
      ->transform(number_or_auto(1, 100'000));
}

inline void add_fitting(CLI::App& command, MethodOptions& options) {
  add_choice<ScalingKind>(command, "--scaling", options.scaling,
                          {ScalingKind::robust, ScalingKind::standard, ScalingKind::none},
                          "How features are scaled (default: robust)");
  command
      .add_option("--sensitivity", options.sensitivity,
                  "The share of disease that the threshold is to catch (default: 0.9)")
      ->check(number_from(0.01, 1));
  command.add_option("--seed", options.seed, "Seeds every random choice (default: 0)");
  add_svm(command, options);
}

inline void add_method(CLI::App& command, MethodOptions& options) {
  command
      .add_option("--learner", options.learner,
                  "Default: logistic for fundus exams, kernel-logistic for tables, svm for video")
      ->transform(CLI::IsMember(learner_names(), CLI::ignore_case));
  command.add_option("--strategy", options.strategy, "How queries are chosen (default: varied)")
      ->transform(CLI::IsMember(strategy_names(), CLI::ignore_case));
  add_fitting(command, options);
}

}  // namespace saccade
