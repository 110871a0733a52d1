#include "core/study/desk.h"

#include "core/hash.h"
#include "core/random.h"
#include "core/study/audit_sample.h"
#include "core/study/database.h"
#include "core/study/double_grading.h"
#include "core/study/grades.h"
#include "core/study/reserve.h"

namespace saccade {
namespace {

constexpr std::chrono::seconds kSkipTime = std::chrono::hours(12);

std::int64_t from_now(std::chrono::seconds wait = {}) { return std::time(nullptr) + wait.count(); }

}  // namespace

Agenda unfinished_business(Study& study) {
  Agenda agenda;
  study.read([&] {
    DoubleGrading doubles = double_grading_of(study);
    agenda.second_opinions = std::move(doubles.awaiting);
    agenda.disputes = std::move(doubles.disputes);
    for (const Audited& one : audit_sample(study).cases) {
      if (!one.standing.grade) agenda.audit.push_back(one.case_number);
      if (one.standing.disputed && std::ranges::count(agenda.disputes, one.case_number) == 0)
        agenda.disputes.push_back(one.case_number);
    }
  });
  return agenda;
}

Agenda agenda_of(Study& study) {
  constexpr std::size_t kSpareQueries = 60;
  Agenda agenda = unfinished_business(study);
  std::size_t taken = 0;
  study.read([&] {
    Database& database = study.database();
    taken = database.count(
        "SELECT (SELECT count(*) FROM hands WHERE until > ?) + (SELECT count(*) FROM seen WHERE case_number "
        "NOT IN (SELECT case_number FROM grades))",
        from_now());
    agenda.settled = database.number("SELECT stage FROM models ORDER BY number DESC") ==
                     static_cast<std::int64_t>(Stage::settled);
  });
  agenda.queries = choose_queries(study, taken + kSpareQueries);
  return agenda;
}

std::vector<std::int64_t> cases_kept_from(Study& study, const std::string& reviewer) {
  std::vector<std::int64_t> numbers;
  study.read([&] {
    auto& row = study.database().query(
        "SELECT case_number FROM hands WHERE until > ? AND NOT skipped AND (grader <> ? OR strategy <> ?)",
        from_now(), reviewer, kForReview);
    while (row.executeStep()) numbers.push_back(row.getColumn(0).getInt64());
  });
  return numbers;
}

/// Cases that wait for one reason, and how often their turn comes.
struct Desk::Source {
  std::string_view strategy;
  std::span<const std::int64_t> cases;
  float weight;
  std::int64_t model;
};

std::vector<std::int64_t> Desk::deal(const Agenda& agenda, Queue queue, std::size_t count) {
  const std::int64_t model = agenda.queries.model;
  // Some queries stay in the mix even when they teach little, or graders would know an audit's case for one.
  const std::vector<Source> sources =
      queue == Queue::disputes ? std::vector<Source>{{kForDispute, agenda.disputes, 1, model}}
                               : std::vector<Source>{{agenda.queries.strategy, agenda.queries.cases,
                                                      agenda.settled ? 0.25F : 1, model},
                                                     {kForAudit, agenda.audit, 1, model},
                                                     {kForSecondOpinion, agenda.second_opinions, 1, model}};
  std::vector<std::int64_t> hand;
  study_.write([&] {
    hand = renew_holds(queue);
    fill(hand, sources, count, false);
    if (hand.empty()) fill(hand, sources, count, true);
  });
  return hand;
}

std::vector<std::int64_t> Desk::renew_holds(Queue queue) {
  std::vector<std::pair<std::int64_t, std::string>> held;
  auto& row = study_.database().query(
      "SELECT case_number, strategy FROM hands WHERE until > ? AND grader = ? AND NOT skipped AND strategy "
      "<> ? "
      "AND (strategy = ?) = ? ORDER BY rowid",
      from_now(), grader_, kForReview, kForDispute, queue == Queue::disputes);
  while (row.executeStep()) held.emplace_back(row.getColumn(0).getInt64(), row.getColumn(1).getString());
  std::vector<std::int64_t> hand;
  for (const auto& [number, strategy] : held) {
    const bool wanted = may_grade(number, strategy);
    if (wanted) hand.push_back(number);
    study_.database().execute("UPDATE hands SET until = ? WHERE case_number = ? AND grader = ?",
                              wanted ? from_now(kHoldTime) : 0, number, grader_);
  }
  return hand;
}

void Desk::fill(std::vector<std::int64_t>& hand, std::vector<Source> sources, std::size_t count,
                bool with_skipped) {
  Random random(hash_of(study_.identity()), study_.database().count("SELECT max(rowid) FROM hands"));
  while (hand.size() < count && !sources.empty()) {
    float total = 0;
    for (const Source& source : sources) total += source.weight;
    auto source = sources.begin();
    for (float lot = random.uniform(0, total); (lot -= source->weight) >= 0 && source + 1 != sources.end();)
      ++source;

    const auto found = std::ranges::find_if(source->cases, [&](std::int64_t number) {
      return is_free(number, with_skipped) && may_grade(number, source->strategy);
    });
    if (found == source->cases.end()) {
      sources.erase(source);
      continue;
    }
    hold(*found, source->strategy, source->model);
    hand.push_back(*found);
    source->cases = {found + 1, source->cases.end()};
  }
}

bool Desk::is_free(std::int64_t case_number, bool even_if_skipped) const {
  return study_.database().count(
             "SELECT 1 FROM cases WHERE number = ?1 AND NOT EXISTS (SELECT * FROM hands WHERE case_number = "
             "?1 "
             "AND until > ?2 AND (NOT skipped OR (grader = ?3 AND NOT ?4)))",
             case_number, from_now(), grader_, even_if_skipped) > 0;
}

bool Desk::may_grade(std::int64_t case_number, std::string_view strategy) const {
  if (has_seen_opinion(study_, case_number, grader_)) return false;
  const std::optional<Audited> in_audit = audited(study_, case_number);
  if (strategy == kForAudit) return in_audit && !in_audit->standing.grade;
  const Standing standing(readings_of(study_, case_number));
  if (strategy == kForDispute)
    return !standing.is_by(grader_) && (standing.disputed || (in_audit && in_audit->standing.disputed));
  const Settings settings = study_.settings();
  if (strategy == kForSecondOpinion)
    return !standing.is_by(grader_) && awaits_second(case_number, standing, settings.double_share);
  // A label that was given at another referral line may not decide this one.
  return !standing.grade ||
         (standing.grade != Grade::ungradable() && !standing.grade->refers_at(settings.line));
}

void Desk::hold(std::int64_t case_number, std::string_view strategy, std::int64_t model) {
  study_.database().execute("REPLACE INTO hands VALUES (?, ?, ?, ?, 0, ?)", case_number, grader_, strategy,
                            model, from_now(kHoldTime));
}

bool Desk::open_for_review(std::span<const std::int64_t> cases, bool listed_as_graded) {
  bool opened = false;
  study_.write([&] {
    const std::vector<std::int64_t> kept = cases_kept_from(study_, grader_);
    for (const std::int64_t number : cases) {
      require_case(study_, number);
      const std::optional<Audited> in_audit = audited(study_, number);
      if ((in_audit && in_audit->waits()) || std::ranges::count(kept, number) > 0) return;
      const Standing standing(readings_of(study_, number));
      if (!listed_as_graded && standing.grade && !standing.is_by(grader_)) return;
    }
    study_.database().execute("UPDATE hands SET until = 0 WHERE until > 0 AND grader = ? AND strategy = ?",
                              grader_, kForReview);
    for (const std::int64_t number : cases) {
      hold(number, kForReview, pinned_model(study_).value_or(latest_model(study_)));
      note_opinion_seen(study_, number, grader_);
    }
    opened = true;
  });
  return opened;
}

void Desk::leave() {
  study_.write([&] {
    study_.database().execute("UPDATE hands SET until = 0 WHERE until > 0 AND grader = ? AND NOT skipped",
                              grader_);
  });
}

void Desk::skip(std::int64_t case_number) {
  study_.write([&] {
    study_.database().execute("UPDATE hands SET skipped = 1, until = ? WHERE case_number = ? AND grader = ?",
                              from_now(kSkipTime), case_number, grader_);
  });
}

void Desk::take_back(std::int64_t case_number) {
  study_.write([&] {
    study_.database().execute("UPDATE hands SET skipped = 0, until = ? WHERE case_number = ? AND grader = ?",
                              from_now(kHoldTime), case_number, grader_);
  });
}

bool Desk::was_logged(const std::string& request) const {
  return study_.database().count("SELECT 1 FROM grades WHERE request = ?", request) > 0;
}

bool Desk::grade(const Act& act) {
  bool trains = false;
  study_.write([&] {
    Database& database = study_.database();
    const bool again = was_logged(act.request);
    const std::int64_t batch = next_batch(study_);
    for (const std::int64_t number : act.cases) {
      require_case(study_, number);
      trains = trains || !is_reserved(study_, number);
      if (again) continue;
      GradeRecord record{.grade = act.grade, .grader = grader_, .time = timestamp(), .note = act.note};
      auto& asked = database.query("SELECT strategy, model FROM hands WHERE case_number = ? AND grader = ?",
                                   number, grader_);
      if (asked.executeStep()) {
        record.strategy = asked.getColumn(0).getString();
        record.model = asked.getColumn(1).getString();
      }
      // A grade that was held up must not silently replace one that a colleague gave meanwhile.
      const Standing standing(readings_of(study_, number));
      if (standing.grade && !standing.is_by(grader_) && record.strategy != kForDispute)
        record.strategy = kForSecondOpinion;
      if (act.in_review) std::tie(record.strategy, record.blinded) = std::pair(kForReview, false);
      log_grade(study_, number, batch, std::move(record), act.request);
      database.execute("UPDATE hands SET until = 0 WHERE case_number = ? AND grader = ?", number, grader_);
    }
    if (trains && !again) outdate_model(study_, Refit::with_new_grades);
  });
  return trains;
}

void Desk::undo(const std::string& request, const std::string& earlier) {
  study_.write([&] {
    if (was_logged(request)) return;
    std::vector<std::pair<std::int64_t, std::int64_t>> entries;
    auto& row = study_.database().query(
        "SELECT number, case_number FROM grades AS given WHERE request = ? AND grader = ? AND undoes IS NULL "
        "AND "
        "NOT EXISTS (SELECT * FROM grades WHERE undoes = given.number)",
        earlier, grader_);
    while (row.executeStep()) entries.emplace_back(row.getColumn(0).getInt64(), row.getColumn(1).getInt64());
    const std::int64_t batch = next_batch(study_);
    for (const auto& [entry, number] : entries) {
      log_undoing(study_, number, batch, entry, request);
      take_back(number);
      if (!is_reserved(study_, number)) outdate_model(study_, Refit::with_new_grades);
    }
  });
}

}  // namespace saccade
