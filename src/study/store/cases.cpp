#include "study/store/cases.h"

#include <cstring>

#include "base/hash.h"
#include "base/rows.h"
#include "study/store/database.h"
#include "study/store/exams.h"
#include "study/store/grades.h"
#include "study/store/media.h"
#include "study/store/packed_row.h"

namespace saccade {
namespace {

Case origin_in(const Row& row) {
  Case one{.group = row.text("group_name")};
  if (const auto number = row.get<std::optional<std::uint32_t>>("frame"))
    one.frame = {row.text("video"), *number, row.get<std::optional<double>>("seconds").value_or(NAN)};
  return one;
}

StoredCase case_in(const Row& row) {
  Case one = origin_in(row);
  std::tie(one.id, one.status, one.trouble) =
      std::tuple(row.text("id"), row.get<Status>("status"), row.text("trouble"));
  one.features = unpacked_row(row.get<Blob>("floats").bytes);
  one.grade = holding_in(row);
  if (row.get<bool>("is_exam")) one.learn(visit_in(row));
  return {std::move(one), row.whole("number"), row.whole("last_entry")};
}

void put_features(Database& db, std::int64_t number, const Case& one) {
  if (!one.features.empty())
    db.execute("INSERT INTO features VALUES (?, ?)", number, Blob{packed_row(one.features)});
}

}  // namespace

std::optional<std::int64_t> CaseTable::number_of(const std::string& id) const {
  return db.value<std::optional<std::int64_t>>("SELECT number FROM cases WHERE id = ?", id);
}

void CaseTable::require(std::int64_t number) const {
  if (!db.value<bool>("SELECT 1 FROM cases WHERE number = ?", number))
    throw NoSuchCase("{}: a case was removed while it was in use.", db.path().filename().string());
}

std::vector<StoredCase> CaseTable::from(std::int64_t number, std::size_t count) const {
  return db.all(
      case_in,
      "SELECT cases.number AS number, id, group_name, status, trouble, floats, frame, video, seconds, "
      "holds_least, holds_most, "
      "holds_label, holds_signs, grades.number AS last_entry, exams.case_number AS is_exam, patient, date, "
      "site, camera, "
      "accession, name, birth_date, sex, study_uid FROM cases LEFT JOIN exams ON exams.case_number = "
      "cases.number "
      "LEFT JOIN features ON features.case_number = cases.number "
      "LEFT JOIN grades ON grades.number = (SELECT max(number) FROM grades WHERE case_number = cases.number "
      "AND question = asked()) "
      "WHERE cases.number >= ? ORDER BY cases.number LIMIT ?",
      number, count);
}

StoredCase CaseTable::load(std::int64_t number) const {
  StoredCase one;
  db.read([&] {
    require(number);
    one = std::move(from(number, 1).front());
    one.record.photos = MediaTable{db}.photos(number);
  });
  return one;
}

std::optional<StoredCase> CaseTable::find(const std::string& id) const {
  const auto number = number_of(id);
  return number ? std::optional(load(*number)) : std::nullopt;
}

void CaseTable::for_each(const std::function<void(StoredCase)>& visit) const {
  db.read([&] {
    for (const std::int64_t number : db.list("SELECT number FROM cases ORDER BY number")) visit(load(number));
  });
}

void CaseTable::for_each_id(const std::function<void(std::string_view)>& visit) const {
  db.each([&](const Row& row) { visit(row.get<Blob>("id").bytes); }, "SELECT id FROM cases");
}

CaseTable::Counts CaseTable::counts() const {
  const auto read = [](const Row& row) {
    const auto size = [&](std::string_view name) { return row.get<std::size_t>(name); };
    return Counts{size("cases"), size("reserved"), size("ungradable"), size("unreadable")};
  };
  return db
      .first(read,
             "SELECT count(*) AS cases, sum(reserved) AS reserved, sum(status = 1) AS ungradable, "
             "sum(status = 2) AS unreadable FROM cases")
      .value();
}

std::size_t CaseTable::count_between(std::int64_t first, std::int64_t last) const {
  return db.value("SELECT count(*) FROM cases WHERE number BETWEEN ? AND ?", first, last);
}

std::int64_t CaseTable::last(std::int64_t most) const {
  return db.value("SELECT max(number) FROM cases WHERE number <= ?", most);
}

std::size_t CaseTable::pool_size() const {
  return db.value("SELECT count(*) FROM cases WHERE analysed AND NOT reserved");
}

std::vector<CaseTable::Pooled> CaseTable::pool(std::int64_t last_case) const {
  const auto read = [](const Row& row) {
    return Pooled{row.whole("number"), row.get<std::uint64_t>("id_hash"),
                  row.get<Status>("status") == Status::ok};
  };
  return db.all(
      read,
      "SELECT number, id_hash, status FROM cases WHERE number <= ? AND analysed AND NOT reserved ORDER BY 1",
      last_case);
}

Features CaseTable::features(std::int64_t number, std::size_t width) const {
  std::optional<Features> stored =
      db.first([](const Row& row) { return unpacked_row(row.get<Blob>("floats").bytes); },
               "SELECT floats FROM features WHERE case_number = ?", number);
  if (!stored || stored->size() != width)
    throw Error("{}: the study is damaged: a case lacks its features.", db.path().string());
  return std::move(*stored);
}

Case CaseTable::origin(std::int64_t number) const {
  return db.first(origin_in, "SELECT group_name, frame, video, seconds FROM cases WHERE number = ?", number)
      .value();
}

std::optional<CaseTable::Arrival> CaseTable::arrival_of_last(std::size_t groups) const {
  return db.first(
      [](const Row& row) {
        return Arrival{row.whole("first_case"), row.text("time")};
      },
      "SELECT * FROM arrivals WHERE first_case <= (SELECT max(number) FROM cases WHERE analysed "
      "GROUP BY group_name ORDER BY 1 DESC LIMIT 1 OFFSET ?) ORDER BY first_case DESC",
      groups - 1);
}

std::int64_t CaseTable::insert(const Case& one, const std::string& group, bool reserved) const {
  const Frame* frame = one.frame ? &*one.frame : nullptr;
  db.execute("INSERT INTO cases VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", hash_of(one.id), reserved,
             one.status, !one.features.empty(), one.id, one.group, group, one.trouble,
             frame ? std::optional(frame->video) : std::nullopt,
             frame ? std::optional(frame->number) : std::nullopt, frame ? frame->seconds : NAN);
  const std::int64_t number = db.last_inserted();
  put_features(db, number, one);
  return number;
}

void CaseTable::replace_features(std::int64_t number, const Case& one) const {
  db.write([&] {
    db.execute("UPDATE cases SET status = ?, analysed = ?, trouble = ?, seconds = ? WHERE number = ?",
               one.status, !one.features.empty(), one.trouble, one.frame ? one.frame->seconds : NAN, number);
    db.execute("UPDATE exams SET due = 1 WHERE case_number = ?", number);
    db.execute("DELETE FROM features WHERE case_number = ?", number);
    put_features(db, number, one);
  });
}

void CaseTable::note(const Arrival& arrival) const {
  db.execute("INSERT INTO arrivals VALUES (?, ?)", arrival.first_case, arrival.time);
}

void CaseTable::erase(std::span<const std::int64_t> numbers) const {
  db.write([&] {
    for (const std::int64_t number : numbers) db.execute("DELETE FROM cases WHERE number = ?", number);
    db.execute("UPDATE study SET unswept = unswept + 1");
  });
}

}  // namespace saccade
