#include "study/store/models.h"

#include <nlohmann/json.hpp>

#include "base/delta.h"
#include "base/text.h"
#include "study/store/database.h"

namespace saccade {
namespace {

// The column `facts` holds the learner's facts, and these beside them.
constexpr const char* kDoubtFact = "doubt";
constexpr const char* kEasingFact = "easing";
constexpr const char* kReferredFact = "referred";

std::string facts_text(const ModelRecord& record) {
  nlohmann::json facts = record.facts;
  if (record.doubt != Doubt::none) facts[kDoubtFact] = record.doubt;
  if (record.easing) facts[kEasingFact] = 1;
  if (record.referred) facts[kReferredFact] = *record.referred;
  return facts.dump();
}

ModelRecord with_facts_apart(ModelRecord record) {
  if (const auto doubt = record.facts.extract(kDoubtFact))
    record.doubt = static_cast<Doubt>(std::clamp<double>(doubt.mapped(), 0, kDoubtNames.size() - 1));
  record.easing = record.facts.erase(kEasingFact) > 0;
  if (const auto referred = record.facts.extract(kReferredFact)) record.referred = referred.mapped();
  return record;
}

/// Empty if they are not kept.
std::string stored_weights(Database& db, std::int64_t number) {
  std::vector<std::int64_t> chain;
  for (std::int64_t link = number; link != 0;
       link = db.value("SELECT base FROM weights WHERE question = asked() AND number = ? AND base < number",
                       link))
    chain.push_back(link);
  std::string bytes;
  try {
    for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
      auto own =
          db.value<std::string>("SELECT bytes FROM weights WHERE question = asked() AND number = ?", *link);
      bytes = link == chain.rbegin() ? std::move(own) : with_delta(bytes, own);
    }
  } catch (const std::runtime_error& fault) {
    throw Error("{}: model {} is damaged ({}). Restore the study from a copy.", db.path().string(), number,
                fault.what());
  }
  return bytes;
}

/// A large model is stored as its difference from an earlier one: that whose number, in base 4, lacks the
/// last digit that is not zero. So most differences are small, and no model is more than a few from a whole
/// one. An interim difference is no base, since it may be dropped.
void put_weights(Database& db, std::int64_t number, std::string_view weights) {
  constexpr std::size_t kLeastWorthADelta = 100'000;
  std::int64_t step = 4;
  while (number >= step && number % step == 0) step *= 4;
  const std::int64_t base = db.value(
      "SELECT max(number) FROM weights JOIN models USING (question, number) WHERE question = asked() AND "
      "number < ? "
      "AND (base IS NULL OR (number <= ? AND NOT interim))",
      number, number - number % step);
  const std::string delta = base == 0 || weights.size() < kLeastWorthADelta
                                ? std::string()
                                : delta_of(weights, stored_weights(db, base));
  const bool small = !delta.empty() && delta.size() < weights.size() / (step == 4 ? 3 : 2);
  db.execute("REPLACE INTO weights VALUES (asked(), ?, nullif(?, 0), ?)", number, small ? base : 0,
             Blob{small ? delta : weights});
}

}  // namespace

std::int64_t ModelTable::latest(std::int64_t before_grade) const {
  return db.value("SELECT max(number) FROM models WHERE question = asked() AND last_grade < ?", before_grade);
}

std::optional<ModelRecord> ModelTable::find(std::int64_t number) const {
  const auto read = [&](const Row& row) {
    const Moment moment{row.whole("last_case"), row.whole("last_grade")};
    const Outlook outlook{row.get<Stage>("stage"), row.get<std::optional<double>>("gain")};
    return with_facts_apart({number, row.text("time"), SettingsTable{db}.get(row.whole("settings")),
                             row.text("extractor"), moment, row.text("hash"), row.get<double>("threshold"),
                             row.get<bool>("provisional"), row.get<std::size_t>("normal"),
                             row.get<std::size_t>("suspect"), outlook,
                             nlohmann::json::parse(row.text("facts")).get<Facts>()});
  };
  return db.first(
      read,
      "SELECT time, settings, extractor, last_case, last_grade, hash, threshold, provisional, normal, "
      "suspect, stage, gain, coalesce(facts, '{}') AS facts FROM models WHERE question = asked() AND number "
      "= ?",
      number);
}

std::vector<ModelRecord> ModelTable::all() const {
  return db.all([&](const Row& row) { return find(row.whole("number")).value(); },
                "SELECT number FROM models WHERE question = asked() ORDER BY 1");
}

std::string ModelTable::weights(std::int64_t number) const {
  std::string bytes;
  db.read([&] {
    if (!db.value<bool>(
            "SELECT 1 FROM models JOIN study USING (extractor) WHERE question = asked() AND number = ?",
            number))
      return;
    bytes = stored_weights(db, number);
  });
  return bytes;
}

Tuning ModelTable::tuning(std::int64_t number) const {
  const auto bytes =
      db.value<std::string>("SELECT bytes FROM tunings WHERE question = asked() AND number = ?", number);
  return bytes.empty() ? Tuning() : Tuning::parse(bytes);
}

std::int64_t ModelTable::add(Moment moment, bool interim) const {
  const std::int64_t number = latest() + 1;
  db.execute(
      "INSERT INTO models (question, number, time, settings, extractor, last_case, last_grade, interim) "
      "SELECT asked(), ?, ?, (SELECT max(number) FROM settings), extractor, ?, ?, ? FROM study",
      number, timestamp(), moment.last_case, moment.last_grade, interim);
  return number;
}

void ModelTable::fill(const ModelRecord& record, const Tuning& tuning, std::string_view weights) const {
  db.execute(
      "UPDATE models SET (hash, threshold, provisional, normal, suspect, stage, gain, facts) = "
      "(?, ?, ?, ?, ?, ?, ?, ?) WHERE question = asked() AND number = ?",
      record.hash, record.threshold, record.provisional, record.normal, record.suspect, record.outlook.stage,
      record.outlook.gain, facts_text(record), record.number);
  put_weights(db, record.number, weights);
  if (record.number == latest())
    db.execute("REPLACE INTO tunings VALUES (asked(), ?, ?)", record.number, Blob{tuning.serialise()});
}

void ModelTable::drop_if_brief(std::int64_t number, int seconds) const {
  db.execute(
      "DELETE FROM weights WHERE question = asked() AND number = ?1 AND "
      "NOT EXISTS (SELECT * FROM weights WHERE question = asked() AND base = ?1) AND "
      "(SELECT old.interim AND unixepoch(next.time) - unixepoch(old.time) < ?2 FROM models AS old JOIN "
      "models AS next "
      "USING (question) WHERE question = asked() AND old.number = ?1 AND next.number = ?1 + 1)",
      number, seconds);
}

bool ModelTable::erase_since(std::int64_t case_number) const {
  db.execute(
      "DELETE FROM tunings WHERE (question, number) IN (SELECT question, number FROM models WHERE last_case "
      ">= ?)",
      case_number);
  db.execute(
      "DELETE FROM weights WHERE (question, number) IN (SELECT question, number FROM models WHERE last_case "
      ">= ?)",
      case_number);
  // Removing the newest cases can leave a later model with an earlier last case than its base.
  while (db.execute("DELETE FROM weights WHERE base NOT NULL AND (question, base) NOT IN (SELECT question, "
                    "number FROM weights)") > 0)
    continue;
  return db.execute(
             "UPDATE models SET (hash, threshold, provisional, normal, suspect, stage, gain, facts) = "
             "(NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) WHERE last_case >= ?",
             case_number) > 0;
}

std::optional<Pin> ModelTable::pin() const {
  const auto read = [](const Row& row) {
    return Pin{row.whole("pinned"), row.get<std::optional<float>>("pinned_threshold"),
               row.whole("pinned_after"), row.get<bool>("restored")};
  };
  return db.first(read, "SELECT * FROM questions WHERE number = asked() AND pinned NOT NULL");
}

void ModelTable::set_pin(std::optional<std::int64_t> number, std::optional<float> threshold) const {
  db.execute(
      "UPDATE questions SET pinned = ?1, pinned_threshold = ?2, restored = ?1 < ?3, pinned_after = "
      "(SELECT coalesce(max(number), 0) FROM grades) "
      "WHERE number = asked() AND (pinned IS NOT ?1 OR pinned_threshold IS NOT ?2)",
      number, threshold, latest());
  db.execute("UPDATE models SET interim = 0 WHERE question = asked() AND number = ?", number);
}

void ModelTable::outdate(Refit refit) const {
  if (refit == Refit::from_scratch) return outdate_all(refit);
  db.execute("UPDATE questions SET stale = max(stale, ?) WHERE number = asked()", refit);
  db.execute("UPDATE study SET outdatings = outdatings + 1");
}

void ModelTable::outdate_all(Refit refit) const {
  db.execute("UPDATE questions SET stale = max(stale, ?)", refit);
  db.execute("UPDATE study SET outdatings = outdatings + 1");
}
Refit ModelTable::refit_due() const {
  return db.value<Refit>("SELECT stale FROM questions, study WHERE number = asked() AND extractor NOT NULL");
}
std::int64_t ModelTable::outdatings() const { return db.value("SELECT outdatings FROM study"); }
void ModelTable::mark_current(std::int64_t outdatings) const {
  db.execute("UPDATE questions SET stale = 0 WHERE number = asked() AND (SELECT outdatings FROM study) = ?",
             outdatings);
}

}  // namespace saccade
