// The state of the study, and the choices that can be made on it.

#include "study/overview.h"

#include "app/report/audit_report.h"
#include "app/report/figures.h"
#include "app/report/study_status.h"
#include "app/server/room.h"
#include "study/audit/audit_sample.h"
#include "workflow/study.h"

namespace saccade {
namespace {

Overview current_overview(Store& store) {
  update_model(store, Keep::interim);
  return overview_of(store);
}

/// What the study refuses here is the user's to mend, so it is no fault of the server.
template <typename Action>
Response change(Room& room, Action action) {
  room.slow.with([&](Store& store) {
    try {
      action(store);
    } catch (const Refusal&) {
      throw;
    } catch (const Error& error) {
      throw Refusal(409, error.what());
    }
  });
  room.trainer.ask(BackgroundTrainer::Task::refresh_agenda);
  return json_response(Json::object());
}

/// The page names this with a change, so that it replaces only what it showed.
std::string pin_state(const std::optional<Pin>& pin) {
  return pin ? fmt::format("{} {}", pin->model, pin->threshold.value_or(-1)) : "none";
}

std::string draw_state(std::int64_t audit, std::size_t draws) { return fmt::format("{} {}", audit, draws); }

void require_state(const Fields& fields, const std::string& state) {
  if (fields.has("saw") && fields.text("saw") != state)
    throw Refusal(409, "Someone else has changed this meanwhile, so nothing was done. Look again.");
}

}  // namespace

Response route::about(Room& room, const Fields& fields) {
  return room.quick.with([&](Store& store) {
    const Profile profile = store.profile().value();
    const Question question = store.question();
    Json levels = Json::array();
    for (const Question::Level& level : question.levels) levels.push_back(level.name);
    return json_response(
        {{"identity", store.identity()},
         {"name", store.path().filename().string()},
         {"source", std::array{"stills", "frames", "rows"}[static_cast<std::size_t>(profile.source)]},
         {"line", question.line().name},
         {"levels", levels},
         {"byLevel", question.by_level},
         {"revision", store.revision()},
         {"outlines", !profile.legend.empty()},
         {"account", fields.text("account", 200)},
         {"heat", !profile.encoder.empty()},
         {"pictures", profile.source != Source::rows || !store.media.photos(store.cases.last()).empty()},
         {"findings", store.findings()}});
  });
}

Response route::notices(Room& room, const Fields& /*fields*/) {
  std::vector<Notice> all = room.opening_notices;
  if (const std::string drift = notice_of(room.slow.with(latest_arrivals)); !drift.empty())
    all.push_back({"drift", drift});
  return json_response(all);
}

Response route::overview(Room& room, const Fields& /*fields*/) {
  const Overview found = room.slow.with(current_overview);
  Json fields = json_of(found);
  fields["screening"] = found.status.models.empty() ? "" : model_in_words(found.status);
  fields["saw"] = {{"pin", pin_state(found.status.pin)},
                   {"draw", draw_state(found.audit.number, found.audit.draws)}};
  fields["roc"] = fields["curve"] = Json::array();
  for (const RocPoint& point : found.audit.figures.roc)
    fields["roc"].push_back({{"x", point.false_positive_rate}, {"y", point.sensitivity}});
  for (const auto& [threshold, point] : found.audit.curve)
    fields["curve"].push_back(
        {{"threshold", threshold}, {"x", point.false_positive_rate}, {"y", point.sensitivity}});
  return json_response(fields);
}

Response route::audit_at(Room& room, const Fields& fields) {
  const auto threshold = static_cast<float>(fields.number("threshold", 0, 1));
  return json_response(json_of(room.slow.with([&](Store& store) { return audit_of(store, threshold); })));
}

Response route::draw(Room& room, const Fields& fields) {
  return change(room, [&](Store& store) {
    store.write([&] {
      const AuditSample sample = audit_sample(store);
      require_state(fields, draw_state(sample.number, sample.draws));
      draw_audit(store, fields.whole("size", 1, 1e6));
    });
  });
}

Response route::cancel(Room& room, const Fields& fields) {
  return change(room, [&](Store& store) {
    store.write([&] {
      const AuditRecord audit = store.audits.latest();
      require_state(fields, draw_state(audit.number, audit.draws));
      cancel_draw(store);
    });
  });
}

Response route::pin(Room& room, const Fields& fields) {
  const auto model = fields.has("model") ? std::optional(fields.whole("model")) : std::nullopt;
  const auto threshold =
      fields.has("threshold") ? std::optional<float>(fields.number("threshold", 0, 1)) : std::nullopt;
  return change(room, [&](Store& store) {
    store.write([&] {
      const std::optional<Pin> now = store.models.pin();
      require_state(fields, pin_state(now));
      // Choosing the pinned model again keeps its threshold.
      if (threshold || !now || now->model != model) pin_model(store, model, threshold);
    });
  });
}

Response route::double_grade(Room& room, const Fields& fields) {
  return change(room, [&](Store& store) {
    store.write([&] {
      Settings settings = store.settings.get();
      settings.double_share = fields.number("share", 0, 1);
      change_settings(store, settings);
    });
  });
}

Response route::report(Room& room, const Fields& /*fields*/) {
  // The page is one file that can be saved, so its style is inline. It has no script.
  return {
      room.slow.with([](Store& store) { return validation_report(current_overview(store), store.path()); }),
      "text/html; charset=utf-8",
      200,
      {{"Content-Security-Policy",
        "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors "
        "'none'"}}};
}

Response route::grades(Room& room, const Fields& /*fields*/) {
  return download(room.slow.with([](Store& store) { return csv_text(grade_log_of(store)); }), "grades.csv");
}

}  // namespace saccade
