#include "app/server/room.h"
#include "extract/catalogue.h"
#include "extract/encoder/encoder.h"
#include "learn/learners/odds.h"
#include "study/grading/grader.h"

namespace saccade {

// Why the model thinks what it does of a case. Only a grader who is no longer blind to it is told.
namespace {

struct Unblinded {
  StoredCase one;
  Profile profile;
  std::optional<NumberedModel> in_use;
};

Unblinded unblinded_case(Room& room, const Fields& fields) {
  return room.quick.with([&](Store& store) {
    Unblinded found;
    found.one = store.cases.load(fields.whole("case"));
    if (!store.grades.opinion_seen(found.one.number, fields.name("grader")))
      throw Refusal(409, "The model's opinion is hidden until the case is graded, or opened for review.");
    found.profile = store.required_profile();
    found.in_use = stored_model_in_use(store);
    return found;
  });
}

/// The places without which the model's log-odds fall most.
Json heat_of(const Described& described, const Model& model) {
  constexpr double kLeastShare = 0.4, kLeastFall = 0.05;
  Json marks = Json::array();
  if (described.occlusions.empty()) return marks;
  Rows rows(model.task.profile.columns.size());
  for (const Occlusion& one : described.occlusions) rows.append(floats_of(one.evidence));
  rows.append(floats_of(described.description.evidence));
  const std::vector<double> scores = model.score(rows);
  const auto fall_to = [&](double score) { return logit(scores.back(), 1e-12) - logit(score, 1e-12); };
  const double most = fall_to(std::ranges::min(scores));
  for (std::size_t i = 0; const Occlusion& one : described.occlusions) {
    const double fall = fall_to(scores[i++]);
    if (fall < std::max(kLeastFall, kLeastShare * most)) continue;
    marks.push_back({{"kind", "heat"},
                     {"type", ""},
                     {"x", one.x},
                     {"y", one.y},
                     {"area", one.area},
                     {"likely", true},
                     {"strength", fall / most}});
  }
  return marks;
}

}  // namespace

Response route::lesions(Room& room, const Fields& fields) {
  const auto [one, profile, in_use] = unblinded_case(room, fields);
  Json marks = Json::array();
  if (profile.source == Source::rows || (!profile.encoder.empty() && !in_use)) return json_response(marks);
  if (!profile.encoder.empty()) {
    require_network(profile);
    const Wanted wanted{.occlusions = true, .network = profile.network};
    return json_response(heat_of(one.record.frame ? room.frames.describe(one, wanted)
                                                  : room.photographs.read(photo_in(one, fields), wanted),
                                 in_use.value().model));
  }
  const Wanted wanted{.calibration = in_use ? in_use->model.preparation.calibration.serialise() : "",
                      .findings = true};
  for (const Finding& found : room.photographs.read(photo_in(one, fields), wanted).findings) {
    if (found.shown == Finding::Shown::no) continue;
    marks.push_back({{"kind", found.kind},
                     {"type", found.type},
                     {"x", found.x},
                     {"y", found.y},
                     {"area", found.area},
                     {"likely", found.shown == Finding::Shown::as_likely}});
  }
  return json_response(marks);
}

Response route::similar(Room& room, const Fields& fields) {
  constexpr std::size_t kShown = 4;
  const StoredCase one = unblinded_case(room, fields).one;
  return room.slow.with([&](Store& store) {
    if (std::string revision = store.revision(); !room.look_alikes || revision != room.look_alikes_revision) {
      room.look_alikes.emplace(store);
      room.look_alikes_revision = std::move(revision);
    }
    const std::vector<std::int64_t> numbers = room.look_alikes->of(one, kShown);
    Json cases = Json::array();
    for (const std::int64_t number : numbers) {
      const Case other = store.cases.load(number).record;
      if (other.grade)
        cases.push_back({{"case", number},
                         {"id", other.id},
                         {"grade", other.grade->exact_text(store.question())},
                         {"photos", other.photos.size()}});
    }
    Grader(store, fields.name("grader")).see_opinions(numbers);
    return json_response(cases);
  });
}

}  // namespace saccade
