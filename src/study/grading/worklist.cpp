#include "study/grading/worklist.h"

#include "base/hash.h"
#include "cases/events.h"
#include "cases/findings.h"
#include "learn/model/decide.h"
#include "study/grading/confirmation.h"
#include "study/training/models.h"

namespace saccade {
namespace {

/// A case with no score is referred at any threshold.
double rank_of(const Screened& one) {
  const Verdict& opinion = one.opinion;
  return opinion.action == Action::urgent ? 3 + opinion.severity->urgency : opinion.score.value_or(2);
}

/// Frames join into runs as they do into events, and graded ones if their grades are the same.
std::vector<ReviewItem> items_of(std::span<const Screened> cases, std::span<const std::uint32_t> places,
                                 std::uint32_t gap) {
  std::vector<ReviewItem> items;
  std::vector<RunMember> members;
  for (const std::uint32_t place : places) {
    const Screened& one = cases[place];
    if (!one.frame) {
      items.push_back({{place}, place});
    } else {
      members.push_back(one.grade
                            ? RunMember{place, &*one.frame, 5 * one.grade->least + one.grade->most, true}
                            : RunMember::referred(place, *one.frame, one.opinion.status));
    }
  }
  for (const std::vector<std::uint32_t>& run : join_runs(std::move(members), gap)) {
    for (std::size_t first = 0; first < run.size(); first += ReviewItem::kMostFrames) {
      const auto part = std::span(run).subspan(first, std::min(ReviewItem::kMostFrames, run.size() - first));
      items.push_back({{part.begin(), part.end()}, std::ranges::max(part, {}, [&](std::uint32_t place) {
                         return rank_of(cases[place]);
                       })});
    }
  }
  return items;
}

void screen_part(const Store& store, std::vector<StoredCase> part, const Model& model,
                 std::vector<Screened>& screened) {
  std::vector<Case> records;
  for (StoredCase& one : part) {
    if (!one.record.features.empty() && one.record.features.size() != model.task.profile.columns.size())
      throw Error("{}: another command changed the study's features. Try again.", store.path().string());
    records.push_back(std::move(one.record));
  }
  std::vector<Verdict> verdicts = decide(records, model);
  for (std::size_t i = 0; i < part.size(); ++i)
    screened.push_back({part[i].number, std::move(verdicts[i]), records[i].grade, std::move(records[i].frame),
                        part[i].last_entry});
}

/// Writers wait while this many are read.
constexpr std::size_t kPart = 2048;

/// Highest first.
std::vector<double> ranks_of_referred(const Worklist& list, std::span<const Screened> cases) {
  std::vector<double> ranks;
  for (const std::vector<ReviewItem>* items : {&list.open, &list.decided}) {
    for (const ReviewItem& item : *items) {
      if (cases[item.peak].opinion.suspect) ranks.push_back(rank_of(cases[item.peak]));
    }
  }
  std::ranges::sort(ranks, std::greater());
  return ranks;
}

}  // namespace

Verdict Screened::decision(const Question& question) const {
  Verdict verdict = opinion;
  if (grade) override_with(*grade, question, verdict);
  return verdict;
}

std::vector<Screened> screen_study(Store& store, const Model& model) {
  std::vector<Screened> screened;
  for (std::vector<StoredCase> part;
       !(part = store.cases.from(screened.empty() ? 0 : screened.back().number + 1, kPart)).empty();)
    screen_part(store, std::move(part), model, screened);
  return screened;
}

std::vector<Screened> screen_video(Store& store, const Model& model, const std::string& video) {
  const std::vector<StoredFrame> frames = store.media.frames(video);
  std::vector<Screened> screened;
  for (std::size_t first = 0; first < frames.size(); first += kPart) {
    std::vector<StoredCase> part;
    store.read([&] {
      for (const StoredFrame& frame :
           std::span(frames).subspan(first, std::min(kPart, frames.size() - first)))
        std::ranges::move(store.cases.from(frame.case_number, 1), std::back_inserter(part));
    });
    std::erase_if(part, [&](const StoredCase& one) {
      return one.record.frame.value().video != video;
    });  // removed meanwhile
    screen_part(store, std::move(part), model, screened);
  }
  return screened;
}

std::vector<Verdict> study_decisions(Store& store) {
  std::vector<Verdict> all;
  store.for_each_finding([&] {
    const Model model = model_in_use(store).model;
    const std::vector<Screened> cases = screen_study(store, model);
    std::vector<Verdict> own = decisions_of(cases, model.task.question);
    for (std::size_t i = 0; i < own.size(); ++i)
      hold_for_second_grader(store, cases[i].number, cases[i].opinion, own[i]);
    if (!all.empty() && all.size() != own.size())
      throw Error("{}: cases came or went meanwhile. Try again.", store.path().string());
    add_finding(store.asked().name, std::move(own), all);
  });
  return all;
}

std::vector<Verdict> decisions_of(std::span<const Screened> cases, const Question& question) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(cases.size());
  for (const Screened& one : cases) verdicts.push_back(one.decision(question));
  return verdicts;
}

Worklist worklist_of(std::span<const Screened> cases, std::vector<std::int64_t> withheld, std::uint64_t seed,
                     std::uint32_t event_gap) {
  std::ranges::sort(withheld);
  Worklist list;
  std::vector<std::uint32_t> open, decided;
  std::vector<std::pair<double, std::uint32_t>> spot_checks;
  for (std::uint32_t place = 0; place < cases.size(); ++place) {
    const Screened& one = cases[place];
    if (std::ranges::binary_search(withheld, one.number)) {
      list.withheld.push_back(place);
      continue;
    }
    if (one.grade || one.opinion.suspect) (one.grade ? decided : open).push_back(place);
    const double lot = as_share(hash_of("review " + one.opinion.id, seed));
    if (!one.opinion.suspect && lot < Worklist::kSpotCheckShare) spot_checks.emplace_back(lot, place);
  }
  std::ranges::sort(spot_checks);
  list.open = items_of(cases, open, event_gap);
  list.decided = items_of(cases, decided, event_gap);

  // Spot checks follow every few referred items, and any that are left over come last. Decided ones of both
  // kinds are counted, or a grader who always takes the first item would never reach one.
  const std::vector<double> referred = ranks_of_referred(list, cases);
  const std::size_t stride =
      std::max<std::size_t>(4, referred.size() / std::max<std::size_t>(1, spot_checks.size()));
  std::vector<double> ranks(cases.size());
  std::ranges::transform(cases, ranks.begin(), rank_of);
  for (std::size_t i = 0; i < spot_checks.size(); ++i) {
    const std::uint32_t place = spot_checks[i].second;
    if (cases[place].grade) continue;
    list.open.push_back({{place}, place});
    if (const std::size_t after = (i + 1) * stride - 1; after < referred.size())
      ranks[place] = std::min(referred[after], 2.0);  // after all urgent cases
  }
  std::ranges::stable_sort(list.open, std::greater(),
                           [&](const ReviewItem& item) { return ranks[item.peak]; });
  std::ranges::stable_sort(list.decided, std::greater(),
                           [&](const ReviewItem& item) { return cases[item.peak].last_entry; });
  return list;
}

}  // namespace saccade
