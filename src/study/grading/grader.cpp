#include "study/grading/grader.h"

#include <set>

#include "base/hash.h"
#include "base/random.h"
#include "base/text.h"
#include "study/audit/audit_sample.h"
#include "study/grading/double_grading.h"
#include "study/grading/grades.h"
#include "study/training/models.h"

namespace saccade {
namespace {

constexpr std::chrono::seconds kSkipTime = std::chrono::hours(12);

std::int64_t from_now(std::chrono::seconds wait = {}) { return std::time(nullptr) + wait.count(); }

}  // namespace

Agenda unfinished_business(Store& store) {
  Agenda agenda;
  store.read([&] {
    DoubleGrading doubles = double_grading_of(store);
    agenda.second_opinions = std::move(doubles.awaiting);
    agenda.disputes = std::move(doubles.disputes);
    for (const Audited& one : audit_sample(store).cases) {
      if (!one.standing.grade) agenda.audit.push_back(one.case_number);
      if (one.standing.disputed && std::ranges::count(agenda.disputes, one.case_number) == 0)
        agenda.disputes.push_back(one.case_number);
    }
  });
  return agenda;
}

Agenda agenda_of(Store& store) {
  constexpr std::size_t kSpareQueries = 60;
  Agenda agenda = unfinished_business(store);
  agenda.settled =
      store.models.find(store.models.latest()).value_or(ModelRecord()).outlook.stage == Stage::settled;
  const std::size_t taken = store.holds.lasting(from_now()).size() + store.grades.opinions_seen_of_ungraded();
  agenda.queries = choose_queries(store, taken + kSpareQueries);
  return agenda;
}

std::vector<std::int64_t> cases_kept_from(Store& store, const std::string& reviewer) {
  std::vector<std::int64_t> numbers;
  for (const Hold& hold : store.holds.lasting(from_now())) {
    if (!hold.skipped && (hold.asked.purpose != Purpose::review || !same_grader(hold.grader, reviewer)))
      numbers.push_back(hold.case_number);
  }
  return numbers;
}

/// Cases that wait for one reason, and how often their turn comes.
struct Grader::Supply {
  Asking asking;
  std::span<const std::int64_t> cases;
  float weight = 1;
};

std::vector<Hold> Grader::held() const {
  std::vector<Hold> holds = store_.holds.lasting(from_now());
  std::erase_if(holds, [&](const Hold& hold) { return hold.skipped || !same_grader(hold.grader, name_); });
  return holds;
}

std::vector<std::int64_t> Grader::deal(const Agenda& agenda, Queue queue, std::size_t count) {
  const std::string& model = agenda.queries.asking.model;
  // Some queries stay in the mix even when they teach little, or graders would know an audit's case for one.
  std::vector<Supply> supplies{{agenda.queries.asking, agenda.queries.cases, agenda.settled ? 0.25F : 1},
                               {{Purpose::audit, "", model}, agenda.audit},
                               {{Purpose::second, "", model}, agenda.second_opinions}};
  if (queue == Queue::disputes) supplies = {{{Purpose::dispute, "", model}, agenda.disputes}};
  std::vector<std::int64_t> hand;
  store_.write([&] {
    for (const Hold& hold : held()) {
      const Purpose purpose = hold.asked.purpose;
      if (purpose == Purpose::review || (purpose == Purpose::dispute) != (queue == Queue::disputes)) continue;
      const bool wanted = may_grade(hold.case_number, purpose);
      if (wanted) hand.push_back(hold.case_number);
      store_.holds.extend(hold.case_number, name_, wanted ? from_now(kHoldTime) : 0);
    }
    fill(hand, supplies, count, false);
    if (hand.empty()) fill(hand, supplies, count, true);
  });
  return hand;
}

void Grader::fill(std::vector<std::int64_t>& hand, std::vector<Supply> supplies, std::size_t count,
                  bool with_skipped) {
  std::set<std::int64_t> taken;
  for (const Hold& hold : store_.holds.lasting(from_now())) {
    if (!hold.skipped || (!with_skipped && same_grader(hold.grader, name_))) taken.insert(hold.case_number);
  }
  Random random(hash_of(store_.identity()), store_.holds.turn());
  while (hand.size() < count && !supplies.empty()) {
    float total = 0;
    for (const Supply& supply : supplies) total += supply.weight;
    auto supply = supplies.begin();
    for (float lot = random.uniform(0, total); (lot -= supply->weight) >= 0 && supply + 1 != supplies.end();)
      ++supply;
    const auto found = std::ranges::find_if(supply->cases, [&](std::int64_t number) {
      return !taken.contains(number) && store_.cases.last(number) == number &&
             may_grade(number, supply->asking.purpose);
    });
    if (found == supply->cases.end()) {
      supplies.erase(supply);
      continue;
    }
    store_.holds.put({*found, name_, supply->asking, false, from_now(kHoldTime)});
    hand.push_back(*taken.insert(*found).first);
    supply->cases = {found + 1, supply->cases.end()};
  }
}

bool Grader::may_grade(std::int64_t case_number, Purpose purpose) const {
  if (store_.grades.opinion_seen(case_number, name_)) return false;
  const std::optional<Audited> in_audit = audited(store_, case_number);
  if (purpose == Purpose::audit) return in_audit && !in_audit->standing.grade;
  const Standing standing(store_.grades.of(case_number));
  if (purpose == Purpose::dispute)
    return !standing.is_by(name_) && (standing.disputed || (in_audit && in_audit->standing.disputed));
  if (purpose == Purpose::second)
    return !standing.is_by(name_) && awaits_second(case_number, standing, store_.settings.get().double_share);
  // A label that was given at another referral line may not decide this one.
  return !standing.grade ||
         (standing.grade != Grade::ungradable() && !standing.grade->refers_at(store_.question()));
}

bool Grader::open_for_review(std::span<const std::int64_t> cases, bool listed_as_graded) {
  bool opened = false;
  store_.write([&] {
    const std::vector<std::int64_t> kept = cases_kept_from(store_, name_);
    for (const std::int64_t number : cases) {
      store_.cases.require(number);
      const std::optional<Audited> in_audit = audited(store_, number);
      if ((in_audit && in_audit->waits()) || std::ranges::count(kept, number) > 0) return;
      const Standing standing(store_.grades.of(number));
      if (!listed_as_graded && standing.grade && !standing.is_by(name_)) return;
    }
    for (const Hold& hold : held()) {
      if (hold.asked.purpose == Purpose::review) store_.holds.extend(hold.case_number, name_, 0);
    }
    const Asking review{Purpose::review, "", std::to_string(number_in_use(store_))};
    for (const std::int64_t number : cases) {
      store_.holds.put({number, name_, review, false, from_now(kHoldTime)});
      store_.grades.note_opinion_seen(number, name_);
    }
    opened = true;
  });
  return opened;
}

void Grader::leave() {
  store_.write([&] {
    for (const Hold& hold : held()) store_.holds.extend(hold.case_number, name_, 0);
  });
}

void Grader::skip(std::int64_t case_number) {
  store_.holds.extend(case_number, name_, from_now(kSkipTime), true);
}

void Grader::take_back(std::int64_t case_number) {
  store_.holds.extend(case_number, name_, from_now(kHoldTime), false);
}

bool Grader::grade(const Act& act) {
  bool trains = false;
  store_.write([&] {
    const bool again = store_.grades.has_request(act.request);
    const std::int64_t batch = store_.grades.next_batch();
    for (const std::int64_t number : act.cases) {
      store_.cases.require(number);
      trains = trains || !store_.groups.is_reserved(number);
      if (again) continue;
      GradeRecord entry{.grade = act.grade,
                        .grader = name_,
                        .time = timestamp(),
                        .blinded = !act.in_review,
                        .note = act.note,
                        .batch = batch};
      if (const auto hold = store_.holds.find(number, name_)) entry.asked = hold->asked;
      // A grade that was held up must not silently replace one that a colleague gave meanwhile.
      const Standing standing(store_.grades.of(number));
      if (standing.grade && !standing.is_by(name_) && entry.asked.purpose != Purpose::dispute)
        entry.asked = {Purpose::second, "", entry.asked.model};
      if (act.in_review) entry.asked = {Purpose::review, "", entry.asked.model};
      log_grade(store_, number, std::move(entry), act.request);
      store_.holds.extend(number, name_, 0);
    }
    if (trains && !again) store_.models.outdate(Refit::with_new_grades);
  });
  return trains;
}

void Grader::undo(const std::string& request, const std::string& earlier) {
  store_.write([&] {
    if (store_.grades.has_request(request)) return;
    const std::int64_t batch = store_.grades.next_batch();
    for (const auto& [number, entry] : store_.grades.entries_of(earlier, name_)) {
      const std::vector<GradeRecord> entries = store_.grades.of(number);
      const GradeRecord& undone = *std::ranges::find(entries, entry, &GradeRecord::number);
      log_grade(store_, number,
                {.grade = undone.grade,
                 .grader = undone.grader,
                 .time = timestamp(),
                 .batch = batch,
                 .undoes = entry},
                request);
      take_back(number);
      if (!store_.groups.is_reserved(number)) store_.models.outdate(Refit::with_new_grades);
    }
  });
}

}  // namespace saccade
