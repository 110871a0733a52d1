#include "study/grading/grader.h"

#include <set>

#include "base/hash.h"
#include "base/random.h"
#include "base/text.h"
#include "learn/model/decide.h"
#include "study/audit/audit_sample.h"
#include "study/grading/double_grading.h"
#include "study/grading/grades.h"
#include "study/grading/worklist.h"

namespace saccade {
namespace {

constexpr std::chrono::seconds kSkipTime = std::chrono::hours(12);

std::int64_t from_now(std::chrono::seconds wait = {}) { return std::time(nullptr) + wait.count(); }

/// The entries after that one, but for a grade that has been taken back again, and its undoing.
std::vector<GradeRecord> news_since(std::int64_t seen, std::span<const GradeRecord> entries) {
  std::vector<GradeRecord> news;
  for (const GradeRecord& entry : entries) {
    if (entry.number > seen &&
        std::erase_if(news, [&](const GradeRecord& one) { return one.number == entry.undoes; }) == 0)
      news.push_back(entry);
  }
  return news;
}

bool all_urgent(Store& store, std::span<const std::int64_t> numbers) {
  const std::optional<NumberedModel> in_use = stored_model_in_use(store);
  std::vector<Case> cases;
  for (const std::int64_t number : numbers) cases.push_back(store.cases.load(number).record);
  return in_use && std::ranges::all_of(decide(cases, in_use->model), is_urgent);
}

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
  agenda.queries = choose_queries(store, store.holds.lasting(from_now()).size() + kSpareQueries);
  return agenda;
}

KeptCases cases_kept_from(Store& store, const std::string& reviewer) {
  KeptCases kept;
  for (const Hold& hold : store.holds.lasting(from_now())) {
    const bool in_review = hold.asked.purpose == Purpose::review;
    if (!hold.skipped && !(in_review && same_grader(hold.grader, reviewer)))
      (in_review ? kept.in_review : kept.blind).push_back(hold.case_number);
  }
  return kept;
}

std::string photographs_mark(const Case& one) {
  std::uint64_t mark = 0;
  for (const Photo& photo : one.photos) mark = rehash(photo.description.pixel_hash, mark);
  return one.photos.empty() ? "" : std::to_string(mark);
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
  const std::vector<GradeRecord> entries = store_.grades.of(case_number);
  const Standing standing(entries);
  // Only a query is of use unblinded, but whoever took a grade back may give another.
  if (purpose != Purpose::query && store_.grades.opinion_seen(case_number, name_)) {
    if (standing.is_by(name_) ||
        std::ranges::none_of(entries, [&](const GradeRecord& one) { return same_grader(one.grader, name_); }))
      return false;
    if (purpose == Purpose::audit && !standing.grade) return true;
  }
  const std::optional<Audited> in_audit = audited(store_, case_number);
  if (purpose == Purpose::audit) return in_audit && !in_audit->standing.grade;
  if (purpose == Purpose::dispute)
    return !standing.is_by(name_) && (standing.disputed || (in_audit && in_audit->standing.disputed));
  if (purpose == Purpose::second)
    return !standing.is_by(name_) && awaits_second(case_number, standing, store_.settings.get().double_share);
  // A label that was given at another referral line may not decide this one.
  return !standing.grade || (!standing.grade->is_ungradable_at(store_.question()) &&
                             !standing.grade->refers_at(store_.question()));
}

bool Grader::open_for_review(std::span<const std::int64_t> cases, bool listed_as_graded) {
  bool opened = false;
  store_.write([&] {
    const KeptCases kept = cases_kept_from(store_, name_);
    std::vector<std::int64_t> awaited;
    for (const std::int64_t number : cases) {
      store_.cases.require(number);
      const std::optional<Audited> in_audit = audited(store_, number);
      if (std::ranges::count(kept.in_review, number) > 0) return;
      if ((in_audit && in_audit->waits()) || std::ranges::count(kept.blind, number) > 0)
        awaited.push_back(number);
      const Standing standing(store_.grades.of(number));
      if (!listed_as_graded && standing.grade && !standing.is_by(name_)) return;
    }
    if (!awaited.empty() && !all_urgent(store_, awaited)) return;
    for (const Hold& hold : held()) {
      if (hold.asked.purpose == Purpose::review) store_.holds.extend(hold.case_number, name_, 0);
    }
    const Asking review{Purpose::review, "", std::to_string(number_in_use(store_))};
    for (const std::int64_t number : cases)
      store_.holds.put({number, name_, review, false, from_now(kHoldTime)});
    see_opinions(cases);
    opened = true;
  });
  return opened;
}

void Grader::see_opinions(std::span<const std::int64_t> cases) {
  // In parts, so that others can save meanwhile.
  constexpr std::size_t kPart = 8192;
  for (std::size_t first = 0; first < cases.size(); first += kPart) {
    store_.write([&] {
      for (const std::int64_t number : cases.subspan(first, std::min(kPart, cases.size() - first))) {
        if (store_.cases.last(number) == number) store_.grades.note_opinion_seen(number, name_);
      }
    });
  }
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

void Grader::note(std::span<const std::int64_t> cases, const std::string& text) {
  store_.write([&] {
    for (const std::int64_t number : cases) {
      store_.cases.require(number);
      store_.holds.put(number, {name_, text});
    }
  });
}

Asking Grader::asking_for(const Act& act, std::int64_t case_number, Graded& graded) const {
  Asking asked = store_.holds.find(case_number, name_).value_or(Hold()).asked;
  const std::vector<GradeRecord> entries = store_.grades.of(case_number);
  const Standing standing(entries);
  const bool settles = !act.in_review && asked.purpose == Purpose::dispute;
  const std::vector<GradeRecord> news =
      news_since(act.saw.value_or(settles && standing.disputed ? INT64_MAX : 0), entries);
  const auto is_arrival = [](const GradeRecord& one) { return one.asked.purpose == Purpose::arrival; };
  if (std::ranges::any_of(news, is_arrival) ||
      (!act.photographs.empty() &&
       act.photographs != photographs_mark(store_.cases.load(case_number).record)))
    throw StaleAct("The case now has a photograph that you have not seen.");
  // A blind grade that meets only colleagues' is a second opinion, which replaces nothing.
  const auto is_final = [](const GradeRecord& one) { return one.asked.purpose == Purpose::dispute; };
  if (!news.empty() &&
      (act.in_review || settles || standing.is_by(name_) || std::ranges::any_of(news, is_final)))
    throw StaleAct("The case has had a newer decision, which stands.");

  if (act.in_review) return {Purpose::review, "", asked.model};
  if (!standing.grade || standing.is_by(name_) || settles) return asked;
  graded.late = graded.late || !news.empty();
  return {Purpose::second, "", asked.model};
}

Grader::Graded Grader::grade(const Act& act) {
  Graded graded;
  store_.write([&] {
    const bool again = store_.grades.has_request(act.request);
    const std::int64_t batch = store_.grades.next_batch();
    for (const std::int64_t number : act.cases) {
      store_.cases.require(number);
      graded.trains = graded.trains || !store_.groups.is_reserved(number);
      if (again || (act.only_ungraded && Standing(store_.grades.of(number)).grade)) continue;
      GradeRecord entry{
          .grader = name_, .time = timestamp(), .blinded = !act.in_review, .note = act.note, .batch = batch};
      entry.asked = asking_for(act, number, graded);
      for (const auto& part : act.grades) {
        std::tie(entry.part, entry.grade) = part;
        log_grade(store_, number, entry, act.request);
      }
      if (!act.note.empty()) store_.holds.put(number, {name_, ""});
      store_.holds.extend(number, name_, 0);
    }
    if (graded.trains && !again) store_.models.outdate(Refit::with_new_grades);
  });
  return graded;
}

void Grader::undo(const std::string& request, const std::string& earlier) {
  store_.write([&] {
    if (store_.grades.has_request(request)) return;
    const std::int64_t batch = store_.grades.next_batch();
    for (const auto& [number, entry] : store_.grades.entries_of(earlier, name_)) {
      const std::vector<GradeRecord> entries = store_.grades.of(number);
      const GradeRecord& undone = *std::ranges::find(entries, entry, &GradeRecord::number);
      // The act's other eye, and the undoing of that, are no news.
      if (std::ranges::any_of(news_since(entry, entries), [&](const GradeRecord& one) {
            return one.batch != undone.batch && one.batch != batch;
          }))
        throw StaleAct("The case has changed since your grade, so that stays as it is.");
      GradeRecord undoing{.grade = undone.grade,
                          .grader = undone.grader,
                          .time = timestamp(),
                          .batch = batch,
                          .undoes = entry};
      undoing.part = undone.part;
      log_grade(store_, number, std::move(undoing), request);
      take_back(number);
      if (!store_.groups.is_reserved(number)) store_.models.outdate(Refit::with_new_grades);
    }
  });
}

}  // namespace saccade
