#include "core/study/worklist.h"

#include "core/hash.h"
#include "core/model/decide.h"
#include "core/study/cases.h"
#include "core/table/frame_table.h"

namespace saccade {
namespace {

/// A case with no score is referred at any threshold.
double rank_of(const Screened& one) { return one.opinion.score.value_or(2); }

bool continues(const Screened& last, const Screened& next) {
  constexpr std::uint32_t kGap = 2;  // a lesion slips out of view for a moment
  const FrameName before = split_frame_id(last.opinion.id);
  const FrameName after = split_frame_id(next.opinion.id);
  const bool alike = last.grade || next.grade ? last.grade == next.grade
                                              : last.opinion.suspect && next.opinion.suspect &&
                                                    last.opinion.status == next.opinion.status;
  return alike && before.video == after.video && after.frame - before.frame - 1 <= kGap;
}

void append(std::vector<ReviewItem>& items, std::span<const Screened> cases, std::uint32_t place,
            bool joins) {
  if (!joins || items.empty() || items.back().places.size() == ReviewItem::kMostFrames ||
      !continues(cases[items.back().places.back()], cases[place]))
    items.push_back({{}, place});
  ReviewItem& item = items.back();
  item.places.push_back(place);
  if (rank_of(cases[place]) > rank_of(cases[item.peak])) item.peak = place;
}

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

Verdict Screened::decision(ReferralLine line) const {
  Verdict verdict = opinion;
  if (grade) override_with(*grade, line, verdict);
  return verdict;
}

std::vector<Screened> screen_study(Study& study, const Model& model) {
  constexpr std::size_t kPart = 8192;
  std::vector<Screened> screened;
  for (std::vector<StoredCase> part;
       !(part = cases_from(study, screened.empty() ? 0 : screened.back().number + 1, kPart)).empty();) {
    std::vector<const Case*> records;
    for (const StoredCase& one : part) {
      if (!one.record.features.empty() && one.record.features.size() != model.task.extractor.columns.size())
        throw Error("{}: another command changed the study's features. Try again.", study.path().string());
      records.push_back(&one.record);
    }
    std::vector<Verdict> verdicts = decide(records, model);
    for (std::size_t i = 0; i < part.size(); ++i)
      screened.push_back({part[i].number, std::move(verdicts[i]), part[i].record.grade, part[i].seconds,
                          part[i].last_entry});
  }
  return screened;
}

std::vector<Verdict> decisions_of(std::span<const Screened> cases, ReferralLine line) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(cases.size());
  for (const Screened& one : cases) verdicts.push_back(one.decision(line));
  return verdicts;
}

Worklist worklist_of(std::span<const Screened> cases, bool are_frames, std::vector<std::int64_t> withheld,
                     std::uint64_t seed) {
  std::ranges::sort(withheld);
  Worklist list;
  std::vector<std::pair<double, std::uint32_t>> spot_checks;
  for (std::uint32_t place = 0; place < cases.size(); ++place) {
    const Screened& one = cases[place];
    if (std::ranges::binary_search(withheld, one.number)) {
      list.withheld.push_back(place);
      continue;
    }
    if (one.grade || one.opinion.suspect)
      append(one.grade ? list.decided : list.open, cases, place, are_frames);
    const double lot = as_share(hash_of("review " + one.opinion.id, seed));
    if (!one.opinion.suspect && lot < Worklist::kSpotCheckShare) spot_checks.emplace_back(lot, place);
  }
  std::ranges::sort(spot_checks);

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
      ranks[place] = referred[after];
  }
  std::ranges::stable_sort(list.open, std::greater(),
                           [&](const ReviewItem& item) { return ranks[item.peak]; });
  std::ranges::stable_sort(list.decided, std::greater(),
                           [&](const ReviewItem& item) { return cases[item.peak].last_entry; });
  return list;
}

}  // namespace saccade
