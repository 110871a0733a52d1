#include "workflow/screen.h"

#include <unordered_set>

#include "base/text.h"
#include "cases/findings.h"
#include "cases/likeness.h"
#include "extract/catalogue.h"
#include "learn/model/decide.h"
#include "learn/model/model_file.h"
#include "study/grading/confirmation.h"
#include "study/training/models.h"
#include "workflow/advice.h"
#include "workflow/encoders.h"
#include "workflow/known_photos.h"
#include "workflow/proof.h"
#include "workflow/study.h"

namespace saccade {
namespace {

void choose_shipped_model(ScreeningRun& run, const Profile& profile) {
  run.model = Model::untaught(extractor_catalogue().task_for(profile, run.options.batch.refer_at));
  if (!run.model.can_score())
    throw Error("the {} detectors have no shipped model. Teach a study, and give --study.",
                profile.detectors);
  run.model_hash = listing_of(profile.extractor).extractor.shipped_hash();
}

/// A table of features from an earlier version of the shipped detectors is screened by that version's model.
std::vector<Profile> accepted_profiles(const ScreeningRun& run) {
  std::vector<Profile> profiles{run.model.task.profile};
  if (!run.model_source.empty()) return profiles;
  profiles = profiles_for(profiles[0].detectors);
  std::erase_if(profiles, [&](const Profile& one) { return one.family != run.model.task.profile.family; });
  return profiles;
}

void choose_model(ScreeningRun& run, Store* store, const Context& context) {
  const auto& [batch, study, model_file] = run.options;
  if (store != nullptr) {
    NumberedModel found = model_in_use(*store);
    run.model_source = fmt::format("model {} of {}", found.number, study.filename().string());
    if (!store->asked().alone) run.model_source = "the models of " + study.filename().string();
    run.model = std::move(found.model);
  } else if (!model_file.empty()) {
    run.model_source = model_file.filename();
    run.model = read_model(model_file, extractor_catalogue());
  } else {
    if (!batch.encoder.empty() || !batch.finding.empty())
      throw Error("only fundus exams have a shipped model. Teach a study, and give --study or --model.");
    return choose_shipped_model(run, profiles_for(batch.detectors).front());
  }
  require_encoder(encoder_named(batch.encoder, context), run.model.task.profile, run.model_source);
  const Task task =
      extractor_catalogue().task_for(run.model.task.profile, "");  // throws for detectors that are gone
  const auto differs = [](const std::string& given, const std::string& own) {
    return !given.empty() && given != own;
  };
  if (differs(batch.refer_at, run.model.task.question.line().name) ||
      differs(batch.detectors, task.profile.detectors))
    throw Error("{} has its own referral line and detectors. Change them with \"saccade set\".",
                run.model_source);
  run.model_hash = hash_of(run.model);
}

/// The study's grades decide their own cases, which the report's figures must then leave out.
void apply_grades(Store& store, ScreeningRun& run, std::span<Verdict> verdicts, Observer& observer) {
  std::size_t applied = 0;
  std::size_t strangers = 0;
  store.read([&] {
    std::unordered_set<std::string> graded;
    for (GradeRecord& entry : store.grades.log()) graded.insert(std::move(entry.id));
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      Case& one = run.inputs.cases[i];
      if (!graded.contains(one.id)) continue;
      const auto [stored, number, last_entry] = store.cases.find(one.id).value();
      const bool same = likeness(stored, one) == Likeness::same;
      applied += same && stored.grade ? 1 : 0;
      strangers += same ? 0 : 1;
      if (!same || !stored.grade) continue;
      const Verdict opinion = verdicts[i];
      override_with(stored.grade.value(), run.model.task.question, verdicts[i]);
      hold_for_second_grader(store, number, opinion, verdicts[i]);
      one.grade.reset();
    }
  });
  if (applied > 0) observer.step(fmt::format("The study's grades decide {}.", counted(applied, "case")));
  if (strangers > 0)
    observer.notice(
        {"identity", fmt::format("The model decides {} whose id the study has graded with other content.",
                                 counted(strangers, "case"))});
}

/// Grades are given by the ids in the results, so those must lead to the right exams of the study.
void match_ids(Store& store, std::span<Case> exams, Observer& observer) {
  std::vector<std::string> renamed;
  store.read([&] {
    for (Case& exam : exams) {
      if (exam.photos.empty()) continue;
      adopt_known_id(store, exam);
      name_new_visit(store, exam);
      const std::string id = exam.id;
      const std::optional<StoredCase> stored = store.cases.find(id);
      if (stored && !stored->record.photos.empty()) tell_apart(store, exam);
      if (exam.id != id)
        renamed.push_back(
            fmt::format(R"(The study has another exam "{}", so this one is "{}".)", id, exam.id));
    }
  });
  observer.notice_each("identity", renamed, std::identity());
}

/// By the model of each finding. The run's own model is the first one's.
void decide_all(ScreeningRun& run, Store* store, Observer& observer) {
  if (store == nullptr)
    return add_finding(run.model.task.question.asked.name, decide(run.inputs.cases, run.model), run.verdicts);
  store->for_each_finding([&] {
    const std::string finding = store->asked().name;
    const Model model = run.verdicts.empty() ? run.model : model_in_use(*store).model;
    if (!finding.empty()) run.thresholds[finding] = model.threshold;
    if (!store->asked().alone && model.threshold == 0)
      observer.notice({"provisional",
                       fmt::format("The model for {} cannot yet clear any case. Grade some with and without "
                                   "it, or choose another with --finding.",
                                   finding)});
    std::vector<Verdict> own = decide(run.inputs.cases, model);
    apply_grades(*store, run, own, observer);
    add_finding(finding, std::move(own), run.verdicts);
  });
}

void drop_pictures_of_rows(std::span<Case> cases) {
  for (Case& one : cases) {
    if (!is_described(one)) one.photos.clear();
  }
}

Tally tally_of(std::span<const Verdict> verdicts) {
  Tally tally{.all = verdicts.size()};
  for (const Verdict& verdict : verdicts) {
    if (verdict.status == Status::ok) ++(verdict.suspect ? tally.suspect : tally.normal);
    if (verdict.status == Status::ungradable) ++tally.ungradable;
    if (verdict.status == Status::unreadable) ++tally.unreadable;
    if (verdict.action == Action::urgent) ++tally.urgent;
  }
  return tally;
}

}  // namespace

ScreeningRun screen(const ScreenOptions& options, const Context& context, ResultSink& sink) {
  NoticeLog log(context.observer);
  const Context logged{log, context.worker, context.threads, context.cluster, context.time_limit};
  const std::unique_ptr<Store> store = options.study.empty() ? nullptr : open_study(options.study, logged);
  ScreeningRun run{options};
  if (store) store->choose_finding(options.batch.finding);
  // A finding with no model must be told of before the pictures are read.
  if (store && !store->asked().alone) store->for_each_finding([&] { std::ignore = model_in_use(*store); });
  choose_model(run, store.get(), logged);
  const Model& model = run.model;
  run.inputs = gather(options.batch, accepted_profiles(run), model.task.question.line().name, log,
                      store ? store->asked() : Asked());
  drop_pictures_of_rows(run.inputs.cases);
  if (run.inputs.profile.extractor != model.task.profile.extractor)
    choose_shipped_model(run, run.inputs.profile);

  Wanted wanted{.calibration = model.preparation.calibration.serialise()};
  Journal* const journal = sink.begin(run, wanted);
  analyse(run.inputs, logged, wanted, journal,
          [&](const Photo& photo, const Described& described) { sink.photograph(photo, described); });
  // The report's figures are of one question, which the grades that came along must be about.
  const bool several = store && !store->asked().alone;
  if (several || (!run.inputs.classes.empty() && run.inputs.classes[0] != model.task.question.asked.name)) {
    for (Case& one : run.inputs.cases) one.grade.reset();
  }
  if (store) match_ids(*store, run.inputs.cases, log);
  decide_all(run, store.get(), log);
  if (store) {
    if (const Audit audit = audit_of(*store);
        !several && audit.proof == Proof::shown && audit.hash == run.model_hash)
      run.validation = proof_in_words(audit);
    if (const std::string drift = notice_of(beside_study(*store, run.inputs.cases)); !drift.empty())
      log.notice({"drift", drift});
  }
  const Tally& tally = run.tally = tally_of(run.verdicts);
  run.notices = log.notices;
  const std::string caution = caution_in_words(model);
  if (!caution.empty()) run.notices.push_back({"provisional", caution});
  sink.finish(run, context);

  log.step(fmt::format("Screened {}: {} normal, {} suspect by score, {} ungradable, {} unreadable.",
                       counted(tally.all, model.task.profile.case_noun), tally.normal, tally.suspect,
                       tally.ungradable, tally.unreadable));
  if (tally.urgent > 0)
    log.step(fmt::format("Urgent: {}.", counted(tally.urgent, model.task.profile.case_noun)));
  if (run.specks() > 0)
    log.step(fmt::format("Discounted {} where the site's camera has dust or a reflection.",
                         counted(run.specks(), "place")));
  if (!caution.empty()) log.notice(run.notices.back());
  return run;
}

}  // namespace saccade
