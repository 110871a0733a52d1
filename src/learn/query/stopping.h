#pragma once

#include <array>

#include "learn/model/site_model.h"

namespace saccade {

/// Why grading should go on, or may stop. Only `settled` means stop. Studies store these numbers.
enum class Stage { few_of_a_class, few_groups, few_grades, no_signal, improving, settled, against_shipped };
constexpr std::array<std::string_view, 7> kStageNames{
    "few of a class", "few groups", "few grades", "no signal", "improving", "settled", "against shipped"};
constexpr std::string_view name_of(Stage stage) { return kStageNames[static_cast<std::size_t>(stage)]; }

struct Outlook {
  static constexpr std::size_t kLeastOfEachClass = 10;
  static constexpr double kSettledGain = 0.01;

  Stage stage = Stage::few_of_a_class;
  /// The AUC that the later half of the grades is estimated to have added, where there is an estimate.
  std::optional<double> gain;
};

/// A shipped model is worth some grades.
[[nodiscard]] std::size_t least_grades_to_stop(const Task& task);

/// Learning curves flatten, so if doubling the grades has added next to nothing, doubling them again will add
/// less. The model is compared with one that knows only the first half of the graded groups, on the whole
/// pool, with each case counted as diseased by its calibrated probability. That favours the later model,
/// which errs on the side of grading on. A model that finds no disease, ranks no better than chance or is
/// in doubt is never settled.
[[nodiscard]] Outlook outlook_of(const Trainer& trainer, std::span<const Example> examples,
                                 const SiteModel& site);

}  // namespace saccade
