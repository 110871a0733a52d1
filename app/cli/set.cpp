#include <charconv>

#include "app/cli/open_study.h"
#include "app/cli/renew_features.h"
#include "app/cli/terminal.h"
#include "app/report/study_status.h"
#include "imaging/analyse/study_exams.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {

std::optional<std::int64_t> pin_wanted(Study& study, const std::string& word) {
  if (word == "none") return std::nullopt;
  if (word == "latest") {
    if (latest_model(study) == 0) throw Error("{}: there is no model to pin yet.", study.path().string());
    return latest_model(study);
  }
  std::int64_t number = 0;
  const char* last = word.data() + word.size();
  if (const auto [end, fault] = std::from_chars(word.data(), last, number);
      fault != std::errc{} || end != last)
    throw Error(R"(--pin: "{}" is no model. Give its number, latest or none.)", word);
  return number;
}

/// The detectors' extractor, if the study's cases have features from another.
std::optional<Extractor> new_extractor(Study& study, const SetOptions& options) {
  const std::optional<Extractor> own = study.extractor();
  if (!own || !options.batch.detectors) return std::nullopt;
  if (!own->is_fundus())
    throw Error("{}: this study holds {}, so it has no detectors.", study.path().string(), own->kind());
  const Extractor wanted = shipped_extractor(*options.batch.detectors);
  if (wanted.name == own->name) return std::nullopt;
  if (pinned_model(study) && !options.pin)
    throw Error("{}: the pinned model needs the present detectors. Give --pin none as well.",
                study.path().string());
  return wanted;
}

}  // namespace

ExitStatus set(const SetOptions& options) {
  const std::unique_ptr<Study> study = open_study(options.study, Study::IfMissing::create);
  const std::optional<Extractor> extractor = new_extractor(*study, options);
  std::vector<Exam> exams;
  if (extractor) exams = analyse_study_again(*study, *extractor, options.batch.threads);
  study->write([&] {
    if (extractor) replace_features(*study, exams, *extractor);
    Settings settings = study->settings();
    settings.method = with_options(settings.method, options.method);
    if (options.batch.detectors) settings.detectors = name_of(*options.batch.detectors);
    settings.line = options.batch.line.value_or(settings.line);
    settings.audit_share = options.audit_share.value_or(settings.audit_share);
    settings.double_share = options.double_share.value_or(settings.double_share);
    change_settings(*study, settings);
    update_model(*study);
    if (!options.pin && !options.threshold) return;
    const auto pin = pin_wanted(
        *study,
        options.pin.value_or(pinned_model(*study) ? std::to_string(*pinned_model(*study)) : "latest"));
    if (!pin && options.threshold)
      throw Error("--threshold belongs to one model, so it cannot go with --pin none.");
    pin_model(*study, pin, options.threshold);
  });
  const StudyStatus status = status_of(*study);
  say(fmt::format("Settings: {}.", settings_in_words(status)));
  say_where_it_stands(status);
  return kDone;
}

}  // namespace saccade
