#include "study/store/models.h"

#include <nlohmann/json.hpp>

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

}  // namespace

std::int64_t ModelTable::latest(std::int64_t before_grade) const {
  return db.value("SELECT max(number) FROM models WHERE last_grade < ?", before_grade);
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
      "suspect, stage, gain, coalesce(facts, '{}') AS facts FROM models WHERE number = ?",
      number);
}

std::vector<ModelRecord> ModelTable::all() const {
  return db.all([&](const Row& row) { return find(row.whole("number")).value(); },
                "SELECT number FROM models ORDER BY 1");
}

std::string ModelTable::weights(std::int64_t number) const {
  return db.value<std::string>("SELECT model FROM models JOIN study USING (extractor) WHERE number = ?",
                               number);
}

Tuning ModelTable::tuning(std::int64_t number) const {
  const auto bytes = db.value<std::string>("SELECT tuning FROM models WHERE number = ?", number);
  return bytes.empty() ? Tuning() : Tuning::parse(bytes);
}

std::int64_t ModelTable::add(Moment moment, bool interim) const {
  db.execute(
      "INSERT INTO models (time, settings, extractor, last_case, last_grade, interim) SELECT ?, "
      "(SELECT max(number) FROM settings), extractor, ?, ?, ? FROM study",
      timestamp(), moment.last_case, moment.last_grade, interim);
  return db.last_inserted();
}

void ModelTable::fill(const ModelRecord& record, const Tuning& tuning, std::string_view weights) const {
  db.execute(
      "UPDATE models SET (hash, threshold, provisional, normal, suspect, stage, gain, facts, tuning, model) "
      "= "
      "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE number = ?",
      record.hash, record.threshold, record.provisional, record.normal, record.suspect, record.outlook.stage,
      record.outlook.gain, facts_text(record), Blob{tuning.serialise()}, Blob{weights}, record.number);
  db.execute("UPDATE models SET tuning = NULL WHERE number IN (?1, ?2 - 1) AND number < ?2", record.number,
             latest());
}

void ModelTable::drop_if_brief(std::int64_t number, int seconds) const {
  db.execute(
      "UPDATE models AS old SET model = NULL WHERE number = ? AND interim AND "
      "(SELECT unixepoch(time) FROM models WHERE number = old.number + 1) - unixepoch(time) < ?",
      number, seconds);
}

bool ModelTable::erase_since(std::int64_t case_number) const {
  return db.execute(
             "UPDATE models SET (hash, threshold, provisional, normal, suspect, stage, gain, facts, tuning, "
             "model) "
             "= (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) WHERE last_case >= ?",
             case_number) > 0;
}

std::optional<Pin> ModelTable::pin() const {
  const auto read = [](const Row& row) {
    return Pin{row.whole("pinned"), row.get<std::optional<float>>("pinned_threshold"),
               row.whole("pinned_after"), row.get<bool>("restored")};
  };
  return db.first(read, "SELECT * FROM study WHERE pinned NOT NULL");
}

void ModelTable::set_pin(std::optional<std::int64_t> number, std::optional<float> threshold) const {
  db.execute(
      "UPDATE study SET pinned = ?1, pinned_threshold = ?2, restored = ?1 < ?3, pinned_after = "
      "(SELECT coalesce(max(number), 0) FROM grades) WHERE pinned IS NOT ?1 OR pinned_threshold IS NOT ?2",
      number, threshold, latest());
  db.execute("UPDATE models SET interim = 0 WHERE number = ?", number);
}

void ModelTable::outdate(Refit refit) const {
  db.execute("UPDATE study SET stale = max(stale, ?), outdatings = outdatings + 1", refit);
}
Refit ModelTable::refit_due() const {
  return db.value<Refit>("SELECT stale FROM study WHERE extractor NOT NULL");
}
std::int64_t ModelTable::outdatings() const { return db.value("SELECT outdatings FROM study"); }
void ModelTable::mark_current(std::int64_t outdatings) const {
  db.execute("UPDATE study SET stale = 0 WHERE outdatings = ?", outdatings);
}

}  // namespace saccade
