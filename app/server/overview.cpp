// The state of the study, and the choices that can be made on it.

#include "core/study/overview.h"

#include "app/report/audit_report.h"
#include "app/report/figures.h"
#include "app/report/study_status.h"
#include "app/server/room.h"
#include "core/study/audit_sample.h"
#include "core/study/grades.h"

namespace saccade {
namespace {

Overview current_overview(Study& study) {
  update_model(study, Keep::interim);
  return overview_of(study);
}

/// What the study refuses here is the user's to mend, so it is no fault of the server.
template <typename Action>
Response change(Room& room, Action action) {
  room.slow.with([&](Study& study) {
    try {
      action(study);
    } catch (const Refusal&) {
      throw;
    } catch (const Error& error) {
      throw Refusal(409, error.what());
    }
  });
  room.tutor.ask(Tutor::Task::refresh_agenda);
  return json_response(Json::object());
}

}  // namespace

Response route::about(Room& room, const Fields& /*fields*/) {
  return room.quick.with([](Study& study) {
    const Extractor extractor = study.extractor().value();
    const ReferralLine line = study.settings().line;
    return json_response({{"identity", study.identity()},
                          {"name", study.path().filename().string()},
                          {"kind", extractor.is_fundus()  ? "fundus"
                                   : extractor.is_video() ? "video"
                                                          : "table"},
                          {"line", name_of(line)}});
  });
}

Response route::overview(Room& room, const Fields& /*fields*/) {
  const Overview found = room.slow.with(current_overview);
  Json fields = json_of(found);
  fields["screening"] = found.status.models.empty() ? "" : model_in_words(found.status);
  fields["curve"] = Json::array();
  for (const auto& [threshold, point] : found.audit.curve)
    fields["curve"].push_back(
        {{"threshold", threshold}, {"x", point.false_positive_rate}, {"y", point.sensitivity}});
  return json_response(fields);
}

Response route::audit_at(Room& room, const Fields& fields) {
  const auto threshold = static_cast<float>(fields.number("threshold", 0, 1));
  return json_response(json_of(room.slow.with([&](Study& study) { return audit_of(study, threshold); })));
}

Response route::draw(Room& room, const Fields& fields) {
  return change(room, [&](Study& study) { draw_audit(study, fields.whole("size", 1, 1e6)); });
}

Response route::pin(Room& room, const Fields& fields) {
  return change(room, [&](Study& study) {
    pin_model(
        study, fields.has("model") ? std::optional(fields.whole("model")) : std::nullopt,
        fields.has("threshold") ? std::optional<float>(fields.number("threshold", 0, 1)) : std::nullopt);
  });
}

Response route::double_grade(Room& room, const Fields& fields) {
  return change(room, [&](Study& study) {
    study.write([&] {
      Settings settings = study.settings();
      settings.double_share = fields.number("share", 0, 1);
      change_settings(study, settings);
    });
  });
}

Response route::report(Room& room, const Fields& /*fields*/) {
  // The page is one file that can be saved, so its style is inline. It has no script.
  return {
      room.slow.with([](Study& study) { return validation_report(current_overview(study), study.path()); }),
      "text/html; charset=utf-8",
      200,
      {{"Content-Security-Policy",
        "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors "
        "'none'"}}};
}

Response route::grades(Room& room, const Fields& /*fields*/) {
  return download(
      room.slow.with([](Study& study) { return grade_log_csv(grade_log(study), study.settings().line); }),
      "grades.csv");
}

}  // namespace saccade
