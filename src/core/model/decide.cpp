#include "core/model/decide.h"

#include <algorithm>

namespace saccade {
namespace {

constexpr float kLeastMacularLogit = 2;
constexpr std::string_view kMacularRisk = "exudates near the fovea, a risk of macular oedema";

/// What the features say besides the score.
struct Signs {
  bool start_refers = false;
  bool macular = false;
};

Verdict verdict_on(const Case& one, std::optional<double> score, Signs signs, const Model& model) {
  Verdict verdict{.id = one.id, .score = score, .status = one.status};
  if (!score && one.status == Status::ok) verdict.status = Status::unreadable;
  const auto quality = model.task.quality_column();
  if (verdict.status != Status::ok) {
    verdict.reason = one.trouble.empty() ? name_of(verdict.status) : one.trouble;
  } else if (quality && one.features[*quality] < model.least_quality) {
    verdict.status = Status::ungradable;
    verdict.reason = "ungradable: of a quality that this site's graders could not grade";
  } else if (!(score < model.threshold)) {
    verdict.reason =
        model.threshold > 0 ? "score reaches the threshold" : "the model cannot yet clear any case";
  } else if (signs.macular && model.provisional) {  // enough grades know better what this camera's spots mean
    verdict.reason = kMacularRisk;
    return verdict;
  } else if (signs.start_refers) {
    verdict.reason = "the shipped model refers it, and the site's grades are too few to overrule that";
  } else {
    verdict.suspect = false;
    verdict.reason = "score below the threshold";
  }
  if (signs.macular && verdict.suspect && verdict.status == Status::ok)
    verdict.reason.append("; ").append(kMacularRisk);
  return verdict;
}

void decide_part(std::span<const Case* const> cases, const Model& model, std::vector<Verdict>& verdicts) {
  Rows rows(model.task.extractor.columns.size());
  for (const Case* one : cases) rows.append(one->features);
  const std::vector<double> scores = model.score(rows);
  rows = model.preparation.dust.discount(std::move(rows));
  const std::optional<std::size_t> macula = model.task.macula_column();
  const std::optional<StartingModel>& start = model.task.start;
  const std::vector<double> backstop =
      start && model.provisional ? start->score(rows) : std::vector<double>();
  std::size_t row = 0;
  for (const Case* one : cases) {
    if (one->features.empty()) {
      verdicts.push_back(verdict_on(*one, std::nullopt, {}, model));
      continue;
    }
    const Signs signs{.start_refers = !backstop.empty() && backstop[row] >= start->threshold(),
                      .macular = macula && rows[row][*macula] >= kLeastMacularLogit};
    verdicts.push_back(verdict_on(*one, scores[row++], signs, model));
  }
}

}  // namespace

std::vector<Verdict> decide(std::span<const Case* const> cases, const Model& model) {
  constexpr std::size_t kPart = 16'384;  // the rows are copied, so not all at once
  std::vector<Verdict> verdicts;
  verdicts.reserve(cases.size());
  for (std::size_t first = 0; first < cases.size(); first += kPart)
    decide_part(cases.subspan(first, std::min(kPart, cases.size() - first)), model, verdicts);
  return verdicts;
}

void override_with(Grade grade, ReferralLine line, Verdict& verdict) {
  if (verdict.status == Status::unreadable) return;
  if (const std::optional<bool> refers = grade.refers_at(line)) {
    verdict = {verdict.id, verdict.score, *refers, Status::ok,
               fmt::format("{}: {}", kByPhysician, grade.exact_text(line))};
  } else if (grade == Grade::ungradable()) {
    verdict = {verdict.id, verdict.score, true, Status::ungradable, "ungradable: graded so by a physician"};
  }
}

}  // namespace saccade
