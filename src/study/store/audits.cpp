#include "study/store/audits.h"

#include "study/store/database.h"

namespace saccade {
namespace {

AuditTable::Drawn drawn_in(const Row& row) {
  return {row.whole("case_number"), row.whole("last_grade"), row.get<std::size_t>("draw")};
}

}  // namespace

AuditRecord AuditTable::latest() const {
  const auto read = [](const Row& row) {
    return AuditRecord{row.whole("number"), row.text("time"), row.get<std::size_t>("draws"),
                       row.get<std::size_t>("last_draw")};
  };
  return db.first(read, "SELECT * FROM audits WHERE question = asked() ORDER BY number DESC")
      .value_or(AuditRecord());
}

std::vector<AuditTable::Drawn> AuditTable::sample() const {
  return db.all(
      drawn_in,
      "SELECT case_number, last_grade, draw FROM sample CROSS JOIN cases ON number = case_number WHERE "
      "position NOT NULL AND reserved AND question = asked() AND audit = ? ORDER BY position",
      latest().number);
}

std::optional<AuditTable::Drawn> AuditTable::find_in_sample(std::int64_t case_number) const {
  return db.first(drawn_in,
                  "SELECT * FROM sample WHERE case_number = ? AND position NOT NULL AND question = asked() "
                  "AND audit = (SELECT max(number) FROM audits WHERE question = asked())",
                  case_number);
}

std::size_t AuditTable::undrawn() const {
  return db.value(
      "SELECT count(*) FROM cases WHERE reserved AND number NOT IN (SELECT case_number FROM sample WHERE "
      "question = asked())");
}

std::vector<AuditTable::Candidate> AuditTable::candidates(std::int64_t audit) const {
  const auto read = [](const Row& row) {
    return Candidate{row.whole("number"), row.get<std::uint64_t>("id_hash"), row.whole("audit") == 0};
  };
  return db.all(read,
                "SELECT number, id_hash, audit FROM cases LEFT JOIN sample ON case_number = number AND "
                "question = asked() "
                "WHERE reserved AND coalesce(audit, ?1) = ?1 ORDER BY number",
                audit);
}

void AuditTable::put(const AuditRecord& audit, std::span<const Candidate> cases) const {
  db.write([&] {
    db.execute("REPLACE INTO audits VALUES (?, ?, ?, ?, asked())", audit.number, audit.time, audit.draws,
               audit.last_draw);
    db.execute("UPDATE sample SET position = NULL WHERE question = asked() AND audit = ?", audit.number);
    // An extension that was drawn in format 1 has nothing to go back to.
    const std::size_t draw = audit.draws > 1 && records().empty() ? 0 : audit.draws;
    for (std::size_t position = 0; const Candidate& one : cases) {
      db.execute(
          "INSERT INTO sample SELECT ?, ?, coalesce(max(number), 0), ?, ?, NULL, asked() FROM grades WHERE "
          "true "
          "ON CONFLICT DO UPDATE SET position = excluded.position",
          one.case_number, audit.number, position++, draw);
    }
  });
}

void AuditTable::close_draw(const std::string& record) const {
  db.write([&] {
    db.execute("UPDATE sample SET earlier_position = position WHERE question = asked() AND audit = ?",
               latest().number);
    db.execute("INSERT INTO validations VALUES (NULL, ?, asked())", record);
  });
}

std::vector<std::string> AuditTable::records() const {
  return db.list<std::string>("SELECT record FROM validations WHERE question = asked() ORDER BY number");
}

void AuditTable::erase_last_draw() const {
  db.write([&] {
    const AuditRecord audit = latest();
    db.execute("DELETE FROM sample WHERE question = asked() AND audit = ? AND draw = ?", audit.number,
               audit.draws);
    db.execute("UPDATE sample SET position = earlier_position WHERE question = asked() AND audit = ?",
               audit.number);
    // With a last draw of 0, the one before can neither grow nor be cancelled in its turn.
    db.execute("UPDATE audits SET draws = draws - 1, last_draw = 0 WHERE question = asked() AND number = ?",
               audit.number);
    db.execute("DELETE FROM audits WHERE draws = 0");
    db.execute(
        "DELETE FROM validations WHERE number = (SELECT max(number) FROM validations WHERE question = "
        "asked())");
    db.execute(
        "DELETE FROM queries WHERE purpose = 2 AND (case_number, question) NOT IN (SELECT case_number, "
        "question FROM sample)");
  });
}

}  // namespace saccade
