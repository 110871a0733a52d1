#include "workflow/programme/results.h"

#include "base/text.h"
#include "extract/catalogue.h"
#include "learn/model/decide.h"
#include "learn/model/model_file.h"
#include "study/grading/confirmation.h"
#include "study/grading/standing.h"
#include "study/training/models.h"
#include "workflow/eyes.h"

namespace saccade {
namespace {

bool is_final(Action outcome) { return outcome != Action::retake && outcome != Action::incomplete; }

/// The last grade that covers the eye.
std::optional<Grade> grade_of_eye(std::span<const GradeRecord> entries, const std::string& eye) {
  std::optional<Grade> grade;
  for (const GradeRecord& entry : not_undone(entries)) {
    if (entry.part == eye && entry.older_than == 0)
      grade = entry.asked.purpose == Purpose::arrival ? std::nullopt : std::optional(entry.grade);
    if (entry.part.empty() && !eye.empty()) grade.reset();  // it speaks of the worse eye only
  }
  return grade;
}

Json json_of(const std::string& name, const EyeState& eye, std::optional<Grade> grade,
             const Question& question) {
  const int level = eye.graded != nullptr ? eye.graded->likeliest_level() : 0;
  // That no disease was seen in a poor picture does not make it grade 0.
  const bool graded = eye.graded != nullptr && (level > 0 || eye.status == Status::ok);
  Json fields{{"eye", name},
              {"status", name_of(eye.status)},
              {"flaw", eye.flaw},
              {"grade", graded ? Json(level) : Json()},
              {"maculopathy", graded && eye.graded->complication >= 0.5F},
              {"physician", nullptr}};
  if (grade)
    fields["physician"] = {{"grade", grade->exact_text(question)},
                           {"maculopathy", grade->has(Grade::kComplication)},
                           {"other_disease", grade->has(Grade::kOtherDisease)}};
  return fields;
}

std::string missing_eye(const std::map<std::string, EyeState>& eyes) {
  if (eyes.size() > 1) return "";
  return eyes.contains("left") ? "right eye" : eyes.contains("right") ? "left eye" : "other eye";
}

/// What the photographer should do while the patient is in the chair.
Json advice_for(const std::map<std::string, EyeState>& eyes, const Case& exam, const Verdict& decision,
                bool excused) {
  Json advice = Json::array();
  for (const auto& [name, eye] : eyes) {
    if (eye.status == Status::ok || decision.status == Status::ok) continue;
    const std::string subject = name.empty() ? "a picture" : name + " eye";
    const bool is_adjective = eye.flaw == "blurred" || eye.flaw == "hazy" || eye.flaw == "too dark";
    advice.push_back(eye.flaw.starts_with("both")
                         ? eye.flaw
                         : fmt::format("{}{} {}, take it again", subject, is_adjective ? "" : ":", eye.flaw));
  }
  if (advice.empty() && decision.status != Status::ok) advice.push_back("take both eyes again");
  if (const std::string missing = missing_eye(eyes); !missing.empty() && !excused) {
    const auto good = std::ranges::count(exam.photos, Status::ok,
                                         [](const Photo& photo) { return photo.description.status; });
    if (good == 2 && advice.empty() && !eyes.contains(""))
      advice.push_back(fmt::format("both pictures are of a {} eye", eyes.begin()->first));
    advice.push_back(missing + " missing");
  }
  if (advice.empty()) advice.push_back("done");
  return advice;
}

/// Nobody is cleared on one eye, unless someone has said why there is no other.
void heed_missing_eye(const std::string& missing, const std::string& excuse, Verdict& decision) {
  if (missing.empty() || decision.action < Action::incomplete) return;
  if (excuse.empty() && decision.action == Action::clear)
    decision.reason += fmt::format("; the {} is missing", missing);
  decision.action = excuse.empty() ? Action::incomplete : Action::clear;
}

void issue(Store& store, std::int64_t number, const NumberedModel& in_use, const std::string& model_hash) {
  const Case exam = store.cases.load(number).record;
  const std::string excuse = store.exams.find(number).value().excuse;
  const Question& question = in_use.model.task.question;
  const Verdict opinion = decide({&exam, 1}, in_use.model).front();
  Verdict decision = opinion;
  if (exam.grade) override_with(*exam.grade, question, decision);
  const bool held = hold_for_second_grader(store, number, opinion, decision);
  const std::map<std::string, EyeState> eyes = eyes_of(exam, opinion);
  // Two pictures whose eyes nobody knows are taken for both, as `screen` takes them.
  const std::string missing = eyes.contains("") && exam.photos.size() != 1 ? "" : missing_eye(eyes);
  heed_missing_eye(missing, excuse, decision);

  const std::vector<GradeRecord> entries = store.grades.of(number);
  const bool by_physician =
      exam.grade && !held && (decision.reason != opinion.reason || exam.grade->refers_at(question) == true);
  ExamState state{decision.action, opinion.action, by_physician ? Standing(entries).given.back().grader : ""};
  // A physician who could not grade it has not overruled the model's referral.
  const bool settled =
      by_physician && (decision.status == Status::ok || exam.grade.value().signs > Grade::kSignsAsked);
  if (!is_final(state.outcome)) state.waits = Waits::for_photographer;
  if (state.outcome <= Action::refer && !settled)
    state.waits = by_physician ? Waits::for_photographer : Waits::for_physician;
  Json content{{"outcome", name_of(state.outcome)},
               {"reason", decision.reason},
               {"decided_by", state.decided_by},
               {"eyes", Json::array()},
               {"excuse", missing.empty() ? "" : excuse},
               {"advice", advice_for(eyes, exam, decision, missing.empty() || !excuse.empty())}};
  for (const auto& [name, eye] : eyes)
    content["eyes"].push_back(json_of(name, eye, grade_of_eye(entries, name), question));

  const std::vector<IssuedResult> earlier = store.exams.results(number);
  const auto as_stored = [](const IssuedResult& one) { return Json::parse(one.content); };
  if (!earlier.empty() && as_stored(earlier.back()).at("decision") == Json::parse(json_text(content)))
    return store.exams.settle(number, state, std::nullopt);
  const bool amends = std::ranges::any_of(
      earlier, [&](const IssuedResult& one) { return as_stored(one).at("final") == true; });
  const Json stored{{"decision", content},
                    {"final", is_final(state.outcome)},
                    {"model", in_use.number},
                    {"score", opinion.score ? Json(*opinion.score) : Json()},
                    {"line", question.line().meaning}};
  store.exams.settle(number, state,
                     IssuedResult{0, number, timestamp(), model_hash, amends, json_text(stored)});
}

}  // namespace

void require_fundus_study(Store& store) {
  const std::optional<Profile> own = store.profile();
  const Profile profile = own ? *own : profiles_for(store.settings.get().detectors, store.encoder()).front();
  if (!profile.question().by_level || !has_detectors(profile) || !store.findings().empty())
    throw Error(R"({}: a screening programme needs a study of fundus exams. Any other has "saccade grade".)",
                store.path().string());
}

bool issue_due_results(Store& store, std::span<const std::int64_t> only) {
  constexpr std::size_t kAtOnce = 100;
  if (store.exams.due(1).empty()) return false;
  if (store.models.latest() == 0) update_model(store);
  std::vector<std::int64_t> due;
  store.write([&] {
    const std::optional<NumberedModel> in_use = stored_model_in_use(store);
    if (!in_use) throw Error("{}: there is no model to issue results with.", store.path().string());
    const std::string hash = hash_of(in_use->model);
    due = only.empty() ? store.exams.due(kAtOnce) : std::vector(only.begin(), only.end());
    std::erase_if(due, [&](std::int64_t number) { return !store.exams.is_due(number); });
    for (const std::int64_t number : due) issue(store, number, *in_use, hash);
  });
  return due.size() == kAtOnce;
}

Json json_of(const ExamRecord& exam, const IssuedResult& result) {
  Json fields{{"case", exam.case_number}, {"id", exam.id}};
  for (const auto& [name, value] : kVisitFields) fields[name] = exam.visit.*value;
  if (result.number == 0) return fields;
  const Json stored = Json::parse(result.content);
  fields.update(stored.at("decision"));
  fields.update({{"result", result.number},
                 {"issued", result.time},
                 {"status", result.amends                ? "amended"
                            : stored.at("final") == true ? "final"
                                                         : "preliminary"},
                 {"score", stored.at("score")},
                 {"line", stored.at("line")},
                 {"model", stored.at("model")},
                 {"model_hash", result.model_hash}});
  return fields;
}

Json json_of(Store& store, const ExamRecord& exam) {
  const std::vector<IssuedResult> results = store.exams.results(exam.case_number);
  return json_of(exam, results.empty() ? IssuedResult() : results.back());
}

}  // namespace saccade
