// Saccade: computer-aided screening that learns a clinic's own data from very few expert grades. It is
// research software, not a certified medical device.
//
//   for (const saccade::Result& exam : saccade::screen({"photos"}))    // with the shipped model
//     std::cout << exam.id << (exam.suspect ? " is referred\n" : " is cleared\n");
//
//   saccade::Study study("clinic.study");                              // or learn this clinic's own
//   study.add({"photos"});
//   while (!study.may_stop()) {
//     for (const saccade::Query& query : study.ask(20)) study.teach({{query.id, grade_of(query.files)}});
//   }
//   const std::vector<saccade::Result> results = study.screen({"new-photos"});
//
// Inputs are photographs, videos, folders, manifests or tables, as on the command line. A call that could do
// nothing throws std::runtime_error, which names the file and the cause.

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

// The CMake target saccade::imaging sets this to the worker that came with the library.
#ifndef SACCADE_WORKER
#define SACCADE_WORKER "saccade-worker"
#endif

namespace saccade {

using Paths = std::vector<std::filesystem::path>;

/// An empty or zero option stands for the command line's default.
struct Options {
  // A study or a model that exists has its own.
  std::string refer_at;
  std::string detectors;
  std::filesystem::path model;  ///< An exported one, for screen() to use in place of the shipped.
  std::string grader;           ///< Who gives a study's grades.
  bool frames = false;          ///< A folder of pictures is a video.
  int threads = 0;
  /// The program that reads pictures, so that no file can crash yours. A bare name is looked for on the PATH.
  std::filesystem::path worker = SACCADE_WORKER;
  /// Hears what the user should know of though the job went on, such as a change of camera.
  std::function<void(const std::string& kind, const std::string& text)> on_notice;
  std::string
      encoder;  ///< For pictures that are no retinas, and for video: "mobilenet", "texture" or an ONNX file.
  std::string finding;  ///< Of a study that has several: the one that is asked about, taught and screened.
};

/// One row of scores.csv. A case that could not be read or graded is suspect.
struct Result {
  std::string id;
  std::optional<double> score;  ///< The probability of disease.
  bool suspect;
  std::string reason;
  std::string outcome;  ///< "urgent", "refer", "retake", "incomplete" or "clear".
  // Of fundus exams, by the default detectors.
  std::optional<int> grade;       ///< The likeliest, 0 to 4, of the worse eye.
  std::optional<double> urgency;  ///< The probability of sight-threatening disease.
};

[[nodiscard]] std::vector<Result> screen(const Paths& inputs, const Options& options = {});

struct Query {
  std::string id;
  Paths files;  ///< Its photographs, or its video.
};

/// A site's cases, grades and models, in one file, which it makes if need be. It keeps nothing open between
/// calls.
class Study {
 public:
  explicit Study(std::filesystem::path file, Options options = {});

  void add(const Paths& inputs) const;
  /// The cases whose grades would teach most, best first.
  [[nodiscard]] std::vector<Query> ask(std::size_t count) const;
  /// From ids to "0" to "4", "normal", "suspect" or "ungradable". Records all of them or none, and learns.
  void teach(const std::map<std::string, std::string>& grades) const;
  /// Whether more grading is unlikely to help, or no case is left to grade.
  [[nodiscard]] bool may_stop() const;
  [[nodiscard]] std::vector<Result> screen(const Paths& inputs) const;
  /// What `saccade export --model` writes.
  void export_model(const std::filesystem::path& file) const;

 private:
  std::filesystem::path file_;
  Options options_;
};

// The learners and strategies, on numbers in memory.

/// Rows of equal width, one after another. NaN is a missing value.
struct FeatureRows {
  std::span<const float> values;
  std::size_t width;
};

class GrowingModel;

/// A learner that resumes from where it was as cases and corrections come. Copies are independent.
class IncrementalModel {
 public:
  /// Any name that --learner takes.
  explicit IncrementalModel(const std::string& learner = "svm");

  void learn(FeatureRows rows, const std::vector<bool>& suspect);
  /// Cases are numbered from 0, as they came.
  void relabel(std::uint32_t place, bool suspect);
  [[nodiscard]] std::vector<double> probabilities(FeatureRows rows) const;

 private:
  std::shared_ptr<const GrowingModel> model_;
};

/// Up to `count` rows to label next, best first. `graded` runs from the oldest label to the newest.
[[nodiscard]] std::vector<std::uint32_t> rows_to_ask(FeatureRows pool,
                                                     const std::vector<std::uint32_t>& graded,
                                                     const std::vector<bool>& suspect, std::size_t count);

}  // namespace saccade
