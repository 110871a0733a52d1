#include "workflow/programme/reception.h"

#include <sys/file.h>
#include <tbb/parallel_for.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/times.h"
#include "cases/grade_sheet.h"
#include "extract/catalogue.h"
#include "sources/eye_name.h"
#include "sources/grouping.h"
#include "study/intake.h"
#include "study/training/models.h"
#include "workflow/programme/results.h"

namespace saccade {
namespace {

namespace fs = std::filesystem;

/// A late eye or a retake whose date is only its file's joins a visit that has waited for it this long.
constexpr std::int64_t kLongestWait = std::int64_t{14} * 86'400;
constexpr std::size_t kMostShotsOfAVisit = 40;

Visit visit_of(const Shot& shot, const Visit& given) {
  const Visit own = shot.exam.visit ? *shot.exam.visit : Visit();
  const auto without_issuer = [](const std::string& patient) {
    return patient.substr(0, patient.rfind('@'));
  };
  if (!given.patient.empty() && !own.patient.empty() &&
      without_issuer(given.patient) != without_issuer(own.patient))
    throw Misfiled(R"({} is of patient "{}", and not of "{}". Nothing was filed.)", shot.name, own.patient,
                   given.patient);
  Visit visit{.patient = own.patient};
  visit.fill_from(given);
  visit.fill_from(own);
  if (visit.patient.empty() && visit.study_uid.empty()) {
    // "P7_left.jpg", or "P7/left.jpg".
    const fs::path name = shot.name;
    const EyeName parts = split_eye_suffix(without_extension(name.filename()));
    visit.patient = parts.stem.empty() ? name.parent_path().filename().string() : parts.stem;
    if (shot.mark == 0 && (visit.patient.empty() || parts.eye == Eye::unknown))
      throw Misfiled("{} does not say whose it is. Give the patient's id.", shot.name);
    if (visit.patient.empty()) visit.patient = without_extension(shot.name);
  }
  return visit;
}

std::optional<std::int64_t> known_visit(Store& store, const Shot& shot, const Visit& visit) {
  for (const ExamRecord& exam : store.exams.of_study(visit.study_uid)) {
    if (exam.visit.patient == visit.patient) return exam.case_number;
  }
  if (!visit.study_uid.empty()) return std::nullopt;
  const std::vector<ExamRecord> exams = store.exams.of_patient(visit.patient);
  const std::vector<std::int64_t> holders = store.media.cases_with_file(shot.photo.file_hash);
  const std::string date = visit.date.empty() ? local_date(shot.time) : visit.date;
  for (const ExamRecord& exam : exams) {
    const bool other_order =
        !visit.accession.empty() && !exam.visit.accession.empty() && visit.accession != exam.visit.accession;
    const bool sent_before = visit.date.empty() && std::ranges::count(holders, exam.case_number) > 0;
    if (sent_before || (exam.visit.date == date && !other_order)) return exam.case_number;
  }
  if (exams.empty() || !visit.date.empty() || !visit.accession.empty()) return std::nullopt;
  const ExamRecord& last = exams.front();
  const bool awaited = last.state.waits == Waits::for_photographer && last.visit.date <= date &&
                       last.visit.date >= local_date(shot.time - kLongestWait);
  return awaited ? std::optional(last.case_number) : std::nullopt;
}

Case new_visit(Store& store, const Shot& shot, Visit visit) {
  if (visit.date.empty()) visit.date = local_date(shot.time);
  const std::string id =
      visit.study_uid.empty() ? fmt::format("{}_{}", visit.patient, visit.date) : shot.exam.id;
  Case exam{.id = id, .group = visit.patient.empty() ? id : visit.patient};
  for (int count = 2; store.cases.number_of(exam.id); ++count) exam.id = fmt::format("{}_{}", id, count);
  exam.learn(visit);
  return exam;
}

/// Returns false if it has the picture already.
bool add_shot(Case& exam, const Photo& photo) {
  const std::uint64_t pixels = photo.description.pixel_hash;
  const auto is_it = [&](const Photo& old) {
    return old.file_hash == photo.file_hash || (pixels != 0 && old.description.pixel_hash == pixels);
  };
  if (std::ranges::any_of(exam.photos, is_it)) return false;
  if (exam.photos.size() >= kMostShotsOfAVisit)
    throw Misfiled(R"({}: the visit "{}" has {} photographs, which is the most.)", photo.name, exam.id,
                   kMostShotsOfAVisit);
  std::erase_if(exam.photos, [&](const Photo& old) {
    return pixels != 0 && old.description.pixel_hash == 0 &&
           (old.name == photo.name || (!old.part.empty() && old.part == photo.part));
  });
  exam.photos.push_back(photo);
  return true;
}

}  // namespace

Reception::Reception(Store& store, const Context& context) : drafts_(store.media.kept_folder() / "incoming") {
  require_fundus_study(store);
  make_private_folder(store.media.kept_folder());
  lock_.reset(std::fopen(store.media.kept_folder().c_str(), "re"));
  if (!lock_ || flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0)
    throw Error("{}: another server has this study.", store.path().string());
  fs::remove_all(drafts_);  // of a run that was killed
  store.write([&] {
    if (!store.profile()) store.set_profile(profiles_for(store.settings.get().detectors).front());
  });
  profile_ = store.required_profile();
  for (int i = 0; i < std::clamp(context.threads, 1, 8); ++i)
    examiners_.emplace_back(context, service_for(profile_)).worker.warm_up();
}

void Reception::examine(std::span<Shot> shots, const std::vector<std::string_view>& contents) {
  const std::size_t first = turn_.fetch_add(shots.size());
  // A worker ends with the thread that started it, and these last.
  tbb::parallel_for(std::size_t{0}, shots.size(), [&](std::size_t i) {
    examine(shots[i], contents[i], examiners_[(first + i) % examiners_.size()]);
  });
}

void Reception::examine(Shot& shot, std::string_view bytes, Examiner& examiner) {
  const fs::path draft = drafts_ / std::to_string(drafted_++);
  write_file(draft, bytes);
  shot.draft = {nullptr, [draft](void*) { unlink(draft.c_str()); }};
  sync_file(draft);
  const std::array loose{LoosePhoto{drafts_, draft.filename()}};
  shot.exam = std::move(group_into_exams(loose).exams.front());

  const std::scoped_lock lock(examiner.busy);
  shot.photo = {
      .path = draft, .name = shot.name, .file_hash = hash_of_file(draft), .extractor = profile_.extractor};
  shot.photo.description = photograph_in(examiner.worker.run({draft})).description;
  const std::string by_name =
      name_of(split_eye_suffix(without_extension(fs::path(shot.name).filename())).eye);
  const std::string by_picture =
      listing_of(profile_.extractor).extractor.remarks(shot.photo.description).part;
  for (const std::string& eye : {shot.eye, shot.exam.photos.front().part, by_name, by_picture}) {
    if (shot.photo.part.empty()) shot.photo.part = eye;
  }
}

std::vector<std::int64_t> Reception::file(Store& store, std::span<Shot> shots, const Visit& given,
                                          Observer& observer) const {
  std::vector<Visit> visits;
  for (const Shot& shot : shots) visits.push_back(visit_of(shot, given));
  std::vector<std::int64_t> numbers;
  Repeats repeats;
  store.write([&] {
    Intake intake(store, profile_, "");
    for (std::size_t i = 0; i < shots.size(); ++i) {
      Shot& shot = shots[i];
      const std::optional<std::int64_t> known = known_visit(store, shot, visits[i]);
      Case exam = known ? store.cases.load(*known).record : new_visit(store, shot, visits[i]);
      Photo photo = shot.photo;
      photo.path = store.media.kept_path(photo.file_hash);
      if (add_shot(exam, photo)) {
        make_private_folder(photo.path.parent_path());
        if (!fs::exists(photo.path)) fs::create_hard_link(shot.photo.path, photo.path);
        sync_file(photo.path);
        exam = {.id = exam.id, .group = exam.group, .photos = exam.photos, .visit = exam.visit};
        exam.learn(visits[i]);
        listing_of(profile_.extractor).extractor.summarise(exam);
        intake.expect(exam.group, false);
        intake.put({&exam, 1});
      }
      if (shot.mark != 0) store.exams.note_taken(shot.mark);
      const std::int64_t number = store.cases.number_of(exam.id).value();
      if (std::ranges::count(numbers, number) == 0) numbers.push_back(number);
    }
    // Grades go on training models, but only a lead puts one to use.
    if (store.models.latest() == 0) {
      update_model(store);
      pin_model(store, store.models.latest());
    }
    issue_due_results(store, numbers);
    repeats = intake.counts().repeats;
  });
  observer.notice_each("repeat", repeats, [](const auto& ids) {
    return fmt::format(R"(The visits "{}" and "{}" hold the same picture. Check whose it is.)", ids.first,
                       ids.second);
  });
  return numbers;
}

}  // namespace saccade
