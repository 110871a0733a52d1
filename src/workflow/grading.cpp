// The two halves of a round of grading.

#include "base/hash.h"
#include "base/text.h"
#include "study/audit/audit_sample.h"
#include "study/grading/grades.h"
#include "study/training/queries.h"
#include "workflow/proof.h"
#include "workflow/study.h"

namespace saccade {
namespace {

std::vector<Case> ask_for_audit(Store& store, std::optional<std::size_t> count, Observer& observer) {
  if (count == 0U) {
    cancel_draw(store);
    observer.step("The last draw is cancelled. Performance: " + proof_in_words(audit_of(store)));
    return {};
  }
  std::vector<Case> cases;
  bool was_finished = false;
  store.write([&] {
    was_finished = audit_sample(store).finished();
    if (count || audit_sample(store).cases.empty()) draw_audit(store, count.value_or(kUsualAuditSize));
    cases = next_audit_cases(store, count.value_or(SIZE_MAX));
  });
  const AuditSample sample = audit_sample(store);
  if (was_finished && !sample.finished()) {
    observer.step(
        "What the finished audit showed stays in the status and the report. Until its first grade, "
        "--audit -n 0 cancels this draw.");
  }
  observer.step(fmt::format("The audit has {}, of which {} wait for a grade. {}",
                            counted(sample.cases.size(), "case"), sample.waiting().size(),
                            !cases.empty()       ? "Grade them without looking at any screening result."
                            : sample.undrawn > 0 ? "To draw more, give -n."
                                                 : "The reserve has no more."));
  return cases;
}

/// A grade for what is there now would go to what was there before.
bool has_changed(const Case& one) {
  return std::ranges::any_of(one.photos, [](const Photo& photo) {
    const std::string hash = hash_of_file(photo.path);
    return !hash.empty() && hash != photo.file_hash;
  });
}

/// Chooses further queries in place of those that have changed.
std::vector<Case> choose_unchanged(Store& store, std::size_t wanted, std::vector<Case>& changed) {
  for (std::size_t asked = wanted;; asked *= 2) {
    std::vector<Case> chosen = next_cases(store, asked), cases;
    changed.clear();
    for (Case& one : chosen) {
      if (cases.size() < wanted) (has_changed(one) ? changed : cases).push_back(std::move(one));
    }
    if (cases.size() == wanted || chosen.size() < asked) return cases;
  }
}

Cells sheet_for_one_finding(Store& store, std::optional<std::size_t> count, bool for_audit,
                            Observer& observer) {
  std::vector<Case> cases, changed;
  if (for_audit) {
    for (Case& one : ask_for_audit(store, count, observer))
      (has_changed(one) ? changed : cases).push_back(std::move(one));
  } else {
    cases = choose_unchanged(store, count.value_or(10), changed);
  }
  observer.notice_each("skipped", changed, [](const Case& one) {
    return fmt::format(
        R"(Passed over case "{}", since a photograph has changed since it was added. Put it back, or add it again.)",
        one.id);
  });
  const std::vector<StoredVideo> videos = store.media.videos();
  Cells sheet{{"case", "grade"}};
  for (const Case& one : cases) {
    sheet.push_back({one.id, ""});
    for (const Photo& photo : one.photos) sheet.back().push_back(photo.path);
    while (sheet[0].size() < sheet.back().size())
      sheet[0].push_back(fmt::format("photo_{}", sheet[0].size() - 1));
  }
  if (!videos.empty()) sheet[0].emplace_back("file");
  for (std::size_t i = 0; i < cases.size(); ++i) {
    sheet[i + 1].resize(sheet[0].size());
    if (const auto video =
            std::ranges::find(videos, cases[i].frame.value_or(Frame()).video, &StoredVideo::name);
        video != videos.end())
      sheet[i + 1].back() = video->path;
  }
  if (cases.empty() && !for_audit) observer.step("No case is left to grade.");
  return sheet;
}

void tell_taught(const Taught& taught, Observer& observer) {
  observer.notice_each("identity", taught.repairs, [](const auto& ids) {
    return fmt::format(R"(Took "{}" for case "{}".)", ids.first, ids.second);
  });
  observer.step(
      fmt::format("Recorded {}{}.", counted(taught.recorded, "grade"),
                  taught.corrections > 0 ? ", with " + counted(taught.corrections, "correction") : ""));
  if (taught.known > 0)
    observer.step(fmt::format("Skipped {} that the study has already.", counted(taught.known, "grade")));
  if (taught.outdated > 0)
    observer.notice({"grades", fmt::format("Kept {} in the log only, since a later one holds.",
                                           counted(taught.outdated, "grade"))});
  if (taught.partial > 0)
    observer.notice(
        {"grades", fmt::format("The model still decides {}, since the grades do not cover every photograph.",
                               counted(taught.partial, "case"))});
  if (taught.disputes > 0)
    observer.notice(
        {"grades", fmt::format("Graders differ on {}. The higher grade holds until another is given.",
                               counted(taught.disputes, "case"))});
  if (taught.blank > 0) observer.step(fmt::format("Skipped {} with no grade.", counted(taught.blank, "row")));
  if (taught.reserved > 0)
    observer.step(
        fmt::format("The audit's reserve keeps {} out of training.", counted(taught.reserved, "grade")));
}

}  // namespace

Cells next(Store& store, std::optional<std::size_t> count, bool for_audit, Observer& observer) {
  if (count == 0U && !for_audit) throw Error("-n 0 only cancels an audit's draw, with --audit.");
  if (store.findings().empty()) return sheet_for_one_finding(store, count, for_audit, observer);
  Cells all(1);
  store.for_each_finding([&] {
    Cells sheet = sheet_for_one_finding(store, count, for_audit, observer);
    for (std::vector<std::string>& row : sheet)
      row.insert(row.begin() + 2, &row == sheet.data() ? "finding" : store.asked().name);
    if (sheet[0].size() > all[0].size()) all[0] = sheet[0];
    all.insert(all.end(), sheet.begin() + 1, sheet.end());
  });
  for (std::vector<std::string>& row : all) row.resize(all[0].size());
  return all;
}

void teach(Store& store, const std::function<GradeSheet(const Question&)>& read, const std::string& grader,
           Observer& observer) {
  std::vector<GradeSheet> sheets;
  std::vector<std::pair<std::string, Taught>> lessons;
  store.for_each_finding([&] { sheets.push_back(read(store.question())); });
  if (!sheets.front().columns.empty()) observer.step(sheets.front().columns);
  store.write([&] {
    store.for_each_finding([&] {
      Taught taught = record_sheet(store, std::move(sheets.at(lessons.size())), grader_name(grader));
      if (sheets.size() > 1) taught.blank = 0;  // most are another finding's rows
      lessons.emplace_back(store.asked().name, std::move(taught));
    });
  });

  bool any_reserved = false;
  for (const auto& [finding, taught] : lessons) {
    if (!finding.empty()) observer.step(fmt::format("For {}:", finding));
    tell_taught(taught, observer);
    any_reserved = any_reserved || taught.reserved > 0;
  }
  // This fits the models. The grades are safe by now, and graders on the page can save theirs meanwhile.
  try {
    tell_where_it_stands(store, observer);
    if (any_reserved)
      store.for_each_finding([&] { observer.step("Performance: " + proof_in_words(audit_of(store))); });
  } catch (const Error& fault) {
    observer.notice(
        {"outdated", fmt::format("The grades are recorded, but the model could not be brought up to date. {}",
                                 fault.what())});
  }
}

}  // namespace saccade
