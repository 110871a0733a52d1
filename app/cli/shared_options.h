#pragma once

#include <CLI/CLI.hpp>

#include "app/cli/commands.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "learn/query/strategy.h"

// Options that several commands have. All is inline, since CLI11 is slow to compile and only parse.cpp needs
// it.
namespace saccade {

inline void add_detectors(CLI::App& command, std::string& detectors) {
  command.add_option("--detectors", detectors, "classic is the method of Sanchez et al. (2010)")
      ->transform(CLI::IsMember(detector_names(), CLI::ignore_case));
}

inline void add_encoder(
    CLI::App& command, std::string& encoder,
    const std::string& help =
        "For pictures that are no retinas, and for video: mobilenet, texture or an ONNX file") {
  command.add_option("--encoder", encoder, help)->type_name("NAME|FILE");
}

inline void add_finding(CLI::App& command, std::string& finding) {
  command.add_option("--finding", finding, "Only this one of the named findings");
}

inline void add_line(CLI::App& command, std::string& line,
                     const std::string& help = "The least retinopathy that is referred (default: any)") {
  command.add_option("--refer-at", line, help)->transform(CLI::IsMember(line_names(), CLI::ignore_case));
}

inline void add_threads(CLI::App& command, int& threads) {
  command.add_option("-j,--threads", threads, "Jobs at once; results do not depend on it")
      ->check(CLI::Range(1, 1024).description(""))
      ->capture_default_str();
}

inline void add_frames(CLI::App& command, Batch& options) {
  command.add_flag("--frames", options.frames, "Take each folder of pictures as the frames of one video");
}

inline void add_columns(CLI::App& command, TableOptions& options) {
  command.add_option("--column", options.columns, "What a column holds, as in grade=level; may be repeated")
      ->type_name("ROLE=NAME")
      ->allow_extra_args(false);
  command.add_option("--positive", options.positive, "The label that is suspect; every other is normal");
}

inline void add_labels(CLI::App& command, Batch& options) {
  add_columns(command, options.tables);
  command.add_option("--pictures", options.tables.pictures,
                     "The folder with a table's photographs, if they are not beside it");
  command.add_flag("--labels-from-folders", options.labels_from_folders,
                   "Each folder within a folder is named for its class");
}

inline void add_inputs(CLI::App& command, Batch& options, int& threads) {
  command.add_option("INPUT", options.paths, "Photographs, videos, folders, manifests or tables")->required();
  add_frames(command, options);
  add_labels(command, options);
  add_threads(command, threads);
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

inline void add_address(CLI::App& command, GradeCommand& options) {
  command.add_option("--port", options.port, "Default: one that stays the same for this study; 0 is any")
      ->check(CLI::Range(0, 65'535).description(""));
  command.add_option("--listen", options.address, "The IP address to listen on")->capture_default_str();
  command.add_option("--url", options.url, "Where graders reach it, if through a proxy");
}

inline void add_event_gap(CLI::App& command, std::uint32_t& gap) {
  command.add_option("--event-gap", gap, "Suspect frames join into one event across this many others")
      ->check(number_from(0, 1e6))
      ->capture_default_str();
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
  const auto set_scaling = [&options](const std::string& name) {
    options.scaling =
        static_cast<ScalingKind>(std::ranges::find(kScalingNames, name) - kScalingNames.begin());
  };
  command
      .add_option_function<std::string>("--scaling", set_scaling, "How features are scaled (default: robust)")
      ->transform(CLI::IsMember(std::vector<std::string>(kScalingNames.begin(), kScalingNames.end()),
                                CLI::ignore_case));
  command
      .add_option("--sensitivity", options.sensitivity,
                  "The share of disease that the threshold is to catch (default: 0.9)")
      ->check(number_from(0.01, 1));
  command.add_option("--seed", options.seed, "Seeds every random choice (default: 0)");
  add_svm(command, options);
}

inline void add_method(CLI::App& command, MethodOptions& options) {
  command
      .add_option(
          "--learner", options.learner,
          "Default: logistic for fundus exams, kernel-logistic for tables and pictures, svm for video")
      ->transform(CLI::IsMember(learner_names(), CLI::ignore_case));
  command
      .add_option("--strategy", options.strategy,
                  "How queries are chosen (default: typical with an encoder, else varied)")
      ->transform(CLI::IsMember(strategy_names(), CLI::ignore_case));
  add_fitting(command, options);
}

}  // namespace saccade
