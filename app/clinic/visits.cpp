#include "app/clinic/clinic.h"
#include "app/report/record.h"
#include "base/times.h"
#include "cases/parts.h"
#include "extract/catalogue.h"
#include "media/tags.h"
#include "study/grading/grader.h"
#include "study/grading/standing.h"
#include "workflow/programme/results.h"

namespace saccade {

// Visits: their arrival, the lists of them, and their results.
namespace {

constexpr std::size_t kListPage = 50;

/// Whoever is sent a result is no longer blind to its exam.
Json listed_for(Store& store, const std::string& account, std::span<const ExamRecord> exams) {
  Json list = Json::array();
  std::vector<std::int64_t> unseen;
  for (const ExamRecord& exam : exams) {
    list.push_back(json_of(store, exam));
    list.back()["arrived"] = exam.arrived;
    if (!store.grades.opinion_seen(exam.case_number, account)) unseen.push_back(exam.case_number);
  }
  Grader(store, account).see_opinions(unseen);
  return list;
}

Visit visit_given(const Fields& fields) {
  Visit visit;
  for (const auto& [name, value] : kVisitFields) {
    if (!fields.text(name, 200).empty() && value != &Visit::study_uid) visit.*value = fields.name(name);
  }
  if (!visit.patient.empty() && is_dummy_patient(visit.patient))
    throw Refusal(400, fmt::format(R"("{}" is no patient's id.)", visit.patient));
  for (std::string* date : {&visit.date, &visit.birth_date}) {
    const std::optional<std::string> plain = plain_date(*date);
    if (!plain && !date->empty())
      throw Refusal(400, fmt::format(R"("{}" is no plain date. Write it as 2026-01-31.)", *date));
    *date = plain.value_or("");
  }
  return visit;
}

ExamRecord exam_asked(Store& store, const Fields& fields) {
  const std::optional<ExamRecord> exam = store.exams.find(
      fields.has("case") ? fields.whole("case") : store.cases.number_of(fields.text("id", 1000)).value_or(0));
  if (!exam) throw Refusal(404, "The study has no such visit.");
  issue_due_results(store, std::array{exam->case_number});
  return store.exams.find(exam->case_number).value();
}

}  // namespace

Response clinic_route::upload(Clinic& clinic, const Call& call) {
  constexpr std::size_t kMostFiles = 20;
  const Visit given = visit_given(call.fields);
  std::vector<Shot> shots;
  std::vector<std::string_view> contents;
  for (const auto& [field, name, bytes] : call.request.uploads) {
    shots.push_back({name.substr(name.find_last_of("/\\") + 1).substr(0, 255), eye_named(field).value_or(""),
                     std::time(nullptr)});
    contents.push_back(bytes);
  }
  if (shots.empty() || shots.size() > kMostFiles)
    throw Refusal(400, fmt::format("Send from one to {} photographs.", kMostFiles));
  Json visits = Json::array();
  try {
    clinic.reception.examine(shots, contents);
    clinic.desk.with([&](Store& store) {
      store.write([&] {
        for (const std::int64_t number : clinic.reception.file(store, shots, given, clinic.problems)) {
          store.accounts.log(call.request.account, "sent photographs", number);
          visits.push_back(json_of(store, store.exams.find(number).value()));
        }
      });
    });
  } catch (const Misfiled& fault) {
    throw Refusal(409, fault.what());
  } catch (const std::exception& fault) {
    const std::string text =
        fmt::format("An upload could not be filed, so keep its files and send them again. {}", fault.what());
    clinic.problems.report("upload", text);
    throw Refusal(507, text);
  }
  clinic.problems.clear("upload");
  return json_response({{"visits", visits}});
}

/// Only what a photographer needs, so that a grader who looks stays blind.
Response clinic_route::arrivals(Clinic& clinic, const Call& /*call*/) {
  constexpr std::size_t kShown = 12;
  return clinic.desk.with([&](Store& store) {
    const auto advised = [&](const std::vector<ExamRecord>& exams) {
      Json list = Json::array();
      for (const ExamRecord& exam : exams) {
        const Json all = json_of(store, exam);
        Json& own = list.emplace_back();
        for (const char* name : {"case", "id", "patient", "name", "date", "camera", "advice", "issued"})
          own[name] = all.value(name, Json());
      }
      return list;
    };
    return json_response(
        {{"latest", advised(store.exams.latest(kShown))},
         {"unfinished", advised(store.exams.waiting(Waits::for_photographer, 0, kListPage))}});
  });
}

Response clinic_route::queue(Clinic& clinic, const Call& call) {
  const Waits waits = call.fields.text("list") == "retakes" ? Waits::for_photographer : Waits::for_physician;
  return clinic.desk.with([&](Store& store) {
    return json_response(
        {{"visits", listed_for(store, call.request.account,
                               store.exams.waiting(waits, call.fields.whole("first"), kListPage))},
         {"page", kListPage},
         {"urgent", store.exams.count_waiting(Waits::for_physician, Action::urgent)},
         {"waiting", store.exams.count_waiting(Waits::for_physician)},
         {"retakes", store.exams.count_waiting(Waits::for_photographer)}});
  });
}

Response clinic_route::search(Clinic& clinic, const Call& call) {
  return clinic.desk.with([&](Store& store) {
    return json_response(
        listed_for(store, call.request.account, store.exams.search(call.fields.name("text"), kListPage)));
  });
}

Response clinic_route::visit(Clinic& clinic, const Call& call) {
  const Json answer = clinic.desk.with([&](Store& store) {
    const ExamRecord exam = exam_asked(store, call.fields);
    const StoredCase one = store.cases.load(exam.case_number);
    Json view = listed_for(store, call.request.account, std::array{exam}).front();
    view.update(
        {{"entry", one.last_entry},
         {"photographs", photographs_mark(one.record)},
         {"photos", Json::array()},
         {"history", Json::array()},
         {"notes", Json::array()},
         {"visits", listed_for(store, call.request.account, store.exams.of_patient(exam.visit.patient))}});
    for (const Photo& photo :
         listing_of(store.required_profile().extractor).extractor.judged_together(one.record.photos))
      view["photos"].push_back(
          {{"name", photo.name}, {"eye", photo.part}, {"remark", photo.description.reason}});
    for (const IssuedResult& issued : store.exams.results(exam.case_number))
      view["history"].push_back(json_of(exam, issued));
    const Standing standing(store.grades.of(exam.case_number));
    for (const GradeRecord& entry : standing.given) {
      if (!entry.note.empty()) view["notes"].push_back(fmt::format("{}: {}", entry.grader, entry.note));
    }
    return view;
  });
  clinic.note_access(call.request.account, "opened", answer.at("case"));
  return json_response(answer);
}

Response clinic_route::excuse(Clinic& clinic, const Call& call) {
  return clinic.desk.with([&](Store& store) {
    store.write([&] {
      const std::int64_t number = exam_asked(store, call.fields).case_number;
      store.exams.excuse(number, fmt::format("{} ({})", call.fields.name("why"), call.request.account));
      store.accounts.log(call.request.account, "said why an eye is missing", number);
      issue_due_results(store, std::array{number});
    });
    return json_response(Json::object());
  });
}

Response clinic_route::result(Clinic& clinic, const Call& call) {
  const Json answer =
      clinic.desk.with([&](Store& store) { return json_of(store, exam_asked(store, call.fields)); });
  clinic.note_access(call.request.account, "opened", answer.at("case"));
  return json_response(answer);
}

Response clinic_route::page_of_result(Clinic& clinic, const Call& call) {
  std::int64_t number = 0;
  const RecordJob job = clinic.desk.with([&](Store& store) {
    number = exam_asked(store, call.fields).case_number;
    return RecordJob(store, store.exams.results(number).back());
  });
  clinic.note_access(call.request.account, "printed", number);
  return {clinic.printer.with([&](Worker& worker) { return draw_record(job, worker).pdf; }),
          "application/pdf",
          200,
          {{"Content-Disposition", fmt::format("attachment; filename={}.pdf", job.stem)}}};
}

}  // namespace saccade
