#include "learn/model/growing_model.h"

#include <nlohmann/json.hpp>

#include "learn/learners/svm/svm.h"
#include "learn/model/plain_rows.h"

namespace saccade {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SvmChoices, cost, gamma, linear, balanced, bootstraps, bootstrap_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Method, learner, strategy, scaling, sensitivity, seed, svm)

GrowingModel GrowingModel::parse(std::string_view bytes) {
  const Weights weights = Weights::parse(bytes);
  GrowingModel model(nlohmann::json::parse(weights.text("method")).get<Method>());
  model.labels_ = weights.array("labels");
  if (model.labels_.empty()) return model;
  model.rows_ = Rows(weights.array("rows").size() / model.labels_.size(), weights.array("rows"));
  model.tuning_ = Tuning::parse(weights.text("tuning"));
  model.classifier_ = learner_named(model.method_.learner).load(weights);
  nlohmann::json::parse(weights.text("facts")).get_to(model.facts_);
  return model;
}

std::string GrowingModel::serialise() const {
  Weights weights;
  weights.put_text("method", nlohmann::json(method_).dump());
  weights.put("labels", labels_);
  if (!classifier_) return weights.serialise();
  weights.put("rows", rows_.values());
  weights.put_text("tuning", tuning_.serialise());
  weights.put_text("facts", nlohmann::json(facts_).dump());
  classifier_->save(weights);
  return weights.serialise();
}

GrowingModel GrowingModel::with_cases(const Rows& rows, const std::vector<bool>& suspect) const {
  check_plain_rows(rows, classifier_ ? rows_.width() : rows.width());
  if (rows.size() != suspect.size()) throw Error("each row needs one label.");
  GrowingModel grown = *this;
  if (!classifier_) grown.rows_ = Rows(rows.width());
  grown.rows_.append(rows.values());
  grown.labels_.insert(grown.labels_.end(), suspect.begin(), suspect.end());
  grown.fit();
  return grown;
}

GrowingModel GrowingModel::with_labels(const std::vector<std::uint32_t>& places,
                                       const std::vector<bool>& suspect) const {
  GrowingModel corrected = *this;
  for (const Example& example : examples_of(places, suspect, labels_.size()))
    corrected.labels_[example.place] = example.suspect ? 1 : 0;
  if (!places.empty()) corrected.fit();
  return corrected;
}

void GrowingModel::fit() {
  const Task task = plain_task(rows_.width());
  method_ = method_.resolved(task);
  if (rows_.size() >= 2 * tuning_.cases)
    tuning_ = {Preparation::choose(rows_, method_.scaling), rows_.size(), {}, 0};
  const Pool pool = plain_pool(rows_, tuning_.preparation, method_.seed);
  std::vector<Example> examples;
  for (std::uint32_t place = 0; place < labels_.size(); ++place)
    examples.push_back({place, labels_[place] > 0});
  const Trainer trainer{task, method_, pool, tuning_};
  trainer.retune(examples);
  Fit made = trainer.advance(thinned(examples, trainer.learner.most_examples));
  classifier_ = std::move(made.classifier);
  facts_ = std::move(made.facts);
}

Prepared GrowingModel::prepared(const Rows& rows) const {
  if (!classifier_) throw Error("the model has learned no case yet.");
  check_plain_rows(rows, rows_.width());
  return plain_task(rows.width()).prepare(rows, tuning_.preparation);
}

std::vector<double> GrowingModel::probabilities(const Rows& rows) const {
  const Prepared cases = prepared(rows);
  return score_all(*classifier_, cases);
}

std::vector<double> GrowingModel::margins(const Rows& rows) const {
  const Prepared cases = prepared(rows);
  Weights weights;
  classifier_->save(weights);
  return DecisionFunction::load(weights)(cases.rows.whole());
}

}  // namespace saccade
