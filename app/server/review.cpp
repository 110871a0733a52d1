// The worklist, where the model's opinion is in plain view.

#include "app/server/room.h"
#include "study/audit/audit_sample.h"

namespace saccade {
namespace {

/// Trains first, so that a correction has moved the list by the time that it is asked for.
const Screening& up_to_date(Room& room, Store& store) {
  update_model(store, Keep::interim);
  if (std::string revision = store.revision(); revision != room.screening.revision) {
    Screening fresh{std::move(revision), stored_model_in_use(store), {}};
    room.screening = {};
    if (fresh.model) fresh.cases = screen_study(store, fresh.model->model);
    room.screening = std::move(fresh);
  }
  return room.screening;
}

const Screened* find_case(const Screening& screening, std::int64_t number) {
  const auto found = std::ranges::lower_bound(screening.cases, number, {}, &Screened::number);
  return found != screening.cases.end() && found->number == number ? &*found : nullptr;
}

Worklist worklist_for(const Room& room, Store& store, const std::string& grader) {
  const Agenda waiting = unfinished_business(store);
  const KeptCases kept = cases_kept_from(store, grader);
  std::vector<std::int64_t> withheld = kept.in_review;
  for (const auto* awaited : {&kept.blind, &waiting.audit, &waiting.disputes}) {
    std::ranges::copy_if(*awaited, std::back_inserter(withheld), [&](std::int64_t number) {
      const Screened* one = find_case(room.screening, number);
      return one != nullptr && !is_urgent(one->opinion);
    });
  }
  return worklist_of(room.screening.cases, std::move(withheld), store.settings.get().method.seed,
                     room.event_gap);
}

/// Adds its cases to `shown`, since whoever is sent this is no longer blind to them.
Json json_of(const ReviewItem& item, const Screening& screening, std::vector<std::int64_t>& shown) {
  const Task& task = screening.model->model.task;
  Json fields = json_of(screening.cases[item.peak], task.question);
  for (const std::uint32_t place : item.places) {
    const Screened& one = screening.cases[place];
    fields["cases"].push_back(shown.emplace_back(one.number));
    fields["entry"] = std::max(fields["entry"].get<std::int64_t>(), one.last_entry);
    if (!one.frame) continue;
    fields["frames"].push_back(
        {{"case", one.number}, {"frame", one.frame->number}, {"seconds", one.frame->seconds}});
    fields["video"] = one.frame->video;
  }
  return fields;
}

const std::string& video_of(const Screening& screening, std::int64_t number) {
  const Screened* found = find_case(screening, number);
  if (found == nullptr || !found->frame) throw Refusal(404, "The study has no such frame.");
  return found->frame->video;
}

}  // namespace

Json json_of(const Screened& one, const Question& question) {
  const Verdict& opinion = one.opinion;
  return {{"case", one.number},
          {"id", opinion.id},
          {"score", opinion.score ? Json(*opinion.score) : Json()},
          {"suspect", opinion.suspect},
          {"status", name_of(opinion.status)},
          {"reason", opinion.reason},
          {"outcome", name_of(opinion.action)},
          {"modelGrade", opinion.severity ? Json(opinion.severity->level) : Json()},
          {"grade", one.grade ? Json(one.grade->exact_text(question)) : Json()},
          {"entry", one.last_entry},
          {"referred", one.decision(question).suspect}};
}

/// Whether seeing scores may leave an audit with nobody to grade it blind.
Response route::blindness(Room& room, const Fields& fields) {
  const std::string grader = fields.name("grader");
  return room.quick.with([&](Store& store) {
    const auto is_self = [&](const std::string& name) { return same_grader(name, grader); };
    const bool alone =
        std::ranges::all_of(room.present, is_self) && std::ranges::all_of(store.holds.graders(), is_self);
    const AuditSample sample = audit_sample(store);
    const bool audit_due = !sample.finished() && sample.cases.size() + sample.undrawn > 0;
    return json_response({{"at_stake", alone && audit_due && stored_model_in_use(store)}});
  });
}

Response route::worklist(Room& room, const Fields& fields) {
  constexpr std::size_t kPage = 50;
  return room.slow.with([&](Store& store) {
    const Screening& screening = up_to_date(room, store);
    const Worklist list = worklist_for(room, store, fields.name("grader"));
    const std::vector<ReviewItem>& items = fields.text("list") == "decided" ? list.decided : list.open;
    const std::size_t first = std::min<std::size_t>(
        fields.whole("first"), (std::max<std::size_t>(items.size(), 1) - 1) / kPage * kPage);
    Json page = Json::array();
    std::vector<std::int64_t> shown;
    for (std::size_t i = first; i < std::min(first + kPage, items.size()); ++i)
      page.push_back(json_of(items[i], screening, shown));
    Json answer{{"items", page},
                {"first", first},
                {"page", kPage},
                {"open", list.open.size()},
                {"decided", list.decided.size()},
                {"withheld", list.withheld.size()},
                {"model", nullptr}};
    if (const auto& in_use = screening.model) {
      answer["model"] = {{"number", in_use->number},
                         {"threshold", in_use->model.threshold},
                         {"line", in_use->model.task.question.line().name},
                         {"pinned", store.models.pin().has_value()}};
    }
    // The case on the stage may have left the list.
    const Screened* on_stage = fields.has("case") ? find_case(screening, fields.whole("case")) : nullptr;
    if (on_stage != nullptr && store.grades.opinion_seen(on_stage->number, fields.name("grader")))
      answer["current"] = json_of(*on_stage, screening.model->model.task.question);
    Grader(store, fields.name("grader")).see_opinions(shown);
    return json_response(answer);
  });
}

Response route::open_item(Room& room, const Fields& fields) {
  const bool opened = room.quick.with([&](Store& store) {
    return Grader(store, fields.name("grader")).open_for_review(fields.cases(), fields.has("grade"));
  });
  if (!opened) throw Refusal(409, "Another grader has this case, or it waits for a blind grade.");
  return json_response(Json::object());
}

/// The video of the case, in a few hundred stretches.
Response route::timeline(Room& room, const Fields& fields) {
  constexpr std::size_t kStretches = 400;
  return room.slow.with([&](Store& store) {
    const Screening& screening = up_to_date(room, store);
    const std::string& video = video_of(screening, fields.whole("case"));
    const auto frame_of = [&](std::uint32_t place) -> const Frame& {
      return screening.cases[place].frame.value();
    };
    std::vector<std::uint32_t> places;
    std::size_t length = 0;
    for (std::uint32_t place = 0; place < screening.cases.size(); ++place) {
      if (frame_of(place).video != video) continue;
      places.push_back(place);
      length = std::max<std::size_t>(length, frame_of(place).number + 1);
    }
    const Worklist list = worklist_for(room, store, fields.name("grader"));
    std::vector<const ReviewItem*> item_at(screening.cases.size());
    for (const ReviewItem& item : list.open) {
      for (const std::uint32_t place : item.places) item_at[place] = &item;
    }
    // A stretch shows its most pressing frame: an open event's, else a referred one, else the highest.
    const Question& question = screening.model->model.task.question;
    const auto urgency = [&](std::uint32_t place) {
      const Screened& one = screening.cases[place];
      return std::tuple(one.opinion.suspect && !one.grade, one.decision(question).suspect, one.opinion.score);
    };
    std::map<std::size_t, std::uint32_t> pressing;
    const std::size_t width = (length + kStretches - 1) / kStretches;
    for (const std::uint32_t place : places) {
      std::uint32_t& best = pressing.try_emplace(frame_of(place).number / width, place).first->second;
      if (urgency(place) > urgency(best)) best = place;
    }
    Json stretches = Json::array();
    std::vector<std::int64_t> shown;
    for (const auto& [stretch, place] : pressing) {
      if (std::ranges::binary_search(list.withheld, place)) continue;
      stretches.push_back(
          {{"start", stretch * width},
           {"score", screening.cases[place].opinion.score.value_or(1)},
           {"item", json_of(item_at[place] != nullptr ? *item_at[place] : ReviewItem{{place}, place},
                            screening, shown)}});
    }
    Grader(store, fields.name("grader")).see_opinions(shown);
    return json_response({{"video", video}, {"length", length}, {"width", width}, {"stretches", stretches}});
  });
}

Response route::scores(Room& room, const Fields& fields) {
  // With no name, it may be anyone who has been on the page.
  const std::set<std::string> readers = fields.has("grader")
                                            ? std::set{fields.name("grader")}
                                            : room.quick.with([&](Store&) { return room.present; });
  return room.slow.with([&](Store& store) {
    const Screening& screening = up_to_date(room, store);
    if (!screening.model) throw Refusal(409, "There is no model yet.");
    std::vector<std::int64_t> all;
    std::ranges::transform(screening.cases, std::back_inserter(all), &Screened::number);
    for (const std::string& reader : readers) Grader(store, reader).see_opinions(all);
    return download(verdicts_csv(study_decisions(store)), "scores.csv");
  });
}

}  // namespace saccade
