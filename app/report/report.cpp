#include "app/report/report.h"

#include <fmt/ranges.h>
#include <numeric>

#include "app/report/figures.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "sources/folder.h"
#include "workflow/advice.h"

namespace saccade {
namespace {

/// A table may have millions of rows, and a page with them all would not open.
constexpr std::size_t kMostRowsListed = 20'000;

bool of_exams(const ScreeningRun& run) { return run.inputs.profile.source == Source::stills; }

/// Every exam; of a table's rows, those that are most suspect.
std::vector<std::size_t> listed_places(const ScreeningRun& run) {
  std::vector<std::size_t> places(run.verdicts.size());
  std::iota(places.begin(), places.end(), 0);
  if (of_exams(run) || places.size() <= kMostRowsListed) return places;
  std::ranges::partial_sort(places, places.begin() + kMostRowsListed, std::greater(), [&](std::size_t i) {
    return std::tuple(run.verdicts[i].suspect, run.verdicts[i].score, places.size() - i);
  });
  places.resize(kMostRowsListed);
  return places;
}

/// Whether the photographs cannot show both eyes.
bool is_one_eye(std::span<const Photo> photos) {
  if (photos.empty() || photos[0].part.empty()) return photos.size() == 1;
  return std::ranges::count(photos, photos[0].part, &Photo::part) == std::ssize(photos);
}

Json json_of(const Photo& photo, std::size_t number) {
  const Description& found = photo.description;
  return {{"name", photo.name},
          {"eye", photo.part},
          {"status", name_of(found.status)},
          {"reason", found.reason},
          {"picture", found.status == Status::unreadable ? "" : report_picture(number)},
          {"lesions", listing_of(photo.extractor).extractor.remarks(found).summary}};
}

Json json_of(const Severity& severity, const Question& question) {
  Json eyes = Json::array();
  for (const Severity::Part& part : severity.parts) {
    const int level = part.likeliest_level();
    eyes.push_back({{"eye", part.name},
                    {"grade", level},
                    {"name", lower_case(question.levels.at(level).name)},
                    {"maculopathy", part.complication}});
  }
  return {{"urgency", severity.urgency}, {"eyes", eyes}};
}

/// The array of Exam in report.js, made safe to stand inside a script element.
std::string exam_data(const ScreeningRun& run) {
  std::string text = "[";
  std::size_t number = 0;
  const Extractor& extractor = listing_of(run.inputs.profile.extractor).extractor;
  for (const std::size_t i : listed_places(run)) {
    const Verdict& verdict = run.verdicts[i];
    const Case& one = run.inputs.cases[i];
    Json photos = Json::array();
    for (const Photo& photo : extractor.judged_together(one.photos))
      photos.push_back(json_of(photo, number++));
    const Json exam{
        {"id", verdict.id},
        {"score", verdict.score ? Json(*verdict.score) : Json()},
        {"suspect", verdict.suspect},
        {"status", name_of(verdict.status)},
        {"grade", one.grade ? one.grade->text() : ""},
        {"reason", verdict.reason},
        {"outcome", name_of(verdict.action)},
        {"severity", verdict.severity ? json_of(*verdict.severity, run.model.task.question) : Json()},
        {"isRow", !of_exams(run)},
        {"oneEye", run.inputs.profile.encoder.empty() && is_one_eye(one.photos)},
        {"photos", photos}};
    if (text.size() > 1) text += ",\n";
    for (const char c : json_text(exam)) text.append(c == '<' ? "\\u003c" : std::string_view(&c, 1));
  }
  return text + "]";
}

/// The run's own line, and then each other one at which grades by level hold both classes.
Json performance_panels(const ScreeningRun& run) {
  const Question& own = run.model.task.question;
  Json panels = Json::array();
  for (const Question::Line& line : own.lines) {
    const Question question = own.at(line.name);
    const bool is_own = question.refer_from == own.refer_from;
    if (!is_own && !own.by_level) continue;
    std::vector<Outcome> outcomes;
    for (std::size_t i = 0; const Case& one : run.inputs.cases) {
      if (const Verdict& verdict = run.verdicts[i++]; one.grade)
        outcomes.push_back(outcome_of(verdict, *one.grade, one.group, question));
    }
    const Performance figures = measure_performance(outcomes);
    if (figures.cases == 0 || (!is_own && !figures.auc)) continue;
    panels.insert(is_own ? panels.begin() : panels.end(),
                  Json{{"line", line.meaning},
                       {"plot", figures.auc ? roc_plot(figures) : ""},
                       {"diseased", figures.diseased},
                       {"healthy", figures.healthy},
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

Json summary_values(const ScreeningRun& run, bool drawn) {
  const Json panels = performance_panels(run);
  const auto drift = std::ranges::find(run.notices, "drift", &Notice::kind);
  const Model& model = run.model;
  std::vector<std::string> findings, thresholds;
  for (const auto& [finding, threshold] : run.thresholds) {
    findings.push_back(finding);
    thresholds.push_back(fmt::format("{:.3f}", threshold));
  }
  if (findings.empty())
    std::tie(findings, thresholds) = std::pair(std::vector{model.task.question.line().meaning},
                                               std::vector{fmt::format("{:.3f}", model.threshold)});
  return {{"stills", of_exams(run)},
          {"detectors", model.task.profile.detectors},
          {"source", run.model_source.empty() ? "the shipped model" : run.model_source},
          {"provisional", model.classifier && model.provisional},
          {"doubt", model.doubt == Doubt::none ? "" : caution_in_words(model)},
          {"validation", run.validation},
          {"drift", drift == run.notices.end() ? "" : drift->text},
          {"cut", !of_exams(run) && run.tally.all > kMostRowsListed},
          {"most_listed", kMostRowsListed},
          {"model", run.model_hash},
          {"line", fmt::format("{}", fmt::join(findings, " or "))},
          {"threshold", fmt::format("{}", fmt::join(thresholds, " or "))},
          {"drawn", drawn},
          {"exams", run.tally.all},
          {"urgent", run.tally.urgent},
          {"any_urgent", run.tally.urgent > 0},
          {"normal", run.tally.normal},
          {"suspect", run.tally.suspect},
          {"retake", run.tally.ungradable + run.tally.unreadable},
          {"graded", !panels.empty()},
          {"panels", panels}};
}

std::string report_page(const ScreeningRun& run, bool drawn) {
  Json values = summary_values(run, drawn);
  for (const auto& [name, style] : run.inputs.profile.legend)
    values["legend"].push_back({{"name", name}, {"mark", style}});
  values["specks"] = run.specks() > 0 ? counted(run.specks(), "place") : "";
  values["script"] = report_asset("report.js");
  values["data"] = exam_data(run);
  return render_page("report.html", values);
}

}  // namespace saccade
