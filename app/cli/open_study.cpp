#include "app/cli/open_study.h"

#include <pwd.h>
#include <unistd.h>

#include "app/cli/renew_features.h"
#include "app/cli/terminal.h"
#include "app/report/study_status.h"
#include "imaging/retina/shipped.h"

namespace saccade {

std::unique_ptr<Study> open_study(const std::filesystem::path& path, Study::IfMissing if_missing) {
  auto study = std::make_unique<Study>(path, task_for, if_missing);
  finish_removals(*study);
  try {
    renew_features(*study);
  } catch (const Error& fault) {
    say(fault.what());  // the grades can still be exported, and "add" and "set" can mend this
  }
  return study;
}

std::string grader_name(const std::string& given) {
  if (!given.empty()) return given;
  const passwd* account = getpwuid(geteuid());
  return account != nullptr ? account->pw_name : fmt::format("user {}", geteuid());
}

Method with_options(const Method& method, const MethodOptions& options) {
  const SvmChoices& svm = method.svm;
  return {options.learner.value_or(method.learner),
          options.strategy.value_or(method.strategy),
          options.scaling.value_or(method.scaling),
          options.sensitivity.value_or(method.sensitivity),
          options.seed.value_or(method.seed),
          {options.cost.value_or(svm.cost), options.gamma.value_or(svm.gamma),
           options.kernel ? options.kernel == "linear" : svm.linear,
           options.class_weight ? options.class_weight == "balanced" : svm.balanced,
           options.bootstraps.value_or(svm.bootstraps), options.bootstrap_size.value_or(svm.bootstrap_size)}};
}

void say_where_it_stands(const StudyStatus& status) {
  if (status.models.empty()) return;
  say(model_in_words(status));
  say(advice_on(status).words);
}

}  // namespace saccade
