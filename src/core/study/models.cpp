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

/// Fits the model that a row of `models` describes, and fills in the rest of the row.
void fit_row(Study& study, std::int64_t number, Tuning tuning) {
  Database& database = study.database();
  auto& row = database.query("SELECT settings, last_case, last_grade FROM models WHERE number = ?", number);
  row.executeStep();
  const Settings settings = study.settings(row.getColumn(0).getInt64());
  const Task task = study.task(settings.line);
  const Method method = settings.method.resolved(task);
  const Roster roster(study, task, method.seed, {row.getColumn(1).getInt64(), row.getColumn(2).getInt64()});
  if (roster.size() >= 2 * tuning.cases)
    tuning = {Preparation::choose(roster.sample(sample_size(task)), method.scaling), roster.size(), {}, 0};

  const LoadedPool loaded = roster.load(tuning.preparation, learner_named(method.learner).most_examples,
                                        roster.examples().empty() ? 0 : sample_size(task));
  const Trainer trainer{task, method, loaded.pool, tuning};
  SiteModel site = fit_site_model(trainer, loaded.examples);
  site.model.least_quality = least_gradable_quality(roster.quality_grades());
  const Outlook outlook = outlook_of(trainer, loaded.examples, site);
  const ClassCounts counts(roster.examples());
  database.execute(
      "UPDATE models SET (hash, threshold, provisional, normal, suspect, stage, gain, facts, tuning, model) "
      "= "
      "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE number = ?",
      hash_of(site.model), site.model.threshold, site.model.provisional, counts.normal, counts.suspect,
      outlook.stage, outlook.gain, nlohmann::json(site.facts).dump(), Blob{tuning.serialise()},
      Blob{serialise(site.model)}, number);
  database.execute("UPDATE models SET tuning = NULL WHERE number < ? AND tuning NOT NULL",
                   latest_model(study));
}

std::size_t staleness(Study& study) {
  std::size_t stale = 0;
  study.read([&] { stale = study.database().count("SELECT stale FROM study WHERE extractor NOT NULL"); });
  return stale;
}

}  // namespace

void outdate_model(Study& study, Refit refit) {
  study.write([&] { study.database().execute("UPDATE study SET stale = max(stale, ?)", refit); });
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

bool update_model(Study& study) {
  bool updated = false;
  if (staleness(study) == 0) return updated;
  study.write([&] {
    const std::size_t stale = staleness(study);  // another command may have come first
    if (stale == 0) return;
    Database& database = study.database();
    const std::int64_t latest = latest_model(study);
    const bool keep = latest > 0 && stale == static_cast<std::size_t>(Refit::with_new_grades);
    if (database.count("SELECT count(*) FROM settings") == 0) study.store(Settings());
    database.execute(
        "INSERT INTO models (time, settings, extractor, last_case, last_grade) SELECT ?, "
        "(SELECT max(number) FROM settings), extractor, (SELECT coalesce(max(number), 0) FROM cases), "
        "(SELECT coalesce(max(number), 0) FROM grades) FROM study",
        timestamp());
    fit_row(study, latest + 1, keep ? tuning_of(study, latest) : Tuning());
    database.execute("UPDATE study SET stale = 0");
    updated = true;
  });
  return updated;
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

std::optional<std::int64_t> pinned_model(Study& study) {
  std::optional<std::int64_t> number;
  study.read([&] { number = study.database().number("SELECT pinned FROM study"); });
  return number;
}

void pin_model(Study& study, std::optional<std::int64_t> number) {
  study.write([&] {
    Database& database = study.database();
    database.execute("UPDATE study SET pinned = ?", number);
    if (!number) return;
    const auto fits = database.number(
        "SELECT models.extractor = study.extractor FROM models, study WHERE number = ?", number);
    if (!fits)
      throw Error("{}: there is no model {}. \"saccade status\" lists them.", study.path().string(), *number);
    if (*fits == 0) {
      throw Error("{}: model {} needs other detectors than the study would have. Unpin it, or set those.",
                  study.path().string(), *number);
    }
    if (database.count("SELECT model IS NULL FROM models WHERE number = ?", number) > 0)
      fit_row(study, *number, {});
  });
}

NumberedModel model_in_use(Study& study) {
  update_model(study);
  NumberedModel found{};
  study.read([&] {
    found.number = pinned_model(study).value_or(latest_model(study));
    auto& row = study.database().query("SELECT model FROM models WHERE number = ?", found.number);
    if (row.executeStep()) found.model = parse_model(row.getColumn(0).getString(), study.path());
  });
  if (found.model.can_score()) return found;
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
    pin_model(study, pinned_model(study));
  });
}

}  // namespace saccade
