#include "app/report/record.h"

#include <fmt/ranges.h>
#include <sodium.h>
#include <boost/algorithm/string.hpp>

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/times.h"
#include "extract/catalogue.h"
#include "learn/model/model_file.h"
#include "study/training/models.h"
#include "workflow/programme/results.h"

namespace saccade {
namespace {

/// DICOM writes "Family^Given", and other scripts after "=".
std::string readable_name(std::string name) {
  boost::replace_all(name, "=", " / ");
  std::ranges::replace(name, '^', ' ');
  return std::string(trimmed(name));
}

std::string headline_of(const std::string& outcome) {
  return std::map<std::string, std::string>{{"urgent", "Urgent referral: the disease may threaten sight"},
                                            {"refer", "Refer to an eye specialist"},
                                            {"retake", "Not gradable: take the photographs again, or refer"},
                                            {"incomplete", "Incomplete: one eye is missing"},
                                            {"clear", "No referable diabetic retinopathy was seen"}}
      .at(outcome);
}

std::string grade_in_words(const std::string& grade, const Question& question) {
  const std::optional<double> level = parse_number(grade);
  return level ? fmt::format("grade {}, {}", grade,
                             lower_case(question.levels.at(static_cast<std::size_t>(*level)).name))
               : grade;
}

Json lines_of(const Json& eye, const Question& question) {
  Json lines = Json::array();
  const auto with = [](const Json& reading, const char* sign, const char* words) {
    return reading.value(sign, false) ? words : "";
  };
  if (const Json& physician = eye.at("physician"); !physician.is_null())
    lines.push_back(fmt::format("Physician: {}{}{}", grade_in_words(physician.at("grade"), question),
                                with(physician, "maculopathy", "; maculopathy"),
                                with(physician, "other_disease", "; other disease")));
  if (!eye.at("grade").is_null())
    lines.push_back(fmt::format("Model: likeliest {}{}", grade_in_words(eye.at("grade").dump(), question),
                                with(eye, "maculopathy", "; maculopathy")));
  if (eye.at("status") != "ok")
    lines.push_back(fmt::format("Picture {}: {}", eye.value("status", ""), eye.value("flaw", "")));
  return lines;
}

/// The eye's best photograph that still counts, and of equals the latest. There may be none.
Photo shown_for(const std::string& eye, const Case& exam, std::span<const Photo> shown) {
  if (exam.photos.empty()) return {};
  const Extractor& extractor = listing_of(exam.photos[0].extractor).extractor;
  std::optional<Photo> best;
  const auto worth = [&](const Photo& photo) {
    const Description& found = photo.description;
    return std::tuple(!found.evidence.empty(), found.status == Status::ok,
                      !extractor.remarks(found).side_view);
  };
  for (const Photo& photo : extractor.judged_together(exam.photos)) {
    if ((photo.part.empty() ? extractor.remarks(photo.description).part : photo.part) != eye ||
        std::ranges::count(shown, photo.path, &Photo::path) > 0)
      continue;
    if (!best || worth(photo) >= worth(*best)) best = photo;
  }
  return best.value_or(Photo());
}

/// As the patient faces the reader, the right eye is on the left.
Json panels_of(const Json& result, const Case& exam, const Question& question, std::vector<Photo>& photos) {
  Json panels = Json::array();
  const Json& eyes = result.at("eyes");
  const auto named = [&](const std::string& name) {
    return std::find_if(eyes.begin(), eyes.end(), [&](const Json& eye) { return eye.at("eye") == name; });
  };
  for (const std::string side : {"right", "left"}) {
    const bool unknown = named(side) == eyes.end() && named("") != eyes.end();
    const auto eye = named(unknown ? "" : side);
    const Photo& photo = photos.emplace_back(shown_for(unknown ? "" : side, exam, photos));
    Json lines = eye == eyes.end() ? Json::array({"Not photographed. " + result.value("excuse", "")})
                                   : lines_of(*eye, question);
    if (!photo.description.evidence.empty())
      lines.push_back("Marked: " + listing_of(photo.extractor).extractor.remarks(photo.description).summary);
    panels.push_back({{"title", unknown           ? "Eye not known"
                                : side == "right" ? "Right eye"
                                                  : "Left eye"},
                      {"lines", lines},
                      {"path", ""}});
  }
  return panels;
}

std::string base64_of(const std::string& bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  return sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                           bytes.size(), sodium_base64_VARIANT_ORIGINAL);
}

std::string diagnostic_report(const Json& record, const std::string& pdf) {
  const std::string patient =
      record.value("patient", "").empty() ? record.value("id", "") : record.value("patient", "");
  const std::size_t at = patient.rfind('@');
  Json subject{{"type", "Patient"}, {"identifier", {{"value", patient.substr(0, at)}}}};
  if (at != std::string::npos) subject["identifier"]["assigner"] = {{"display", patient.substr(at + 1)}};
  if (const std::string name = readable_name(record.at("name")); !name.empty()) subject["display"] = name;
  std::string conclusion = fmt::format("{}. {}", record.value("headline", ""),
                                       fmt::join(record.at("lines").get<std::vector<std::string>>(), " "));
  for (const Json& panel : record.at("panels"))
    conclusion += fmt::format(" {}: {}.", panel.value("title", ""),
                              fmt::join(panel.at("lines").get<std::vector<std::string>>(), ". "));
  const auto one = [](Json element) { return Json::array({std::move(element)}); };
  Json report{
      {"resourceType", "DiagnosticReport"},
      {"id", fmt::format("{:016x}", hash_of(record.value("uid_seed", "")))},
      {"identifier", one({{"value", record.at("id")}})},
      {"status", record.at("status")},
      {"code", {{"text", "Diabetic retinopathy screening by fundus photography"}}},
      {"subject", subject},
      {"issued", record.at("issued")},
      {"resultsInterpreter", one({{"display", record.at("decider")}})},
      {"conclusion", conclusion + " " + record.value("small_print", "")},
      {"conclusionCode", one({{"text", record.at("outcome")}})},
      {"presentedForm",
       one({{"contentType", "application/pdf"}, {"title", record.at("title")}, {"data", base64_of(pdf)}})}};
  if (const auto date = plain_date(record.value("date", ""))) report["effectiveDateTime"] = *date;
  if (!record.value("accession", "").empty()) {
    const Json code{{"system", "http://terminology.hl7.org/CodeSystem/v2-0203"}, {"code", "ACSN"}};
    report["identifier"].push_back({{"type", {{"coding", one(code)}}}, {"value", record.at("accession")}});
  }
  return json_text(report, 2) + '\n';
}

}  // namespace

RecordJob::RecordJob(Store& store, const IssuedResult& result) {
  const Case exam = store.cases.load(result.case_number).record;
  Json record = json_of(store.exams.find(result.case_number).value(), result);
  const auto field = [&](const char* name) { return record.value(name, ""); };
  const std::string model =
      fmt::format("Saccade {}, model {} ({})", SACCADE_VERSION, record.at("model").dump(), result.model_hash);
  const std::string physician = field("decided_by"), status = field("status");
  const Json identity{{"Patient", field("patient")},     {"Name", readable_name(field("name"))},
                      {"Born", field("birth_date")},     {"Visit date", field("date")},
                      {"Site", field("site")},           {"Camera", field("camera")},
                      {"Accession", field("accession")}, {"Exam", exam.id}};
  Json page{
      {"title", "Diabetic eye screening result" + (status == "final" ? "" : " (" + status + ")")},
      {"identity", identity},
      {"headline", headline_of(field("outcome"))},
      {"decider", physician.empty() ? model : physician},
      {"lines", Json::array({fmt::format("Reason: {}.", field("reason")),
                             physician.empty() ? "Decided by the model alone. No physician has confirmed it."
                                               : fmt::format("Decided by {}.", physician)})},
      {"panels", panels_of(record, exam, store.question(), photos)},
      {"legend",
       "The marks are the model's: cyan for microaneurysms, blue for haemorrhages, green for hard exudates "
       "and pink for soft ones, dotted if doubtful. The white circle is the optic disc, and the cross the "
       "fovea. Violet tints what it sees as diseased in the whole eye."},
      {"small_print",
       fmt::format(
           "Result {}, issued {}{}. {} looks for {}, and for no other disease. Saccade is research software, "
           "not a certified medical device.",
           result.number, result.time, result.amends ? ", in place of an earlier one" : "", model,
           field("line"))},
      {"uid_seed", fmt::format("{} {}", store.identity(), result.case_number)}};
  record.update(page);
  job.wanted.record = json_text(record);
  if (const std::string weights = store.models.weights(record.at("model")); !weights.empty())
    job.wanted.calibration =
        parse_model(weights, store.path(), store.catalogue()).preparation.calibration.serialise();
  stem = fmt::format("{}_r{}", plain_name(exam.id), result.number);
}

Record draw_record(RecordJob job, Worker& worker) {
  Json record = Json::parse(job.job.wanted.record);
  for (std::size_t i = 0; i < job.photos.size(); ++i) {
    const Photo& photo = job.photos[i];
    // Whatever else lies there by now must not stand in this patient's record.
    if (!photo.file_hash.empty() && hash_of_file(photo.path) == photo.file_hash)
      record["panels"][i]["path"] = photo.path;
  }
  job.job.wanted.record = json_text(record);
  Described made = photograph_in(worker.run(job.job));
  if (!made.pictures.contains("dcm"))
    throw Error("the result of {} could not be drawn: {}.", record.value("id", ""), made.description.reason);
  return {made.pictures["pdf"], made.pictures["dcm"], diagnostic_report(record, made.pictures["pdf"])};
}

void write_record(const Record& record, const std::filesystem::path& folder, const std::string& stem) {
  namespace fs = std::filesystem;
  for (const auto& [extension, bytes] :
       {std::pair(".pdf", &record.pdf), {".dcm", &record.dicom}, {".json", &record.fhir}}) {
    const fs::path file = folder / (stem + extension);
    write_file(file, *bytes);
    std::error_code taken;  // whoever collects them may have done so already
    fs::permissions(file, fs::status(folder).permissions() & fs::perms::group_read, fs::perm_options::add,
                    taken);
    if (!taken) sync_file(file);
  }
}

void export_results(Store& store, const std::filesystem::path& folder, const Context& context) {
  require_fundus_study(store);
  make_private_folder(folder);
  update_model(store);
  while (issue_due_results(store)) continue;
  const std::vector<std::int64_t> numbers = store.exams.with_results();
  Worker worker(context, service_for(store.required_profile()));
  for (std::size_t done = 0; const std::int64_t number : numbers) {
    const RecordJob job(store, store.exams.results(number).back());
    write_record(draw_record(job, worker), folder, job.stem);
    context.observer.progress("Writing results", ++done, numbers.size());
  }
  context.observer.progress("", 0, 0);
  context.observer.step(fmt::format("Wrote {} to {}.", counted(numbers.size(), "result"), folder.string()));
}

}  // namespace saccade
