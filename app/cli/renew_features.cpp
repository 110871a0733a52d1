#include "app/cli/renew_features.h"

#include <tbb/info.h>

#include "app/cli/batch.h"
#include "app/cli/terminal.h"
#include "core/study/models.h"
#include "core/table/text.h"
#include "imaging/analyse/study_exams.h"
#include "imaging/retina/shipped.h"

namespace saccade {

std::vector<Exam> analyse_study_again(Study& study, const Extractor& extractor, int threads) {
  std::vector<Exam> exams = exams_to_analyse_again(study, extractor);
  say(fmt::format("Computing the features of {} again. The grades stay.", counted(exams.size(), "exam")));
  watch_analysis(exams, [&](const PhotoObserver& watch) {
    analyse_again(study, exams, extractor, pipeline_for(extractor, threads), watch);
  });
  return exams;
}

std::optional<Extractor> renewed_extractor(Study& study) {
  const std::optional<Extractor> own = study.extractor();
  return own ? successor_of(*own) : std::nullopt;
}

void renew_features(Study& study) {
  const std::optional<Extractor> extractor = renewed_extractor(study);
  if (!extractor) return;
  if (pinned_model(study)) {
    throw Error(
        R"({0}: the pinned model needs the detectors of another version. Screen with that version, or )"
        R"(move on with "saccade set {0} --detectors {1} --pin none".)",
        study.path().string(), name_of(detectors_of(*extractor)));
  }
  replace_features(study, analyse_study_again(study, *extractor, tbb::info::default_concurrency()),
                   *extractor);
  update_model(study);
}

}  // namespace saccade
