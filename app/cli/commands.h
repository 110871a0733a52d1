#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/learn/preparation.h"
#include "core/table/grade.h"
#include "imaging/retina/findings.h"

// Each command returns its exit status, or throws Error when nothing was done.
namespace saccade {

enum ExitStatus { kDone = 0, kSomeUnreadable = 1, kNothingDone = 2 };

/// What the commands that analyse inputs share. An option that was not given is empty.
struct BatchOptions {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  std::optional<DetectorSet> detectors;
  std::optional<ReferralLine> line;
  int threads = 1;
  bool frames = false;  ///< A folder of pictures is a video.
};

struct ScreenOptions {
  BatchOptions batch;
  std::filesystem::path study;
  std::filesystem::path model;
  bool findings = false;
  std::uint32_t event_gap = 2;
  bool drawn = false;  ///< The report says that the pictures are drawings.
};

struct InspectOptions {
  std::filesystem::path photo;
  std::filesystem::path output;
  std::filesystem::path masks;
  DetectorSet detectors = DetectorSet::standard;
};

struct EvaluateOptions {
  std::filesystem::path scores;
  std::filesystem::path grades;
  std::optional<ReferralLine> line;  ///< If empty, the line at which the scores were made.
  std::string by;
  bool json = false;
};

struct AddOptions {
  std::filesystem::path study;
  BatchOptions batch;
  std::string grader;
};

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
};

struct SetOptions {
  std::filesystem::path study;
  MethodOptions method;
  BatchOptions batch;
  std::optional<double> audit_share;
  std::optional<double> double_share;
  std::optional<float> threshold;
  std::optional<std::string> pin;  ///< A model's number, "latest" or "none".
};

struct NextOptions {
  std::filesystem::path study;
  std::optional<std::size_t> count;
  bool audit = false;
};

struct GradeOptions {
  std::filesystem::path study;
  std::string address = "127.0.0.1";
  std::optional<int> port;
  std::string url;
  std::filesystem::path token_file;
};

struct TeachOptions {
  std::filesystem::path study;
  std::filesystem::path grades;
  std::string grader;
};

struct StatusOptions {
  std::filesystem::path study;
  bool json = false;
};

struct ExportOptions {
  std::filesystem::path study;
  std::filesystem::path model;
  std::filesystem::path grades;
  std::filesystem::path features;
  std::filesystem::path scores;
  std::filesystem::path report;
};

struct RemoveOptions {
  std::filesystem::path study;
  std::vector<std::string> cases;
};

/// Labelled cases: inputs, and a table of grades if they bring none.
struct LabelledInput {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path grades;
};

struct ExperimentOptions {
  BatchOptions batch;  ///< Without inputs.
  LabelledInput site;
  LabelledInput test;
  LabelledInput other;
  MethodOptions method;
  bool curves = true;
  std::vector<std::string> methods{"uncertainty", "bagging", "random", "saccade"};
  std::vector<std::size_t> sizes;
  std::optional<std::size_t> runs;
  std::optional<double> prevalence;
  std::array<std::size_t, 3> parts{2, 3, 2};  ///< Of the incremental protocol: to start, to add and to test.
};

struct DemoOptions {
  std::filesystem::path output = "demo";
  int exams = 240;
  std::uint64_t seed = 1;
  int threads = 1;
};

ExitStatus screen(const ScreenOptions& options);
ExitStatus features(const BatchOptions& options);
ExitStatus inspect(const InspectOptions& options);
ExitStatus evaluate(const EvaluateOptions& options);
ExitStatus add(const AddOptions& options);
ExitStatus set(const SetOptions& options);
ExitStatus next(const NextOptions& options);
ExitStatus teach(const TeachOptions& options);
ExitStatus grade(const GradeOptions& options);
ExitStatus status(const StatusOptions& options);
ExitStatus export_study(const ExportOptions& options);
ExitStatus remove(const RemoveOptions& options);
ExitStatus experiment(const ExperimentOptions& options);
ExitStatus incremental(const ExperimentOptions& options);
/// One task of a cluster.
ExitStatus relay(const std::string& version);
ExitStatus demo(const DemoOptions& options);

}  // namespace saccade
