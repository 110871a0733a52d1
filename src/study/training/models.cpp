#include "study/training/models.h"

#include "learn/model/decide.h"
#include "learn/model/model_file.h"
#include "study/audit/reserve.h"
#include "study/training/pool_index.h"

namespace saccade {
namespace {

std::optional<double> share_referred(std::span<const Case> cases, const Model& model) {
  if (!model.can_score() || cases.empty()) return std::nullopt;
  const auto referred = std::ranges::count(decide(cases, model), true, &Verdict::suspect);
  return static_cast<double>(referred) / static_cast<double>(cases.size());
}

/// The latest model's, if no case has come since. Another sample of the pool would only make the study grow.
std::optional<Familiarity> lasting_familiarity(Store& store, Moment moment) {
  const std::optional<ModelRecord> latest = store.models.find(store.models.latest());
  if (!latest || latest->moment.last_case != moment.last_case) return std::nullopt;
  return parse_model(store.models.weights(latest->number), store.path(), store.catalogue()).familiarity;
}

/// The making of one model. What it learns from is read within a transaction, and it needs none to be fitted.
class TrainingRun {
 public:
  TrainingRun(Store& store, const Settings& settings, Moment moment, Tuning tuning)
      : task_(store.task(settings)), method_(settings.method.resolved(task_)), tuning_(std::move(tuning)) {
    // Enough cases to place a median or a threshold, and few enough to fit in memory however wide they are.
    const std::size_t values = task_.profile.encoder.empty() ? 20'000'000 : 6'000'000;
    const std::size_t sample = std::min<std::size_t>(20'000, values / task_.profile.columns.size());
    const PoolIndex index(store, task_, method_.seed, moment);
    if (index.size() >= 2 * tuning_.cases)
      tuning_ = {index.choose_preparation(method_.scaling, sample), index.size(), {}, 0};
    constexpr std::size_t kWideTable = 256;
    const bool wide = task_.profile.source == Source::rows && task_.profile.columns.size() >= kWideTable;
    if ((wide || index.has_long_stretches()) && tuning_.grades > 0)
      familiarity_ = lasting_familiarity(store, moment);
    constexpr std::size_t kEnoughForAShare = 2000;
    usual_ = index.sample(std::min(sample, kEnoughForAShare));
    if (!task_.profile.flags.empty()) {
      flag_examples_ = thinned(index.examples(), kEnoughForAShare);
      flag_cases_ = index.cases_of(flag_examples_);
    }
    loaded_ = index.load(tuning_.preparation, learner_named(method_.learner).most_examples,
                         index.examples().empty() ? 0 : sample, GroupsOf::all);
    counts_ = ClassCounts(index.examples());
    least_quality_ = least_gradable_quality(index.quality_grades());
  }

  void fit() {
    const Trainer trainer{task_, method_, loaded_.pool, tuning_};
    site_ = fit_site_model(trainer, loaded_.examples, familiarity_);
    site_.model.least_quality = least_quality_;
    site_.model.flags_refuted = grades_refute_flags(flag_cases_, flag_examples_, site_.model);
    outlook_ = outlook_of(trainer, loaded_.examples, site_);
    referred_ = share_referred(usual_, site_.model);
  }

  void save(Store& store, std::int64_t number) const {
    const Model& model = site_.model;
    store.models.fill({.number = number,
                       .hash = hash_of(model),
                       .threshold = model.threshold,
                       .provisional = model.provisional,
                       .normal = counts_.normal,
                       .suspect = counts_.suspect,
                       .outlook = outlook_,
                       .facts = site_.facts,
                       .doubt = model.doubt,
                       .easing = site_.easing,
                       .referred = referred_},
                      tuning_, serialise(model));
  }

 private:
  Task task_;
  Method method_;
  Tuning tuning_;
  LoadedPool loaded_;
  std::optional<Familiarity> familiarity_;
  std::vector<Case> usual_;
  std::vector<Example> flag_examples_;
  std::vector<Case> flag_cases_;
  ClassCounts counts_{{}};
  float least_quality_ = 0;
  SiteModel site_;
  Outlook outlook_;
  std::optional<double> referred_;
};

void fit_again_if_dropped(Store& store, std::int64_t number) {
  if (!store.models.weights(number).empty()) return;
  const ModelRecord record = store.models.find(number).value();
  TrainingRun run(store, record.settings, record.moment, {});
  run.fit();
  run.save(store, number);
}

/// What must be the same when a model is saved as when its cases were read. New cases and grades may come.
auto preconditions(Store& store, Moment moment) {
  return std::tuple(store.models.latest(), store.settings.latest(),
                    store.cases.count_between(0, moment.last_case));
}

}  // namespace

void outdate_model_if_pool_doubled(Store& store) {
  if (store.models.refit_due() != Refit::none) return;
  const std::int64_t latest = store.models.latest();
  if (latest == 0 ||
      store.cases.pool_size() >= std::max<std::size_t>(1, 2 * store.models.tuning(latest).cases))
    store.models.outdate(Refit::from_scratch);
}

void update_model(Store& store, Keep keep) {
  const ModelTable& models = store.models;
  for (bool saved = false; !saved;) {
    std::optional<TrainingRun> run;
    Moment moment;
    decltype(preconditions(store, moment)) before;
    std::int64_t outdatings = 0;
    store.read([&] {
      const Refit refit = models.refit_due();
      if (refit == Refit::none) return;
      moment = {store.cases.last(), store.grades.last()};
      before = preconditions(store, moment);
      outdatings = models.outdatings();
      run.emplace(store, store.settings.get(), moment,
                  refit == Refit::with_new_grades ? models.tuning(models.latest()) : Tuning());
    });
    if (!run) return;
    run->fit();
    store.write([&] {
      if (preconditions(store, moment) != before) return;
      if (store.settings.latest() == 0) store.settings.put({});
      const std::int64_t number = models.add(moment, keep == Keep::interim);
      run->save(store, number);
      if (const std::int64_t old = number - 20; old % 25 != 0) models.drop_if_brief(old, 600);
      models.mark_current(outdatings);
      saved = true;
    });
  }
}

void change_settings(Store& store, const Settings& settings) {
  store.write([&] {
    Settings before = store.settings.get();
    if (before == settings) return;
    store.settings.put(settings);
    const bool other_lots =
        before.audit_share != settings.audit_share || before.method.seed != settings.method.seed;
    const bool other_pool = other_lots && adjust_reserve(store);
    before.audit_share = settings.audit_share;
    before.double_share = settings.double_share;
    before.method.strategy = settings.method.strategy;
    if (other_pool || before != settings) store.models.outdate(Refit::from_scratch);
    update_model(store);
  });
}

void pin_model(Store& store, std::optional<std::int64_t> number, std::optional<float> threshold) {
  store.write([&] {
    store.models.set_pin(number, threshold);
    if (!number) return;
    const std::string study = store.path();
    const std::optional<ModelRecord> record = store.models.find(*number);
    if (!record) throw Error("{}: there is no model {}. \"saccade status\" lists them.", study, *number);
    if (record->extractor != store.profile().value().extractor)
      throw Error("{}: model {} needs other detectors than the study would have. Unpin it, or set those.",
                  study, *number);
    fit_again_if_dropped(store, *number);
    if (!stored_model_in_use(store))
      throw Error("{}: model {} had no grades, so it cannot screen.", study, *number);
  });
}

std::int64_t number_in_use(Store& store) {
  const std::optional<Pin> pin = store.models.pin();
  return pin ? pin->model : store.models.latest();
}

std::optional<NumberedModel> stored_model_in_use(Store& store) {
  std::optional<NumberedModel> found;
  store.read([&] {
    const std::int64_t number = number_in_use(store);
    const std::string weights = store.models.weights(number);
    if (weights.empty()) return;
    found = {number, parse_model(weights, store.path(), store.catalogue())};
    Task& task = found->model.task;
    task.profile.network = store.encoder().network;
    if (const auto pin = store.models.pin(); pin && pin->threshold) found->set_threshold(*pin->threshold);
  });
  return found && found->model.can_score() ? found : std::nullopt;
}

NumberedModel model_in_use(Store& store) {
  update_model(store);
  if (std::optional<NumberedModel> found = stored_model_in_use(store)) return std::move(*found);
  if (const Asked asked = store.asked(); !asked.alone)
    throw Error(
        "{}: there is no model for {} yet. Grade some cases for it, or choose another with --finding.",
        store.path().string(), asked.name);
  throw Error("{}: there is no model {}. Add cases, and teach the grades that \"saccade next\" asks for.",
              store.path().string(),
              store.models.pin() ? "at the pinned number, which had no grades" : "yet");
}

void erase_models_since(Store& store, std::int64_t case_number) {
  if (store.models.erase_since(case_number)) store.models.outdate(Refit::from_scratch);
  store.for_every_finding([&] {
    if (const auto pin = store.models.pin()) fit_again_if_dropped(store, pin->model);
  });
}

}  // namespace saccade
