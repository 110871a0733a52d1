#include "workflow/proof.h"

#include <fmt/format.h>

#include "base/text.h"

namespace saccade {

std::string in_words(const std::optional<Interval>& interval) {
  return interval ? fmt::format("{:.3f} ({:.3f}-{:.3f})", interval->estimate, interval->low, interval->high)
                  : "n/a";
}

std::string subject_of(const Audit& audit) {
  return fmt::format("model {} ({}) at threshold {:.4g}", audit.model, audit.hash, audit.threshold);
}

std::string proof_in_words(const Audit& audit) {
  switch (audit.proof) {
    case Proof::no_audit:
      return audit.undrawn > 0
                 ? "Not shown: there is no audit yet, so the model is not validated at this site."
                 : "Not shown: the study has no reserve to audit, so the model is not validated at this "
                   "site.";
    case Proof::incomplete:
      return fmt::format(
          "Not shown yet: {} of the audit's {} have a settled blind grade.{}", audit.graded,
          counted(audit.size, "case"),
          audit.unblinded == 0
              ? ""
              : fmt::format(
                    " For {} of the others, it must come from a grader who has not seen the model's opinion.",
                    audit.unblinded));
    case Proof::no_model:
      return "Not shown: the audit is graded, but there is no model yet.";
    case Proof::chosen_on_it:
      return "Not shown: this threshold or model was picked after the audit's grades came in, so these "
             "figures flatter it. Go back to the earlier choice, or draw a new audit.";
    case Proof::few_of_a_class:
      return fmt::format(
          "Not shown: too few cases. The audit has {} diseased and {} healthy ones, and it takes {} of each, "
          "from as many patients or videos.",
          audit.figures.diseased, audit.figures.healthy, Audit::kLeastOfEachClass);
    case Proof::shown:
      break;
  }
  return fmt::format("Shown on {} graded blind: sensitivity {} and specificity {}, for {}.",
                     counted(audit.size, "random case"), in_words(audit.figures.sensitivity),
                     in_words(audit.figures.specificity), subject_of(audit));
}

std::string title_of(const Audit& audit) {
  return fmt::format("Audit {} of {}, after {}", audit.number, audit.time.substr(0, 10),
                     counted(audit.draws, "draw"));
}

std::string notice_of(const std::optional<Newcomers>& newcomers) {
  if (!newcomers || !newcomers->drift.marked()) return "";
  return fmt::format(
      "The {}{} do not resemble the study's earlier ones, as after a change of camera: their features tell "
      "them "
      "apart with an AUC of {:.2f}, most of all {}. What was learned or shown before may not hold for them. "
      "Grade "
      "some, and audit again.",
      counted(newcomers->cases, "new case"),
      newcomers->since.empty() ? "" : " since " + newcomers->since.substr(0, 10),
      newcomers->drift.separation.estimate, fmt::join(newcomers->columns, ", "));
}

}  // namespace saccade
