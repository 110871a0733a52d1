// The two halves of a round of grading.

#include "app/cli/open_study.h"
#include "app/cli/terminal.h"
#include "app/report/audit_report.h"
#include "core/study/audit_sample.h"
#include "core/study/grades.h"
#include "core/study/loop.h"
#include "core/study/videos.h"
#include "core/table/csv_writer.h"
#include "core/table/frame_table.h"
#include "core/table/text.h"

namespace saccade {
namespace {

std::vector<StoredCase> ask_for_audit(Study& study, std::optional<std::size_t> count) {
  std::vector<StoredCase> cases;
  study.write([&] {
    if (count || audit_sample(study).cases.empty()) draw_audit(study, count.value_or(kUsualAuditSize));
    cases = next_audit_cases(study, count.value_or(SIZE_MAX));
  });
  const AuditSample sample = audit_sample(study);
  say(fmt::format("The audit has {}, of which {} wait for a grade. {}", counted(sample.cases.size(), "case"),
                  sample.waiting().size(),
                  !cases.empty()       ? "Grade them without looking at any screening result."
                  : sample.undrawn > 0 ? "To draw more, give -n."
                                       : "The reserve has no more."));
  return cases;
}

}  // namespace

ExitStatus next(const NextOptions& options) {
  const std::unique_ptr<Study> study = open_study(options.study);
  const std::vector<StoredCase> cases =
      options.audit ? ask_for_audit(*study, options.count) : next_cases(*study, options.count.value_or(10));
  const std::vector<StoredVideo> videos = stored_videos(*study);
  std::size_t most_photos = 0;
  for (const StoredCase& one : cases) most_photos = std::max(most_photos, one.photos.size());
  // There is no score here, since it would lead the grader.
  std::vector<std::string> header{"case", "grade"};
  for (std::size_t i = 1; i <= most_photos; ++i) header.push_back(fmt::format("photo_{}", i));
  if (!videos.empty()) header.emplace_back("file");
  fmt::print("{}", csv_line(header));
  for (const StoredCase& one : cases) {
    std::vector<std::string> cells{one.record.id, ""};
    for (const StoredPhoto& photo : one.photos) cells.push_back(photo.path);
    if (const auto video = std::ranges::find(videos, split_frame_id(one.record.id).video, &StoredVideo::name);
        video != videos.end())
      cells.push_back(video->path);
    cells.resize(header.size());
    fmt::print("{}", csv_line(cells));
  }
  if (cases.empty() && !options.audit) say("No case is left to grade.");
  return kDone;
}

ExitStatus teach(const TeachOptions& options) {
  const std::unique_ptr<Study> study = open_study(options.study);
  const Taught taught = teach(*study, options.grades, grader_name(options.grader));
  say_each(taught.repairs,
           [](const auto& ids) { return fmt::format(R"(Took "{}" for case "{}".)", ids.first, ids.second); });
  say(fmt::format("Recorded {}{}.", counted(taught.recorded, "grade"),
                  taught.corrections > 0 ? ", with " + counted(taught.corrections, "correction") : ""));
  if (taught.known > 0)
    say(fmt::format("Skipped {} that the study has already.", counted(taught.known, "grade")));
  if (taught.blank > 0) say(fmt::format("Skipped {} with no grade.", counted(taught.blank, "row")));
  if (taught.reserved > 0)
    say(fmt::format("The audit's reserve keeps {} out of training.", counted(taught.reserved, "grade")));
  say_where_it_stands(status_of(*study));
  if (taught.reserved > 0) say("Performance: " + proof_in_words(audit_of(*study)));
  return kDone;
}

}  // namespace saccade
