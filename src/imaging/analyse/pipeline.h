#pragma once

#include <functional>
#include <span>

#include "imaging/analyse/exam.h"
#include "imaging/analyse/journal.h"
#include "imaging/analyse/worker.h"

namespace saccade {

struct PipelineOptions {
  DetectorSet detectors = DetectorSet::standard;  ///< Those that the worker's command runs.
  WorkerOptions worker;
  int workers = 1;
  Wanted wanted;
  Journal* journal = nullptr;
  /// If set, photographs go to a cluster through this socket, whose workers must be of this version.
  std::optional<int> cluster;
  std::string version;
};

/// Called for each photograph in input order, with its number among those to be analysed.
using PhotoObserver = std::function<void(std::size_t number, const Photo& photo, const PhotoResult& result)>;

/// Analyses every photograph that is not yet analysed, and gives each exam its status and features. Exams are
/// finished in order, and `on_finished` hears how many are.
void analyse_exams(std::span<Exam> exams, const PipelineOptions& options, const PhotoObserver& observe,
                   const std::function<void(std::size_t)>& on_finished = {});

/// Sets an exam's status, trouble and features from its photographs' summaries.
void summarise(Exam& exam, DetectorSet detectors);

/// Puts exams that hold the same picture in one group, so that no split can part them. Returns the pairs of
/// ids.
std::vector<std::pair<std::string, std::string>> group_repeated_pictures(std::span<Exam> exams);

}  // namespace saccade
