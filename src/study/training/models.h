#pragma once

#include "study/store/store.h"

namespace saccade {

// A study's models. Each batch of grades and each change of settings makes a new one.

/// Also if there is no model yet. Fewer new cases than that leave every score as it was.
void outdate_model_if_pool_doubled(Store& store);

/// The grading page makes a model after every few grades. Of such interim models, only the last twenty, every
/// twenty-fifth and those that stood for ten minutes keep their weights. Others are fitted again if they are
/// pinned.
enum class Keep { always, interim };

/// Fits a new model if the latest is out of date. Outside a transaction, others can write while it is fitted.
void update_model(Store& store, Keep keep = Keep::always);

/// Stores the settings, and follows them with the reserve and the model.
void change_settings(Store& store, const Settings& settings);

/// Nothing unpins. A model that a removal erased is fitted again, without the removed cases. Throws Error if
/// it cannot screen.
void pin_model(Store& store, std::optional<std::int64_t> number, std::optional<float> threshold = {});

struct NumberedModel {
  std::int64_t number;
  Model model;

  void set_threshold(float threshold) {
    std::tie(model.threshold, model.provisional) = std::pair(threshold, false);
  }
};

/// The pinned model's, else the latest's.
[[nodiscard]] std::int64_t number_in_use(Store& store);
/// That model, even if it is out of date. Nothing if it cannot score.
[[nodiscard]] std::optional<NumberedModel> stored_model_in_use(Store& store);
/// The same, brought up to date. Throws Error if it cannot score yet.
[[nodiscard]] NumberedModel model_in_use(Store& store);

/// Erases every model that may have seen this case, and fits the pinned one again.
void erase_models_since(Store& store, std::int64_t case_number);

}  // namespace saccade
