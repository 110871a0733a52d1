#include "study/audit/audit.h"

#include <set>

#include "learn/learners/odds.h"
#include "learn/model/decide.h"
#include "learn/model/model_file.h"
#include "study/audit/audit_sample.h"
#include "study/audit/earlier_audits.h"
#include "study/grading/worklist.h"
#include "study/training/models.h"

namespace saccade {
namespace {

std::vector<Outcome> outcomes_of(std::span<const Case> cases, const Model& model) {
  std::vector<Outcome> outcomes;
  for (const Verdict& verdict : decide(cases, model)) {
    const Case& one = cases[outcomes.size()];
    outcomes.push_back(outcome_of(verdict, one.grade.value(), one.group, model.task.question));
    // Screening refers an ungradable case at every threshold, so the curve and its area rank it highest.
    if (!outcomes.back().gradable) outcomes.back().score.reset();
  }
  return outcomes;
}

/// The points of the ROC curve that a threshold can reach.
std::vector<OperatingPoint> curve_of(std::vector<Outcome> outcomes, const Performance& figures) {
  if (figures.diseased == 0 || figures.healthy == 0) return {};
  std::erase_if(outcomes, [](const Outcome& one) { return !one.diseased || !one.gradable; });
  std::ranges::sort(outcomes, {}, &Outcome::score);
  std::vector<OperatingPoint> curve;
  std::array referred{figures.healthy, figures.diseased};
  for (const Outcome& one : outcomes) {
    const double threshold = rounded_down(one.score.value());
    if (curve.empty() || curve.back().threshold < threshold) {
      curve.push_back({threshold,
                       {static_cast<double>(referred[0]) / static_cast<double>(figures.healthy),
                        static_cast<double>(referred[1]) / static_cast<double>(figures.diseased)}});
    }
    --referred[one.diseased.value() ? 1 : 0];
  }
  return curve;
}

std::size_t groups_of_rarer_class(std::span<const Outcome> outcomes) {
  std::array<std::set<std::string_view>, 2> groups;
  for (const Outcome& one : outcomes) {
    if (one.diseased) groups[*one.diseased ? 1 : 0].insert(one.group);
  }
  return std::min(groups[0].size(), groups[1].size());
}

/// It assumes that disease stays as common as it was in the sample, and that its cases are independent.
std::vector<Narrowing> narrowing_of(const Performance& figures, double asked_sensitivity) {
  // Few cases may all be caught by luck, so the plan leans on what was asked for.
  constexpr double kLeaning = 5;
  const auto diseased = static_cast<double>(figures.diseased);
  const Interval now = figures.sensitivity.value_or(Interval{0, 0, 1});
  const double p = (now.estimate * diseased + asked_sensitivity * kLeaning) / (diseased + kLeaning);
  const double grades_each = static_cast<double>(figures.cases) / std::max(diseased, 1.0);
  const auto width_with = [&](double count) {
    const Interval interval = proportion_interval(p * count, count).value();
    return interval.high - interval.low;
  };
  std::vector<Narrowing> steps;
  for (const double width : {0.2, 0.1, 0.05}) {
    if (now.high - now.low <= width) continue;
    double more = 1;
    while (width_with(diseased + more) > width) more = std::ceil(1.02 * more);
    steps.push_back({width, static_cast<std::size_t>(std::ceil(more * grades_each))});
  }
  return steps;
}

/// Fills in what needs no model, and returns the graded cases with the grades that count.
std::vector<Case> read_sample(Store& store, const AuditSample& sample, Audit& audit) {
  audit = {.number = sample.number,
           .time = sample.time,
           .draws = sample.draws,
           .size = sample.cases.size(),
           .undrawn = sample.undrawn,
           .can_cancel = sample.can_cancel()};
  std::vector<Case> cases;
  for (const Audited& one : sample.cases) {
    if (one.waits()) {
      audit.unblinded += store.grades.opinion_seen(one.case_number) ? 1 : 0;
      continue;
    }
    cases.push_back(store.cases.load(one.case_number).record);
    cases.back().grade = one.standing.grade;
    for (const GradeRecord& entry : one.standing.given) {
      if (std::ranges::none_of(audit.graders,
                               [&](const auto& name) { return same_grader(name, entry.grader); }))
        audit.graders.push_back(entry.grader);
    }
  }
  audit.graded = cases.size();
  std::ranges::sort(audit.graders);
  return cases;
}

/// A random sample of frames cannot show events, so this takes whole videos.
std::optional<EventFigures> events_in_reserve(Store& store, std::optional<float> threshold) {
  std::vector<JudgedFrame> frames;
  std::optional<NumberedModel> in_use;
  for (const VideoProgress& video : store.media.progress(true)) {
    if (video.graded < video.frames ||
        std::ranges::any_of(store.media.frame_states(video.name),
                            [](const FrameState& one) { return one.grade && !one.blind; }))
      continue;
    if (!in_use) in_use = stored_model_in_use(store);
    if (!in_use) break;
    if (threshold) in_use->set_threshold(*threshold);
    for (const Screened& one : screen_video(store, in_use->model, video.name))
      frames.push_back({one.frame.value(), one.opinion.suspect,
                        one.grade ? one.grade->refers_at(in_use->model.task.question) : std::nullopt});
  }
  return frames.empty() ? std::nullopt : std::optional(measure_events(frames));
}

void measure_audit(Store& store, std::span<const Case> cases, const NumberedModel& subject, bool chosen,
                   Audit& audit) {
  const Model& model = subject.model;
  std::tie(audit.model, audit.hash, audit.threshold, audit.question) =
      std::tuple(subject.number, hash_of(model), model.threshold, model.task.question);
  const std::vector<Outcome> outcomes = outcomes_of(cases, model);
  audit.figures = measure_performance(outcomes);
  if (auto& area = audit.figures.auc)
    area = widened_for_few(*area, static_cast<double>(audit.figures.diseased),
                           static_cast<double>(audit.figures.healthy));
  audit.curve = curve_of(outcomes, audit.figures);
  if (audit.proof == Proof::incomplete) return;
  audit.narrowing = narrowing_of(audit.figures, store.settings.get().method.sensitivity);
  audit.proof = chosen                                                       ? Proof::chosen_on_it
                : groups_of_rarer_class(outcomes) < Audit::kLeastOfEachClass ? Proof::few_of_a_class
                                                                             : Proof::shown;
}

}  // namespace

Audit audit_of(Store& store, std::optional<float> threshold) {
  Audit audit;
  std::vector<Case> cases;
  std::optional<NumberedModel> in_use;
  bool chosen = threshold.has_value();
  store.read([&] {
    const AuditSample sample = audit_sample(store);
    cases = read_sample(store, sample, audit);
    audit.earlier = earlier_audits(store);
    if (audit.size == 0) return;
    in_use = stored_model_in_use(store);
    chosen = chosen || chosen_in_view_of(store, sample);
  });
  if (store.profile().value_or(Profile()).source == Source::frames)
    audit.events = events_in_reserve(store, threshold);
  if (audit.size == 0) return audit;
  audit.proof = audit.graded < audit.size ? Proof::incomplete : Proof::no_model;
  if (!in_use) return audit;
  if (threshold) in_use->set_threshold(*threshold);
  measure_audit(store, cases, *in_use, chosen, audit);
  return audit;
}

Audit audit_to_keep(Store& store) {
  Audit audit = audit_of(store);
  if (audit.proof != Proof::chosen_on_it) return audit;
  const AuditSample sample = audit_sample(store);
  const std::int64_t number = last_unchosen_model(store, sample);
  if (number == 0) return audit;
  const NumberedModel unchosen{number,
                               parse_model(store.models.weights(number), store.path(), store.catalogue())};
  if (unchosen.model.can_score())
    measure_audit(store, read_sample(store, sample, audit), unchosen, false, audit);
  return audit;
}

}  // namespace saccade
