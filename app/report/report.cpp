#include "app/report/report.h"

#include <algorithm>
#include <numeric>

#include "app/report/figures.h"
#include "app/report/json_text.h"

#include "core/table/text.h"
#include "imaging/analyse/folder.h"

namespace saccade {

namespace {

/// A table may have millions of rows, and a page with them all would not open.
constexpr std::size_t kMostRowsListed = 20'000;

/// Every exam; of a table's rows, those that are most suspect.
std::vector<std::size_t> listed_places(const RunRecord& run, std::span<const Verdict> verdicts) {
  std::vector<std::size_t> places(verdicts.size());
  std::iota(places.begin(), places.end(), 0);
  if (run.detectors || places.size() <= kMostRowsListed) return places;
  std::ranges::stable_sort(places, std::greater(),
                           [&](std::size_t i) { return std::pair(verdicts[i].suspect, verdicts[i].score); });
  places.resize(kMostRowsListed);
  return places;
}

/// Whether the photographs cannot show both eyes.
bool is_one_eye(const Exam& exam) {
  if (exam.photos.empty()) return false;
  const Eye first = exam.photos.front().eye;
  if (first == Eye::unknown) return exam.photos.size() == 1;
  return std::ranges::all_of(exam.photos, [&](const Photo& photo) { return photo.eye == first; });
}

/// "2 microaneurysms, 1 soft exudate", or by kind if the detectors name no types.
std::string lesions_in_words(const PhotoSummary& summary) {
  if (summary.types[static_cast<std::size_t>(LesionType::unknown)] > 0)
    return fmt::format("{} red and {} bright lesions", summary.lesions[kRed], summary.lesions[kBright]);
  std::string words;
  for (std::size_t type = 0; type < kLesionTypes; ++type) {
    if (summary.types[type] == 0) continue;
    words.append(words.empty() ? "" : ", ")
        .append(counted(summary.types[type], name_of(static_cast<LesionType>(type))));
  }
  return words.empty() ? "no likely lesion" : words;
}

Json json_of(const Photo& photo, std::size_t number) {
  const PhotoSummary& summary = photo.summary;
  return {{"name", photo.name},
          {"eye", name_of(photo.eye)},
          {"status", name_of(summary.status)},
          {"reason", summary.reason},
          {"picture", summary.status == Status::unreadable ? "" : report_picture(number)},
          {"lesions", lesions_in_words(summary)}};
}

/// The array of Exam in report.js, made safe to stand inside a script element.
std::string exam_data(const RunRecord& run, std::span<const Exam> exams, std::span<const Verdict> verdicts) {
  std::string text = "[";
  std::size_t number = 0;
  for (const std::size_t i : listed_places(run, verdicts)) {
    const Verdict& verdict = verdicts[i];
    const std::optional<Grade>& grade = exams[i].record.grade;
    Json photos = Json::array();
    for (const Photo& photo : exams[i].photos) photos.push_back(json_of(photo, number++));
    const Json exam{{"id", verdict.id},
                    {"score", verdict.score ? Json(*verdict.score) : Json()},
                    {"suspect", verdict.suspect},
                    {"status", name_of(verdict.status)},
                    {"grade", grade ? grade->text() : ""},
                    {"reason", verdict.reason},
                    {"isRow", !run.detectors},
                    {"oneEye", is_one_eye(exams[i])},
                    {"photos", photos}};
    if (text.size() > 1) text += ",\n";
    for (const char c : json_text(exam)) text.append(c == '<' ? "\\u003c" : std::string_view(&c, 1));
  }
  return text + "]";
}

/// One panel for each line at which the grades hold both classes, the run's own line first.
mustache::list performance_panels(const RunRecord& run, std::span<const Exam> exams,
                                  std::span<const Verdict> verdicts) {
  mustache::list panels;
  for (const ReferralLine line :
       {run.line, run.line == ReferralLine::any ? ReferralLine::moderate : ReferralLine::any}) {
    std::vector<Outcome> outcomes;
    for (std::size_t i = 0; i < exams.size(); ++i) {
      const Case& record = exams[i].record;
      if (record.grade) outcomes.push_back(outcome_of(verdicts[i], *record.grade, record.group, line));
    }
    const Performance figures = measure_performance(outcomes);
    if (figures.cases == 0 || (line != run.line && !(figures.auc && run.detectors))) continue;
    panels.push_back(mustache::object{{"line", disease_at(line, run.extractor)},
                                      {"plot", figures.auc ? roc_plot(figures) : ""},
                                      {"diseased", std::to_string(figures.diseased)},
                                      {"healthy", std::to_string(figures.healthy)},
                                      {"auc", in_words(figures.auc)},
                                      {"sensitivity", in_words(figures.sensitivity)},
                                      {"specificity", in_words(figures.specificity)},
                                      {"ungradable_rate", in_words(figures.ungradable_rate)}});
  }
  return panels;
}

}  // namespace

std::string report_picture(std::size_t number) {
  return fmt::format("{}/{:06}.jpg", kReportPictures, number + 1);
}

mustache::object summary_values(const RunRecord& run, std::span<const Exam> exams,
                                std::span<const Verdict> verdicts) {
  const mustache::list panels = performance_panels(run, exams, verdicts);
  return {{"fundus", run.detectors.has_value()},
          {"detectors", std::string(run.detectors ? name_of(*run.detectors) : "")},
          {"source", run.model_source.empty() ? "the shipped model" : run.model_source},
          {"provisional", run.provisional},
          {"validated", !run.validation.empty()},
          {"validation", run.validation},
          {"drifted", !run.drift.empty()},
          {"drift", run.drift},
          {"cut", !run.detectors && exams.size() > kMostRowsListed},
          {"most_listed", std::to_string(kMostRowsListed)},
          {"model", run.model_hash},
          {"line", disease_at(run.line, run.extractor)},
          {"threshold", fmt::format("{:.3f}", run.threshold)},
          {"drawn", run.drawn},
          {"exams", std::to_string(run.tally.exams)},
          {"normal", std::to_string(run.tally.normal)},
          {"suspect", std::to_string(run.tally.suspect)},
          {"retake", std::to_string(run.tally.ungradable + run.tally.unreadable)},
          {"graded", !panels.empty()},
          {"panels", panels}};
}

std::string report_page(const RunRecord& run, std::span<const Exam> exams,
                        std::span<const Verdict> verdicts) {
  mustache::object values = summary_values(run, exams, verdicts);
  values.emplace("typed", run.detectors == DetectorSet::standard);
  values.emplace("specks", run.specks > 0 ? counted(run.specks, "place") : "");
  values.emplace("dusty", run.specks > 0);
  values.emplace("script", std::string(report_asset("report.js")));
  values.emplace("data", exam_data(run, exams, verdicts));
  return render_page("report.html", std::move(values));
}

}  // namespace saccade
