#include <fmt/ranges.h>

#include "app/server/room.h"
#include "cases/findings.h"
#include "cases/shortlist.h"
#include "study/grading/grader.h"
#include "study/grading/marks.h"
#include "study/grading/video_events.h"

namespace saccade {

// The video reader: whole videos, their frames, and grades for stretches of them.
namespace {

constexpr std::size_t kMostNameBytes = 4096;

/// The runs of frames that follow each other and for which `kind_of` gives the same, unless that is null.
Json runs_of(std::span<const Screened> frames, const std::function<Json(const Screened&)>& kind_of) {
  Json runs = Json::array();
  for (const Screened& one : frames) {
    const std::uint32_t number = one.frame.value().number;
    const Json kind = kind_of(one);
    if (kind.is_null()) continue;
    if (!runs.empty() && runs.back()["last"] == number - 1 && runs.back()["kind"] == kind) {
      runs.back()["last"] = number;
    } else {
      runs.push_back({{"first", number}, {"last", number}, {"kind", kind}});
    }
  }
  return runs;
}

/// The highest in each of a few hundred stretches.
Json scores_of(std::span<const Screened> frames, std::size_t length) {
  std::vector<double> highest(std::min<std::size_t>(length, 600));
  for (const Screened& one : frames) {
    double& score = highest[one.frame.value().number * highest.size() / length];
    score = std::max(score, one.opinion.score.value_or(0));
  }
  return highest;
}

Json events_of(const Timeline& timeline) {
  Json events = Json::array();
  for (const VideoEvent& event : timeline.events) {
    events.push_back(
        {{"first", event.start.number},
         {"last", event.end.number},
         {"peak", event.peak.number},
         {"score", event.score ? Json(*event.score) : Json()},
         {"status", name_of(event.status)},
         {"graded", event.start.verdict->is_physicians() && event.end.verdict->is_physicians()}});
  }
  return events;
}

std::shared_ptr<const ScoredVideo> known_scores(Room& room, const std::string& video) {
  const auto known = room.scored_video.with(std::identity());
  return known && known->name == video ? known : nullptr;
}

/// Trains first. Whoever gets the scores is no longer blind to the video.
void bring_scores_up_to_date(Room& room, const std::string& video, const std::string& grader) {
  constexpr std::size_t kShortlisted = 100;
  room.slow.with([&](Store& store) {
    update_model(store, Keep::interim);
    const std::optional<NumberedModel> in_use = model_for_events(store);
    const std::shared_ptr<const ScoredVideo> known = known_scores(room, video);
    if (!in_use) return room.scored_video.with([](auto& kept) { kept.reset(); });
    if (known && known->model == in_use->number && known->threshold == in_use->model.threshold &&
        known->readers.contains(grader))
      return;
    auto scored = std::make_shared<ScoredVideo>(ScoredVideo{video, in_use->number, in_use->model.threshold});
    scored->frames = screen_video(store, in_use->model, video);
    std::vector<ScreenedFrame> frames;
    std::vector<std::int64_t> numbers;
    for (const Screened& one : scored->frames) {
      frames.push_back({one.frame.value().number, one.frame.value().seconds, &one.opinion});
      numbers.push_back(one.number);
    }
    const auto features_at = [&](std::size_t i) {
      return store.cases.load(numbers[i]).record.features.values();
    };
    for (const std::size_t i : shortlist_of(frames, kShortlisted, features_at))
      scored->shortlist.push_back(
          {{"frame", frames[i].number}, {"score", frames[i].verdict->score.value_or(1)}});
    if (known) scored->readers = known->readers;
    if (scored->readers.insert(grader).second) Grader(store, grader).see_opinions(numbers);
    room.scored_video.with([&](auto& kept) { kept = std::move(scored); });
  });
}

}  // namespace

Response route::videos(Room& room, const Fields& /*fields*/) {
  Json videos = Json::array();
  for (const auto& [name, frames, graded, reserved] :
       room.quick.with([](Store& store) { return store.media.progress(); }))
    videos.push_back({{"name", name}, {"frames", frames}, {"graded", graded}, {"reserved", reserved}});
  return json_response(videos);
}

/// With `scores`, it waits for the latest model's. Otherwise it answers at once, with those that this grader
/// last had.
Response route::video(Room& room, const Fields& fields) {
  const std::string video = fields.text("video", kMostNameBytes), grader = fields.name("grader");
  if (fields.has("scores")) bring_scores_up_to_date(room, video, grader);
  std::shared_ptr<const ScoredVideo> scored = known_scores(room, video);
  if (scored && !scored->readers.contains(grader)) scored.reset();
  Json answer;
  std::vector<Screened> frames;
  Question question;
  room.quick.with([&](Store& store) {
    store.read([&] {
      frames = graded_frames(store, video, scored ? std::span(scored->frames) : std::span<const Screened>());
      question = store.question();
      answer["entry"] = store.grades.last();
    });
  });
  if (frames.empty()) throw Refusal(404, "The study has no such video.");
  const auto timed = std::find_if(frames.rbegin(), frames.rend(),
                                  [](const Screened& one) { return one.frame.value().seconds > 0; });
  const std::size_t length = frames.back().frame.value().number + 1;
  const auto grade_of = [&](const Screened& one) {
    if (!one.grade) return Json();
    const std::optional<bool> refers = one.grade->refers_at(question);
    return Json(!refers ? "ungradable" : *refers ? "suspect" : "normal");
  };
  answer.update(
      {{"length", length},
       {"rate",
        timed == frames.rend() ? Json() : Json(timed->frame.value().number / timed->frame.value().seconds)},
       {"frames", runs_of(frames, [](const Screened&) { return Json(true); })},
       {"grades", runs_of(frames, grade_of)},
       {"events", events_of(DecidedVideo(frames, question, room.event_gap).timeline)},
       {"scores", scored ? scores_of(frames, length) : Json::array()},
       {"shortlist", scored ? scored->shortlist : Json::array()},
       {"model", scored ? Json{{"number", scored->model}, {"threshold", scored->threshold}} : Json()}});
  return json_response(answer);
}

/// JPEG files one after another.
Response route::frames(Room& room, const Fields& fields) {
  std::string body;
  std::vector<std::size_t> sizes;
  for (const std::string& jpeg :
       room.frames.jpegs(fields.text("video", kMostNameBytes), fields.whole("first", 0, kMostFrames),
                         fields.whole("count", 1, 32))) {
    body += jpeg;
    sizes.push_back(jpeg.size());
  }
  return {std::move(body),
          "application/octet-stream",
          200,
          {{"Saccade-Sizes", fmt::format("{}", fmt::join(sizes, ","))}}};
}

Response route::mark(Room& room, const Fields& fields) {
  const auto first = static_cast<std::uint32_t>(fields.whole("first", 0, kMostFrames));
  const auto last =
      static_cast<std::uint32_t>(fields.whole("last", first, first + MarkedStretch::kMostFrames - 1));
  try {
    room.quick.with([&](Store& store) {
      const std::optional<Grade> grade = parse_grade(fields.text("grade"), store.question());
      if (!grade) throw Refusal(400, "That is not a grade.");
      record_mark(store, *room.present.insert(fields.name("grader")).first,
                  {fields.name("request"), fields.text("video", kMostNameBytes), first, last, *grade,
                   fields.has("ifUngraded"), fields.whole("saw")});
    });
  } catch (const StaleAct& stale) {
    throw Refusal(409, stale.what());
  }
  room.trainer.ask(BackgroundTrainer::Task::train);
  return json_response(Json::object());
}

Response route::name_finding(Room& room, const Fields& fields) {
  return room.quick.with([&](Store& store) {
    std::vector<std::string> names = store.findings();
    names.push_back(fields.name("name"));
    try {
      names = checked_findings(names);
    } catch (const Error& fault) {
      throw Refusal(400, fault.what());
    }
    if (store.question().by_level) throw Refusal(409, "These cases are graded on their own scale.");
    store.name_findings(names);
    return json_response(store.findings());
  });
}

}  // namespace saccade
