#include "core/model/decide.h"

namespace saccade {

Verdict decide(const Case& one, const Model& model) {
  Verdict verdict{.id = one.id, .status = one.status};
  if (!one.features.empty()) verdict.score = model.score({one.features.size(), one.features}).front();
  if (!verdict.score && one.status == Status::ok) verdict.status = Status::unreadable;
  const bool cleared = verdict.score && *verdict.score < model.threshold();
  verdict.suspect = !cleared || verdict.status != Status::ok;
  if (verdict.status == Status::ok) {
    verdict.reason = cleared ? "score below the threshold" : "score reaches the threshold";
  } else {
    verdict.reason = one.trouble.empty() ? name_of(verdict.status) : one.trouble;
  }
  return verdict;
}

}  // namespace saccade
