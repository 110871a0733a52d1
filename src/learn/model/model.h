#pragma once

#include <memory>

#include "learn/model/doubt.h"
#include "learn/model/familiarity.h"
#include "learn/model/task.h"

namespace saccade {

/// All that it takes to screen feature rows.
struct Model {
  Task task;
  std::string learner;
  Preparation preparation;
  std::shared_ptr<const Classifier> classifier;  ///< Null while the start scores alone.
  float threshold = 0;
  /// The grades are too few to support the threshold, so whatever the start refers is referred as well.
  bool provisional = true;
  float least_quality = 0;     ///< The site's graders could not grade exams under this.
  bool flags_refuted = false;  ///< The site's graders have shown that the profile's flags mean nothing here.
  Doubt doubt = Doubt::none;
  std::optional<Familiarity> familiarity;  ///< With a classifier, unless version 0.2 made it.

  /// The shipped model as it is, or one that cannot score if the task has none.
  static Model untaught(Task task);

  [[nodiscard]] bool can_score() const { return classifier || task.start; }
  /// Each row's probability of disease. It does not depend on the other rows.
  [[nodiscard]] std::vector<double> score(const Rows& features) const;
};

/// Classifier::score, on all cores.
[[nodiscard]] std::vector<double> score_all(const Classifier& classifier, const Prepared& cases);

}  // namespace saccade
