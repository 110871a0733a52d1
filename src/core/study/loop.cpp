#include "core/study/loop.h"

#include <set>

#include "core/query/active_learner.h"
#include "core/study/database.h"
#include "core/study/reserve.h"
#include "core/study/roster.h"
#include "core/study/videos.h"

namespace saccade {
namespace {

/// Queries come from a sample of this many ungraded cases, so that their cost does not grow with the pool.
std::size_t candidates_for(const Task& task) {
  return std::min<std::size_t>(100'000, 30'000'000 / task.extractor.columns.size());
}

/// A group may bear the name of a removed patient whose picture another case repeated.
void rename_orphaned_group(Database& database, const std::string& group) {
  database.execute(
      "UPDATE cases SET group_name = (SELECT min(patient) FROM cases WHERE group_name = ?1) "
      "WHERE group_name = ?1 AND NOT EXISTS (SELECT * FROM cases WHERE group_name = ?1 AND patient = ?1)",
      group);
}

std::set<std::string> cases_named(Study& study, std::span<const std::string> names) {
  const bool video = study.extractor().value_or(Extractor()).is_video();
  std::set<std::string> ids;
  std::vector<std::string> faults;
  for (const std::string& name : names) {
    const std::vector<std::string> named = case_number(study, name) ? std::vector{name}
                                           : video                  ? frames_of(study, name)
                                                                    : std::vector<std::string>();
    if (named.empty())
      faults.push_back(fmt::format(R"({}: there is no case "{}".)", study.path().string(), name));
    ids.insert(named.begin(), named.end());
  }
  if (!faults.empty()) throw Errors(std::move(faults), "Nothing was removed.");
  return ids;
}

}  // namespace

void change_settings(Study& study, const Settings& settings) {
  study.write([&] {
    Settings before = study.settings();
    if (before == settings) return;
    study.store(settings);
    const bool other_lots =
        before.audit_share != settings.audit_share || before.method.seed != settings.method.seed;
    const bool other_pool = other_lots && adjust_reserve(study);
    before.audit_share = settings.audit_share;
    before.double_share = settings.double_share;
    before.method.strategy = settings.method.strategy;
    if (other_pool || before != settings) outdate_model(study, Refit::from_scratch);
    update_model(study);
  });
}

Queries choose_queries(Study& study, std::size_t count) {
  Queries queries;
  Task task;
  Method method;
  Tuning tuning;
  LoadedPool loaded;
  study.read([&] {
    queries.model = latest_model(study);
    if (queries.model == 0) return;
    const Settings settings = study.settings();
    task = study.task(settings.line);
    method = settings.method.resolved(task);
    queries.strategy = method.strategy;
    tuning = tuning_of(study, queries.model);
    const Roster roster(study, task, method.seed);
    if (roster.open() == 0 || tuning.cases == 0) return;
    loaded = roster.load(tuning.preparation, learner_named(method.learner).most_examples,
                         std::max(count, candidates_for(task)));
  });
  if (loaded.numbers.empty()) return queries;
  const Trainer trainer{task, method, loaded.pool, tuning};
  for (const std::uint32_t place : ActiveLearner(trainer, loaded.examples).next(count))
    queries.cases.push_back(loaded.numbers[place]);
  return queries;
}

std::vector<StoredCase> next_cases(Study& study, std::size_t count) {
  std::vector<StoredCase> cases;
  study.write([&] {
    update_model(study);
    const Queries queries = choose_queries(study, count);
    for (const std::int64_t number : queries.cases) {
      study.database().execute("REPLACE INTO queries VALUES (?, ?, ?)", number, queries.strategy,
                               queries.model);
      cases.push_back(load_case(study, number));
    }
  });
  return cases;
}

StudyStatus status_of(Study& study) {
  StudyStatus status;
  std::string fault;
  try {
    update_model(study);
  } catch (const Error& error) {  // a full disk must not hide the rest
    fault = error.what();
  }
  study.read([&] {
    Database& database = study.database();
    status = {.settings = study.settings(),
              .extractor = study.extractor(),
              .graded = database.count("SELECT count(holds) FROM (SELECT max(number), holds_least AS holds "
                                       "FROM grades GROUP BY case_number)"),
              .log_entries = database.count("SELECT count(*) - 2 * count(undoes) FROM grades"),
              .models = model_records(study),
              .pin = pin_of(study),
              .fault = fault};
    if (!status.extractor) return;
    auto& row =
        database.query("SELECT count(*), total(reserved), total(status = 1), total(status = 2) FROM cases");
    row.executeStep();
    const auto size = [&](int column) { return static_cast<std::size_t>(row.getColumn(column).getInt64()); };
    std::tie(status.cases, status.reserved, status.ungradable, status.unreadable) =
        std::tuple(size(0), size(1), size(2), size(3));
    const Task task = study.task(status.settings.line);
    status.settings.method = status.settings.method.resolved(task);
    status.open = Roster(study, task, 0).open();
    status.least_grades = least_grades_to_stop(task);
    for (ModelRecord& record : status.models) record.settings.method = record.settings.method.resolved(task);
  });
  return status;
}

std::size_t remove_cases(Study& study, std::span<const std::string> names) {
  std::set<std::string> ids;
  study.write([&] {
    ids = cases_named(study, names);

    Database& database = study.database();
    std::set<std::string> groups;
    std::int64_t earliest = std::numeric_limits<std::int64_t>::max();
    for (const std::string& id : ids) {
      const std::optional<StoredCase> one = find_case(study, id);
      // No model has seen the reserve, unless new settings have drawn it since.
      const bool unseen =
          database.count(
              "SELECT reserved AND (SELECT count(DISTINCT seed || ' ' || audit_share) FROM settings) = 1 "
              "FROM cases WHERE number = ?",
              one->number) > 0;
      if (!unseen) earliest = std::min(earliest, one->number);
      database.execute("DELETE FROM cases WHERE number = ?", one->number);
      groups.insert(one->record.group);
    }
    for (const std::string& group : groups) rename_orphaned_group(database, group);
    forget_empty_videos(study);
    database.execute("UPDATE study SET unswept = unswept + 1");
    erase_models_since(study, earliest);
    update_model(study);
  });
  if (!study.database().sweep()) {
    throw Error(
        "{}: the cases are erased, but the file could not be rewritten, so it may hold traces. Make room "
        "for two copies of it, and run \"saccade status\".",
        study.path().string());
  }
  return ids.size();
}

void finish_removals(Study& study) { std::ignore = study.database().sweep(); }

}  // namespace saccade
