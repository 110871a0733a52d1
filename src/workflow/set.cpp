#include <fmt/ranges.h>
#include <charconv>

#include "cases/findings.h"
#include "extract/catalogue.h"
#include "study/training/models.h"
#include "workflow/advice.h"
#include "workflow/encoders.h"
#include "workflow/renew_features.h"
#include "workflow/study.h"

namespace saccade {
namespace {

std::optional<std::int64_t> pin_wanted(Store& store, const std::string& word) {
  if (word == "none") return std::nullopt;
  if (word == "latest") {
    if (store.models.latest() == 0) throw Error("{}: there is no model to pin yet.", store.path().string());
    return store.models.latest();
  }
  std::int64_t number = 0;
  const char* last = word.data() + word.size();
  if (const auto [end, fault] = std::from_chars(word.data(), last, number);
      fault != std::errc{} || end != last)
    throw Error(R"(--pin: "{}" is no model. Give its number, latest or none.)", word);
  return number;
}

/// The detectors' profile, if the study's cases have features of another.
std::optional<Profile> new_profile(Store& store, const SetOptions& options) {
  const std::optional<Profile> own = store.profile();
  if (!own || options.detectors.empty()) return std::nullopt;
  const std::vector<Profile> profiles = profiles_for(options.detectors);
  const Profile& wanted = *std::ranges::find(profiles, own->source, &Profile::source);
  if (wanted.detectors != options.detectors || !own->encoder.empty())
    throw Error("{}: this study holds {}, so it has no detectors.", store.path().string(), own->description);
  if (wanted.extractor == own->extractor) return std::nullopt;
  if (store.models.pin() && !options.pin)
    throw Error("{}: the pinned model needs the present detectors. Give --pin none as well.",
                store.path().string());
  return wanted;
}

void add_findings(Store& store, std::span<const std::string> names, Observer& observer) {
  if (names.empty()) return;
  if (store.question().by_level)
    throw Error("{}: fundus exams are graded on their own scale, and have no named findings.",
                store.path().string());
  if (store.findings().empty() && store.grades.last() > 0)
    observer.step(fmt::format("The grades so far now count as grades of {}.", names.front()));
  store.name_findings(names);
  observer.step(fmt::format("Findings: {}.", fmt::join(checked_findings(store.findings()), ", ")));
}

}  // namespace

void set(const SetOptions& options, const Context& context) {
  if (!options.detectors.empty() && !options.encoder.empty())
    throw Error("give --detectors or --encoder, and not both.");
  const Encoder encoder = encoder_named(options.encoder, context);
  const std::vector<std::string> findings = checked_findings(options.findings);
  const std::unique_ptr<Store> opened = open_study(options.study, context, IfMissing::create);
  Store& store = *opened;
  const std::optional<Profile> profile = new_profile(store, options);
  const std::vector<Case> exams =
      profile ? analyse_study_again(store, *profile, context) : std::vector<Case>();

  store.write([&] {
    if (!options.detectors.empty()) store.set_encoder({});
    choose_encoder(store, encoder);
    add_findings(store, findings, context.observer);
    store.choose_finding(options.finding);
    if (profile) replace_features(store, exams, *profile);
    Settings settings = store.settings.get();
    settings.method = options.method.over(settings.method);
    if (!options.detectors.empty()) settings.detectors = options.detectors;
    if (!options.refer_at.empty()) settings.refer_at = options.refer_at;
    settings.audit_share = options.audit_share.value_or(settings.audit_share);
    settings.double_share = options.double_share.value_or(settings.double_share);
    change_settings(store, settings);
    update_model(store);
    if (!options.pin && !options.threshold) return;
    store.require_one_finding("a pin or a threshold");
    const auto pin = pin_wanted(
        store, options.pin.value_or(store.models.pin() ? std::to_string(number_in_use(store)) : "latest"));
    if (!pin && options.threshold)
      throw Error("--threshold belongs to one model, so it cannot go with --pin none.");
    pin_model(store, pin, options.threshold);
  });
  context.observer.step(fmt::format("Settings: {}.", settings_in_words(status_of(store))));
  tell_where_it_stands(store, context.observer);
}

}  // namespace saccade
