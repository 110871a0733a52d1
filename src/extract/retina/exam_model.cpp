#include "extract/retina/exam_model.h"

#include <fmt/core.h>
#include <cmath>

#include "base/json.h"
#include "extract/retina/eye_features.h"

namespace saccade {
namespace {

Logistic logistic_in(const Json& stored) {
  Logistic model{{}, stored.at("bias")};
  for (const std::string& name : exam_feature_names(DetectorSet::standard))
    model.w.push_back(stored.at("weights").value(name, 0.F));
  return model;
}

}  // namespace

ExamModel::ExamModel(std::string_view json) {
  const Json stored = Json::parse(json);
  for (const Json& step : stored.at("steps")) steps_.push_back(logistic_in(step));
  thresholds_ = stored.at("thresholds");
  urgent_from_ = stored.at("urgent_from");
  grave_from_ = stored.at("grave_from");
}

Severity::Part ExamModel::grade(std::span<const float> eye) const {
  std::array<float, kSteps + 2> at_least{1};
  for (std::size_t level = 1; level <= kSteps; ++level)
    at_least[level] = static_cast<float>(steps_[level - 1].probability(eye));
  // They are fitted apart, so they must be put in order. The third has the last word, since a proliferative
  // eye may show few of the spots that the first two count.
  at_least[4] = std::min(at_least[4], at_least[3]);
  at_least[2] = std::max(std::min(at_least[2], at_least[1]), at_least[3]);
  at_least[1] = std::max(at_least[1], at_least[2]);
  Severity::Part part{};
  for (std::size_t level = 0; level <= kSteps; ++level)
    part.chances[level] = at_least[level] - at_least[level + 1];
  // Exudates mean moderate disease at least, so in another eye they are drusen or sheen. The logit is floored
  // at 0, where tanh(x / 2) = 2 sigmoid(x) - 1 is 0 too.
  part.complication = at_least[2] * std::tanh(std::max(0.F, eye[kMacularColumn]) / 2);
  return part;
}

std::optional<Severity> ExamModel::assess(std::span<const float> row, bool heed_exudates) const {
  Severity severity;
  float severe = 0;
  for (std::size_t eye = 0; eye < kEyeNames.size(); ++eye) {
    const std::vector<float> own = row_of_eye(row, eye);
    if (own.empty()) continue;
    Severity::Part& part = severity.parts.emplace_back(grade(own));
    part.name = kEyeNames[eye];
    if (!heed_exudates) part.complication = 0;
    const float own_severe = part.chances[3] + part.chances[4];
    severe = std::max(severe, own_severe);
    severity.level = std::max(severity.level, part.likeliest_level());
    severity.urgency = std::max(severity.urgency, 1 - (1 - own_severe) * (1 - part.complication));
  }
  if (severity.parts.empty()) return std::nullopt;
  severity.grave = severity.urgency >= grave_from_;
  if (severity.urgency >= urgent_from_ || severity.level >= 3)
    severity.alarm = severity.level >= 3 || 2 * severe >= severity.urgency ? "may be severe or proliferative"
                                                                           : "may have maculopathy";
  if (severity.parts.size() == 1 && row[kEyesNamedColumn] != 0)
    severity.missing =
        fmt::format("the {} eye is missing", severity.parts[0].name == "left" ? "right" : "left");
  return severity;
}

}  // namespace saccade
