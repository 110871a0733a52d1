// Blind grading. No answer here tells an audit's case from another.

#include "app/server/room.h"
#include "core/model/decide.h"
#include "core/study/readings.h"

namespace saccade {
namespace {

/// The case on the screen and those loaded behind it.
constexpr std::size_t kHand = 5;
constexpr std::size_t kMostNoteBytes = 2000;

template <typename Action>
Response at_desk(Room& room, const Fields& fields, Action action) {
  room.quick.with([&](Study& study) { action(Desk(study, fields.name("grader"))); });
  return json_response(Json::object());
}

/// Without their graders' names, so that rank does not settle it.
Json disputed_grades(Room& room, std::int64_t case_number) {
  Json grades = Json::array();
  for (const Reading& reading :
       room.quick.with([&](Study& study) { return Standing(readings_of(study, case_number)); }).readings)
    grades.push_back(reading.grade.exact_text(ReferralLine::any));
  return grades;
}

}  // namespace

Response route::deal(Room& room, const Fields& fields) {
  const Queue queue = fields.text("queue") == "disputes" ? Queue::disputes : Queue::cases;
  const Tutor::Latest latest = room.tutor.latest();
  static const Agenda nothing_yet;
  const Agenda& agenda = latest.agenda ? *latest.agenda : nothing_yet;
  std::vector<std::int64_t> hand;
  at_desk(room, fields, [&](Desk desk) { hand = desk.deal(agenda, queue, kHand); });
  const bool ran_short = queue == Queue::cases && hand.size() < kHand;
  room.tutor.ask(ran_short ? Tutor::Task::lengthen_agenda : Tutor::Task::refresh_agenda);
  Json cases = Json::array();
  for (const std::int64_t number : hand) {
    cases.push_back(view_of(room, number));
    if (queue == Queue::disputes) cases.back()["grades"] = disputed_grades(room, number);
  }
  return json_response({{"cases", cases},
                        {"ready", latest.agenda != nullptr},
                        {"disputes", agenda.disputes.size()},
                        {"enough", agenda.settled && agenda.audit.empty() && agenda.second_opinions.empty()},
                        {"fault", latest.fault}});
}

Response route::grade(Room& room, const Fields& fields) {
  // A label is meant at the line that the page showed, which may have been changed since.
  const std::optional<Grade> grade = parse_grade(
      fields.text("grade"), fields.text("line") == "moderate" ? ReferralLine::moderate : ReferralLine::any);
  if (!grade) throw Refusal(400, "That is not a grade.");
  const Desk::Act act{fields.name("request"), fields.cases(), *grade, fields.text("note", kMostNoteBytes),
                      fields.has("review")};
  bool trains = false;
  at_desk(room, fields, [&](Desk desk) { trains = desk.grade(act); });
  room.tutor.ask(Tutor::Task::train);
  return json_response(act.in_review ? Json{{"trains", trains}} : Json::object());
}

Response route::undo(Room& room, const Fields& fields) {
  Response done =
      at_desk(room, fields, [&](Desk desk) { desk.undo(fields.name("request"), fields.name("undoes")); });
  room.tutor.ask(Tutor::Task::train);
  return done;
}

Response route::skip(Room& room, const Fields& fields) {
  return at_desk(room, fields, [&](Desk desk) { desk.skip(fields.cases().front()); });
}

Response route::take_back(Room& room, const Fields& fields) {
  return at_desk(room, fields, [&](Desk desk) { desk.take_back(fields.cases().front()); });
}

Response route::leave(Room& room, const Fields& fields) {
  return at_desk(room, fields, [](Desk desk) { desk.leave(); });
}

Response route::reveal(Room& room, const Fields& fields) {
  return room.quick.with([&](Study& study) {
    const std::string grader = fields.name("grader");
    const StoredCase one = load_case(study, fields.whole("case"));
    if (!Standing(readings_of(study, one.number)).is_by(grader))
      throw Refusal(409, "The model's opinion is hidden until your grade is saved.");
    const std::optional<NumberedModel> in_use = stored_model_in_use(study);
    if (!in_use) throw Refusal(409, "There is no model yet.");
    note_opinion_seen(study, one.number, grader);
    Json opinion = json_of(
        {one.number, decide(std::array{&one.record}, in_use->model).front(), one.record.grade, one.seconds},
        in_use->model.task.line);
    opinion["model"] = in_use->number;
    return json_response(opinion);
  });
}

}  // namespace saccade
