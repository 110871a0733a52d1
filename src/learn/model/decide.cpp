#include "learn/model/decide.h"

#include <algorithm>

namespace saccade {
namespace {

/// What the features say besides the score.
struct Signs {
  bool start_refers = false;
  std::string flags;  ///< The reasons of those that are raised.
};

Verdict verdict_on(const Case& one, std::optional<double> score, const Signs& signs, const Model& model) {
  Verdict verdict{.id = one.id, .score = score, .status = one.status};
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
  } else if (!signs.flags.empty() && model.provisional) {  // enough grades know better what a flag means here
    verdict.reason = signs.flags;
    return verdict;
  } else if (signs.start_refers) {
    verdict.reason = "the shipped model refers it, and the site's grades are too few to overrule that";
  } else {
    verdict.suspect = false;
    verdict.reason = "score below the threshold";
  }
  if (!signs.flags.empty() && verdict.suspect && verdict.status == Status::ok)
    verdict.reason.append("; ").append(signs.flags);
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
  Rows rows(model.task.profile.columns.size());
  for (const Case& one : cases) rows.append(one.features);
  const std::vector<double> scores = model.score(rows);
  rows = model.task.correction->apply(std::move(rows), model.preparation.calibration);
  const std::optional<StartingModel>& start = model.task.start;
  const std::vector<double> backstop =
      start && model.provisional ? start->score(rows) : std::vector<double>();
  std::size_t row = 0;
  for (const Case& one : cases) {
    if (one.features.empty()) {
      verdicts.push_back(verdict_on(one, std::nullopt, {}, model));
      continue;
    }
    const Signs signs{.start_refers = !backstop.empty() && backstop[row] >= start->threshold(),
                      .flags = flags_of(rows[row], model.task.profile)};
    verdicts.push_back(verdict_on(one, scores[row++], signs, model));
  }
}

}  // namespace

std::vector<Verdict> decide(std::span<const Case> cases, const Model& model) {
  constexpr std::size_t kPart = 16'384;  // the rows are copied, so not all at once
  std::vector<Verdict> verdicts;
  verdicts.reserve(cases.size());
  for (std::size_t first = 0; first < cases.size(); first += kPart)
    decide_part(cases.subspan(first, std::min(kPart, cases.size() - first)), model, verdicts);
  return verdicts;
}

}  // namespace saccade
