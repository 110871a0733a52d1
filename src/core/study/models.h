#pragma once

#include "core/query/stopping.h"
#include "core/study/study.h"

// A study's models, numbered from 1. Each batch of grades and each change of settings makes a new one.
namespace saccade {

enum class Refit { with_new_grades = 1, from_scratch = 2 };

/// Marks the latest model as out of date, in the transaction that made it so. If the command is killed before
/// it has fitted another, the next command does.
void outdate_model(Study& study, Refit refit);
/// Also if there is no model yet. Fewer new cases than that leave every score as it was.
void outdate_model_if_pool_doubled(Study& study);

/// The grading page makes a model after every few grades. Of such interim models, only the last twenty, every
/// twenty-fifth and those that stood for ten minutes keep their weights. Others are fitted again if they are
/// pinned.
enum class Keep { always, interim };

/// Fits a new model if the latest is out of date. Outside a transaction, others can write while it is fitted.
void update_model(Study& study, Keep keep = Keep::always);

struct ModelRecord {
  std::int64_t number;
  std::string time;
  Settings settings;
  std::string extractor;
  std::string hash;  ///< Empty if a removal erased the model; then what follows is empty too.
  double threshold;
  bool provisional;
  std::size_t normal;
  std::size_t suspect;
  Outlook outlook;
  Facts facts;
};

/// Oldest first.
[[nodiscard]] std::vector<ModelRecord> model_records(Study& study);

/// 0 if there is none.
[[nodiscard]] std::int64_t latest_model(Study& study);

struct Pin {
  std::int64_t model;
  std::optional<float> threshold;  ///< In place of the model's own.
  std::int64_t last_grade;         ///< When it was pinned.
  bool restored;                   ///< It was not the latest then.
};
[[nodiscard]] std::optional<Pin> pin_of(Study& study);
[[nodiscard]] std::optional<std::int64_t> pinned_model(Study& study);
/// Nothing unpins. A model that a removal erased is fitted again, without the removed cases. Throws Error if
/// it cannot screen.
void pin_model(Study& study, std::optional<std::int64_t> number, std::optional<float> threshold = {});

struct NumberedModel {
  std::int64_t number;
  Model model;

  void set_threshold(float threshold) {
    std::tie(model.threshold, model.provisional) = std::pair(threshold, false);
  }
};

/// The pinned model, else the latest, even if that is out of date. Nothing if it cannot score.
[[nodiscard]] std::optional<NumberedModel> stored_model_in_use(Study& study);
/// The same, brought up to date. Throws Error if it cannot score yet.
[[nodiscard]] NumberedModel model_in_use(Study& study);

[[nodiscard]] Tuning tuning_of(Study& study, std::int64_t number);

/// Erases every model that may have seen this case, and fits the pinned one again.
void erase_models_since(Study& study, std::int64_t case_number);

}  // namespace saccade
