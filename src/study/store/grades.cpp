#include "study/store/grades.h"

#include <fmt/format.h>
#include <boost/algorithm/string/split.hpp>
#include "study/store/database.h"

namespace saccade {
namespace {

GradeRecord entry_in(const Row& row) {
  const Grade grade{row.get<int>("least"), row.get<int>("most"), row.get<bool>("is_label"),
                    row.get<std::uint8_t>("signs")};
  GradeRecord entry{row.text("id"),   grade,          row.text("grader"),
                    row.text("time"), asking_in(row), row.get<bool>("blinded"),
                    row.text("note")};
  std::tie(entry.number, entry.batch, entry.undoes, entry.older_than) =
      std::tuple(row.whole("number"), row.whole("batch"), row.whole("undoes"), row.whole("older_than"));
  entry.part = row.text("part");
  if (const std::string parts = row.text("case_parts"); !parts.empty())
    boost::split(entry.case_parts, parts, [](char c) { return c == '\n'; });
  return entry;
}

}  // namespace

std::optional<Grade> holding_in(const Row& row) {
  const auto least = row.get<std::optional<int>>("holds_least");
  return least ? std::optional(Grade{*least, row.get<int>("holds_most"), row.get<bool>("holds_label"),
                                     row.get<std::uint8_t>("holds_signs")})
               : std::nullopt;
}

Asking asking_in(const Row& row) {
  return {row.get<Purpose>("purpose"), row.text("strategy"), row.text("model")};
}

std::vector<GradeRecord> GradeTable::of(std::int64_t case_number) const {
  return db.all(entry_in,
                "SELECT '' AS id, * FROM grades WHERE case_number = ? AND question = asked() ORDER BY number",
                case_number);
}

std::vector<GradeRecord> GradeTable::log() const {
  return db.all(entry_in,
                "SELECT id, grades.* FROM grades JOIN cases ON cases.number = case_number WHERE question = "
                "asked() AND undoes IS NULL AND "
                "grades.number NOT IN (SELECT undoes FROM grades WHERE undoes NOT NULL) ORDER BY "
                "grades.number");
}

void GradeTable::for_each_holding(std::int64_t last_entry,
                                  const std::function<void(const Holding&)>& visit) const {
  db.each(
      [&](const Row& row) {
        visit({row.whole("case_number"), row.whole("batch"), holding_in(row)});
      },
      "SELECT case_number, batch, holds_least, holds_most, holds_label, holds_signs FROM grades WHERE "
      "question = asked() "
      "AND number <= ? ORDER "
      "BY number",
      last_entry);
}

std::int64_t GradeTable::last() const { return db.value("SELECT max(number) FROM grades"); }
std::size_t GradeTable::log_size() const {
  return db.value(
      "SELECT count(*) - 2 * count(undoes) FROM grades WHERE question = asked() AND purpose <> 6");
}

std::size_t GradeTable::graded_cases() const {
  return db.value(
      "SELECT count(holds_least) FROM (SELECT max(number), holds_least FROM grades WHERE question = asked() "
      "GROUP BY case_number)");
}

std::vector<std::int64_t> GradeTable::cases_asked(std::optional<Purpose> purpose) const {
  return db.list(
      "SELECT case_number FROM grades INDEXED BY asked_grades WHERE purpose <> 0 AND question = asked() AND "
      "purpose = coalesce(?, purpose) GROUP BY 1 ORDER BY min(number)",
      purpose);
}

bool GradeTable::has_request(const std::string& request) const {
  return db.value<bool>("SELECT 1 FROM grades WHERE request = ?", request);
}

std::vector<std::array<std::int64_t, 2>> GradeTable::entries_of(const std::string& request,
                                                                const std::string& grader) const {
  std::vector<std::array<std::int64_t, 2>> entries;
  const auto read = [&](const Row& row) {
    if (same_grader(row.text("grader"), grader))
      entries.push_back({row.whole("case_number"), row.whole("number")});
  };
  db.each(read,
          "SELECT case_number, number, grader FROM grades AS given WHERE request = ? AND question = asked() "
          "AND undoes IS NULL "
          "AND NOT EXISTS (SELECT * FROM grades WHERE undoes = given.number)",
          request);
  return entries;
}

void GradeTable::append(std::int64_t case_number, const GradeRecord& entry, const std::string& request,
                        std::optional<Grade> holds) const {
  const auto held = [&](auto Grade::*part) {
    return holds ? std::optional<int>((*holds).*part) : std::nullopt;
  };
  const auto& [least, most, is_label, signs] = entry.grade;
  const auto& [purpose, strategy, model] = entry.asked;
  db.execute(
      "INSERT INTO grades (question, case_number, batch, least, most, is_label, grader, time, purpose, "
      "strategy, model, "
      "blinded, note, request, undoes, holds_least, holds_most, holds_label, part, case_parts, older_than, "
      "signs, holds_signs) "
      "VALUES (asked(), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, 0), ?, ?, ?, ?, "
      "nullif(?, ''), nullif(?, 0), ?, ?)",
      case_number, entry.batch, least, most, is_label, entry.grader, entry.time, purpose, strategy, model,
      entry.blinded, entry.note, request, entry.undoes, held(&Grade::least), held(&Grade::most),
      held(&Grade::is_label), entry.part, fmt::format("{}", fmt::join(entry.case_parts, "\n")),
      entry.older_than, signs, held(&Grade::signs));
}

std::optional<Asking> GradeTable::query(std::int64_t case_number) const {
  return db.first(asking_in, "SELECT * FROM queries WHERE case_number = ? AND question = asked()",
                  case_number);
}

void GradeTable::open_query(std::int64_t case_number, const Asking& asking) const {
  db.execute("REPLACE INTO queries VALUES (?, ?, ?, ?, asked())", case_number, asking.purpose,
             asking.strategy, asking.model);
}

void GradeTable::close_query(std::int64_t case_number) const {
  db.execute("DELETE FROM queries WHERE case_number = ? AND question = asked()", case_number);
}

void GradeTable::note_opinion_seen(std::int64_t case_number, const std::string& grader) const {
  db.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", case_number, grader);
}

bool GradeTable::opinion_seen(std::int64_t case_number, const std::optional<std::string>& grader) const {
  return std::ranges::any_of(
      db.list<std::string>("SELECT grader FROM seen WHERE case_number = ?", case_number),
      [&](const std::string& name) { return !grader || same_grader(name, *grader); });
}

}  // namespace saccade
