#include "core/study/models.h"

#include <nlohmann/json.hpp>

#include "core/model/model_file.h"
#include "core/study/database.h"
#include "core/study/roster.h"

namespace saccade {
namespace {

/// Enough cases to place a median or a threshold, and few enough to fit in memory however wide they are.
std::size_t sample_size(const Task& task) {
  return std::min<std::size_t>(20'000, 20'000'000 / task.extractor.columns.size());
}

/// What one model learns from. It is read within a transaction, and needs none to be fitted.
class Lesson {
 public:
  Lesson(Study& study, const Settings& settings, Moment moment, Tuning tuning)
      : task_(study.task(settings.line)),
        method_(settings.method.resolved(task_)),
        tuning_(std::move(tuning)) {
    const Roster roster(study, task_, method_.seed, moment);
    if (roster.size() >= 2 * tuning_.cases)
      tuning_ = {
          task_.choose_preparation(roster.sample(sample_size(task_)), method_.scaling), roster.size(), {}, 0};
    loaded_ = roster.load(tuning_.preparation, learner_named(method_.learner).most_examples,
                          roster.examples().empty() ? 0 : sample_size(task_));
    counts_ = ClassCounts(roster.examples());
    least_quality_ = least_gradable_quality(roster.quality_grades());
  }

  void fit() {
    const Trainer trainer{task_, method_, loaded_.pool, tuning_};
    site_ = fit_site_model(trainer, loaded_.examples);
    site_.model.least_quality = least_quality_;
    outlook_ = outlook_of(trainer, loaded_.examples, site_);
  }

  /// Fills in this row of `models`.
  void store(Study& study, std::int64_t number) const {
    const Model& model = site_.model;
    study.database().execute(
        "UPDATE models SET (hash, threshold, provisional, normal, suspect, stage, gain, facts, tuning, "
        "model) = "
        "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE number = ?",
        hash_of(model), model.threshold, model.provisional, counts_.normal, counts_.suspect, outlook_.stage,
        outlook_.gain, nlohmann::json(site_.facts).dump(), Blob{tuning_.serialise()}, Blob{serialise(model)},
        number);
    study.database().execute("UPDATE models SET tuning = NULL WHERE number IN (?1, ?2 - 1) AND number < ?2",
                             number, latest_model(study));
  }

 private:
  Task task_;
  Method method_;
  Tuning tuning_;
  LoadedPool loaded_;
  ClassCounts counts_{{}};
  float least_quality_ = 0;
  SiteModel site_;
  Outlook outlook_;
};

void fit_again_if_dropped(Study& study, std::int64_t number) {
  auto& row = study.database().query(
      "SELECT settings, last_case, last_grade FROM models WHERE number = ? AND model IS NULL", number);
  if (!row.executeStep()) return;
  Lesson lesson(study, study.settings(row.getColumn(0).getInt64()),
                {row.getColumn(1).getInt64(), row.getColumn(2).getInt64()}, {});
  lesson.fit();
  lesson.store(study, number);
}

/// What must be the same when a model is stored as when its lesson was read. New cases and grades may come.
auto footing_of(Study& study, Moment moment) {
  return std::tuple(latest_model(study), study.database().number("SELECT max(number) FROM settings"),
                    study.database().count("SELECT count(*) FROM cases WHERE number <= ?", moment.last_case));
}

void drop_old_interim_model(Study& study) {
  study.database().execute(
      "UPDATE models AS old SET model = NULL WHERE number = ? - 20 AND interim AND number % 25 <> 0 AND "
      "(SELECT unixepoch(time) FROM models WHERE number = old.number + 1) - unixepoch(time) < 600",
      latest_model(study));
}

std::size_t staleness(Study& study) {
  std::size_t stale = 0;
  study.read([&] { stale = study.database().count("SELECT stale FROM study WHERE extractor NOT NULL"); });
  return stale;
}

}  // namespace

void outdate_model(Study& study, Refit refit) {
  study.write([&] {
    study.database().execute("UPDATE study SET stale = max(stale, ?), outdatings = outdatings + 1", refit);
  });
}

void outdate_model_if_pool_doubled(Study& study) {
  study.write([&] {
    if (staleness(study) > 0) return;
    const std::int64_t latest = latest_model(study);
    const std::size_t pool =
        study.database().count("SELECT count(*) FROM cases WHERE analysed AND NOT reserved");
    if (latest == 0 || pool >= std::max<std::size_t>(1, 2 * tuning_of(study, latest).cases))
      outdate_model(study, Refit::from_scratch);
  });
}

void update_model(Study& study, Keep keep) {
  Database& database = study.database();
  for (bool stored = false; !stored;) {
    std::optional<Lesson> lesson;
    Moment moment;
    decltype(footing_of(study, moment)) footing;
    std::size_t outdatings = 0;
    study.read([&] {
      const std::size_t stale = staleness(study);
      if (stale == 0) return;
      moment = {database.number("SELECT max(number) FROM cases").value_or(0),
                database.number("SELECT max(number) FROM grades").value_or(0)};
      footing = footing_of(study, moment);
      outdatings = database.count("SELECT outdatings FROM study");
      const bool resumes = stale == static_cast<std::size_t>(Refit::with_new_grades);
      lesson.emplace(study, study.settings(), moment,
                     resumes ? tuning_of(study, latest_model(study)) : Tuning());
    });
    if (!lesson) return;
    lesson->fit();
    study.write([&] {
      if (footing_of(study, moment) != footing) return;
      if (database.count("SELECT count(*) FROM settings") == 0) study.store(Settings());
      database.execute(
          "INSERT INTO models (time, settings, extractor, last_case, last_grade, interim) SELECT ?, "
          "(SELECT max(number) FROM settings), extractor, ?, ?, ? FROM study",
          timestamp(), moment.last_case, moment.last_grade, keep == Keep::interim);
      lesson->store(study, latest_model(study));
      drop_old_interim_model(study);
      database.execute("UPDATE study SET stale = 0 WHERE outdatings = ?", outdatings);
      stored = true;
    });
  }
}

std::vector<ModelRecord> model_records(Study& study) {
  std::vector<ModelRecord> records;
  study.read([&] {
    auto& row = study.database().query(
        "SELECT number, time, settings, extractor, hash, threshold, provisional, normal, suspect, stage, "
        "gain, coalesce(facts, '{}') FROM models ORDER BY number");
    while (row.executeStep()) {
      const auto size = [&](int column) {
        return static_cast<std::size_t>(row.getColumn(column).getInt64());
      };
      records.push_back({row.getColumn(0).getInt64(),
                         row.getColumn(1).getString(),
                         study.settings(row.getColumn(2).getInt64()),
                         row.getColumn(3).getString(),
                         row.getColumn(4).getString(),
                         row.getColumn(5).getDouble(),
                         size(6) != 0,
                         size(7),
                         size(8),
                         {static_cast<Stage>(size(9)), std::nullopt}});
      nlohmann::json::parse(row.getColumn(11).getString()).get_to(records.back().facts);
      if (!row.isColumnNull(10)) records.back().outlook.gain = row.getColumn(10).getDouble();
    }
  });
  return records;
}

std::int64_t latest_model(Study& study) {
  std::int64_t number = 0;
  study.read([&] { number = study.database().number("SELECT max(number) FROM models").value_or(0); });
  return number;
}

std::optional<Pin> pin_of(Study& study) {
  std::optional<Pin> pin;
  study.read([&] {
    auto& row = study.database().query(
        "SELECT pinned, pinned_threshold, pinned_after, restored FROM study WHERE pinned NOT NULL");
    if (!row.executeStep()) return;
    pin = {row.getColumn(0).getInt64(), {}, row.getColumn(2).getInt64(), row.getColumn(3).getInt() != 0};
    if (!row.isColumnNull(1)) pin->threshold = static_cast<float>(row.getColumn(1).getDouble());
  });
  return pin;
}

std::optional<std::int64_t> pinned_model(Study& study) {
  const std::optional<Pin> pin = pin_of(study);
  return pin ? std::optional(pin->model) : std::nullopt;
}

void pin_model(Study& study, std::optional<std::int64_t> number, std::optional<float> threshold) {
  study.write([&] {
    Database& database = study.database();
    database.execute(
        "UPDATE study SET pinned = ?1, pinned_threshold = ?2, restored = ?1 < ?3, pinned_after = "
        "(SELECT coalesce(max(number), 0) FROM grades) WHERE pinned IS NOT ?1 OR pinned_threshold IS NOT ?2",
        number, threshold, latest_model(study));
    if (!number) return;
    const auto fits = database.number(
        "SELECT models.extractor = study.extractor FROM models, study WHERE number = ?", number);
    if (!fits)
      throw Error("{}: there is no model {}. \"saccade status\" lists them.", study.path().string(), *number);
    if (*fits == 0) {
      throw Error("{}: model {} needs other detectors than the study would have. Unpin it, or set those.",
                  study.path().string(), *number);
    }
    database.execute("UPDATE models SET interim = 0 WHERE number = ?", number);
    fit_again_if_dropped(study, *number);
    if (!stored_model_in_use(study))
      throw Error("{}: model {} had no grades, so it cannot screen.", study.path().string(), *number);
  });
}

std::optional<NumberedModel> stored_model_in_use(Study& study) {
  std::optional<NumberedModel> found;
  study.read([&] {
    const std::optional<Pin> pin = pin_of(study);
    const std::int64_t number = pin ? pin->model : latest_model(study);
    auto& row = study.database().query(
        "SELECT model FROM models JOIN study USING (extractor) WHERE number = ? AND model NOT NULL", number);
    if (!row.executeStep()) return;
    found = {number, parse_model(row.getColumn(0).getString(), study.path())};
    if (pin && pin->threshold) found->set_threshold(*pin->threshold);
  });
  return found && found->model.can_score() ? found : std::nullopt;
}

NumberedModel model_in_use(Study& study) {
  update_model(study);
  if (std::optional<NumberedModel> found = stored_model_in_use(study)) return std::move(*found);
  throw Error("{}: there is no model {}. Add cases, and teach the grades that \"saccade next\" asks for.",
              study.path().string(),
              pinned_model(study) ? "at the pinned number, which had no grades" : "yet");
}

Tuning tuning_of(Study& study, std::int64_t number) {
  Tuning tuning;
  study.read([&] {
    auto& row =
        study.database().query("SELECT tuning FROM models WHERE number = ? AND tuning NOT NULL", number);
    if (row.executeStep()) tuning = Tuning::parse(row.getColumn(0).getString());
  });
  return tuning;
}

void erase_models_since(Study& study, std::int64_t case_number) {
  study.write([&] {
    const int erased = study.database().execute(
        "UPDATE models SET (hash, threshold, provisional, normal, suspect, stage, gain, facts, tuning, "
        "model) "
        "= (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) WHERE last_case >= ?",
        case_number);
    if (erased > 0) outdate_model(study, Refit::from_scratch);
    fit_again_if_dropped(study, pinned_model(study).value_or(0));
  });
}

}  // namespace saccade
