#include "learn/model/decide.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace saccade {
namespace {

/// What the features say besides the score.
struct Signs {
  std::optional<double> start;  ///< The shipped model's score.
  bool familiar = true;
  std::string flags;  ///< The reasons of those that are raised.
  std::shared_ptr<const Severity> severity;

  [[nodiscard]] bool urgent() const { return severity && !severity->alarm.empty(); }
};

/// Why a case is referred although its score is under the threshold; empty if it is not.
std::string objection_to_clearing(const Signs& signs, const Model& model) {
  if (signs.urgent()) return signs.severity->alarm;
  if (!signs.flags.empty() && !model.flags_refuted) return signs.flags;
  if (!signs.start) return signs.familiar ? "" : "unlike the cases that the model learned from";
  const Task& task = model.task;
  const std::vector<float>& grave_from = task.profile.grave_from;
  if ((signs.severity && signs.severity->grave) ||
      (!grave_from.empty() && signs.start >= grave_from.at(task.question.refer_from - 1)))
    return fmt::format("the shipped model cannot rule out {}", task.profile.grave);
  if (signs.start < task.start->threshold()) return "";
  if (model.provisional)
    return "the shipped model refers it, and the site's grades are too few to overrule that";
  return signs.familiar
             ? ""
             : "the shipped model refers it, and it is unlike the cases that the site's model learned from";
}

/// A poor picture raises scores by itself, so in one it takes more to say that disease was seen.
void choose_action(const Signs& signs, const Model& model, Verdict& verdict) {
  constexpr double kPlainlySeen = 0.5, kPlainlyUrgent = 0.35;
  const bool whole = verdict.status == Status::ok;
  const bool seen =
      whole ? verdict.suspect
            : model.threshold > 0 && signs.start >= kPlainlySeen && verdict.score >= model.threshold;
  const auto add = [&](std::string_view words) {
    if (!verdict.reason.ends_with(words)) verdict.reason.append("; ").append(words);
  };
  if (signs.urgent() && (whole || signs.severity->urgency >= kPlainlyUrgent)) {
    verdict.action = Action::urgent;
    add(signs.severity->alarm);
  } else if (seen) {
    verdict.action = Action::refer;
    if (!whole) add("disease is seen all the same");
  } else if (whole && signs.severity && !signs.severity->missing.empty()) {
    verdict.action = Action::incomplete;
    add(signs.severity->missing);
  } else {
    verdict.action = whole ? Action::clear : Action::retake;
  }
}

Verdict verdict_on(const Case& one, std::optional<double> score, const Signs& signs, const Model& model) {
  Verdict verdict{.id = one.id,
                  .score = score,
                  .status = one.status,
                  .severity = signs.severity,
                  .assessed = model.task.assess != nullptr,
                  .visit = one.visit};
  if (!score && one.status == Status::ok) verdict.status = Status::unreadable;
  const auto quality = model.task.profile.column(model.task.profile.quality_column);
  if (verdict.status != Status::ok) {
    verdict.reason = one.trouble.empty() ? name_of(verdict.status) : one.trouble;
  } else if (quality && one.features[*quality] < model.least_quality) {
    verdict.status = Status::ungradable;
    verdict.reason = "ungradable: of a quality that this site's graders could not grade";
  } else if (!(score < model.threshold)) {
    verdict.reason =
        model.threshold > 0 ? "score reaches the threshold" : "the model cannot yet clear any case";
    if (!signs.flags.empty()) verdict.reason.append("; ").append(signs.flags);
  } else {
    verdict.reason = objection_to_clearing(signs, model);
    verdict.suspect = !verdict.reason.empty();
    if (!verdict.suspect) verdict.reason = "score below the threshold";
  }
  choose_action(signs, model, verdict);
  return verdict;
}

std::string flags_of(std::span<const float> row, const Profile& profile) {
  std::string reasons;
  for (const auto& [name, least, reason] : profile.flags) {
    if (const auto column = profile.column(name); column && row[*column] >= least)
      reasons.append(reasons.empty() ? "" : "; ").append(reason);
  }
  return reasons;
}

void decide_part(std::span<const Case> cases, const Model& model, std::vector<Verdict>& verdicts) {
  const auto is_analysed = [](const Case& one) { return !one.features.empty(); };
  Rows rows(model.task.profile.columns.size(), std::ranges::count_if(cases, is_analysed));
  for (std::size_t row = 0; const Case& one : cases) {
    if (is_analysed(one)) one.features.copy_to(rows[row++]);
  }
  const Task& task = model.task;
  const Prepared prepared = model.classifier ? task.prepare(rows, model.preparation) : Prepared();
  rows = task.correction->apply(std::move(rows), model.preparation.calibration);
  const std::vector<double> shipped = task.start ? task.start->score(rows) : std::vector<double>();
  const std::vector<double> scores = model.classifier ? score_all(*model.classifier, prepared) : shipped;
  std::vector<Signs> signs(rows.size());
  tbb::parallel_for(std::size_t{0}, rows.size(), [&](std::size_t i) {
    if (task.start) signs[i].start = shipped[i];
    if (model.familiarity && scores[i] < model.threshold)
      signs[i].familiar = model.familiarity->knows(prepared.rows.whole()[i]);
    signs[i].flags = flags_of(rows[i], task.profile);
    if (auto severity = task.assess ? task.assess(rows[i], !model.flags_refuted) : std::nullopt)
      signs[i].severity = std::make_shared<const Severity>(std::move(*severity));
  });
  std::size_t row = 0;
  for (const Case& one : cases) {
    if (!is_analysed(one)) {
      verdicts.push_back(verdict_on(one, std::nullopt, {}, model));
      continue;
    }
    verdicts.push_back(verdict_on(one, scores.at(row), signs[row], model));
    ++row;
  }
}

}  // namespace

std::vector<Verdict> decide(std::span<const Case> cases, const Model& model) {
  // The rows are copied, so not all at once.
  const std::size_t part =
      std::clamp<std::size_t>(500'000 / (1 + model.task.profile.columns.size()), 128, 16'384);
  std::vector<Verdict> verdicts;
  verdicts.reserve(cases.size());
  for (std::size_t first = 0; first < cases.size(); first += part)
    decide_part(cases.subspan(first, std::min(part, cases.size() - first)), model, verdicts);
  return verdicts;
}

}  // namespace saccade
