// Blind grading. No answer here tells an audit's case from another.

#include "app/server/room.h"
#include "learn/model/decide.h"
#include "study/grading/standing.h"

namespace saccade {
namespace {

/// The case on the screen and those loaded behind it.
constexpr std::size_t kHand = 5;
constexpr std::size_t kSheet = 24;
constexpr std::size_t kMostNoteBytes = 2000;

template <typename Action>
Response as_grader(Room& room, const Fields& fields, Action action) {
  try {
    room.quick.with(
        [&](Store& store) { action(Grader(store, *room.present.insert(fields.name("grader")).first)); });
  } catch (const StaleAct& stale) {
    throw Refusal(409, stale.what());
  }
  return json_response(Json::object());
}

/// Without their graders' names, so that rank does not settle it.
Json disputed_grades(Room& room, std::int64_t case_number) {
  Json grades = Json::array();
  room.quick.with([&](Store& store) {
    const Standing standing(store.grades.of(case_number));
    for (const GradeRecord& entry : standing.given)
      grades.push_back(entry.grade.exact_text(store.question().at("")));
  });
  return grades;
}

/// One for the whole case, or one for each eye that is named.
std::vector<std::pair<std::string, Grade>> grades_in(const Fields& fields, const Question& question) {
  std::vector<std::pair<std::string, Grade>> grades;
  for (const auto& [field, part] :
       {std::pair("grade", ""), std::pair("right", "right"), std::pair("left", "left")}) {
    if (!fields.has(field)) continue;
    std::optional<Grade> grade = parse_grade(fields.text(field), question);
    if (!grade) throw Refusal(400, "That is not a grade.");
    // As Grade::Sign has them.
    if (const std::string signs = fmt::format("{}Signs", field);
        fields.has(signs.c_str()) && !question.complication.empty())
      grade->signs = static_cast<std::uint8_t>(fields.whole(signs.c_str(), 0, 7));
    grades.emplace_back(part, *grade);
  }
  if (grades.empty() || (fields.has("grade") && grades.size() > 1))
    throw Refusal(400, "That is not a grade.");
  return grades;
}

}  // namespace

Response route::deal(Room& room, const Fields& fields) {
  const Queue queue = fields.text("queue") == "disputes" ? Queue::disputes : Queue::cases;
  const BackgroundTrainer::Latest latest = room.trainer.latest();
  static const Agenda nothing_yet;
  const Agenda& agenda = latest.agenda ? *latest.agenda : nothing_yet;
  const std::size_t count = fields.has("sheet") ? kSheet : kHand;
  std::vector<std::int64_t> hand;
  as_grader(room, fields, [&](Grader grader) { hand = grader.deal(agenda, queue, count); });
  const bool ran_short = queue == Queue::cases && hand.size() < count;
  room.trainer.ask(ran_short ? BackgroundTrainer::Task::lengthen_agenda
                             : BackgroundTrainer::Task::refresh_agenda);
  Json cases = Json::array();
  for (const std::int64_t number : hand) {
    cases.push_back(view_of(room, number, fields.name("grader")));
    if (queue == Queue::disputes) cases.back()["grades"] = disputed_grades(room, number);
  }
  return json_response({{"cases", cases},
                        {"ready", latest.agenda != nullptr},
                        {"disputes", agenda.disputes.size()},
                        {"enough", agenda.settled && agenda.audit.empty() && agenda.second_opinions.empty()},
                        {"fault", latest.fault}});
}

Response route::progress(Room& room, const Fields& /*fields*/) {
  const BackgroundTrainer::Latest latest = room.trainer.latest();
  if (!latest.agenda) return json_response(nullptr);
  return json_response({{"advice", latest.advice},
                        {"graded", latest.graded},
                        {"left_to_ask", latest.left_to_ask},
                        {"audit", latest.agenda->audit.size()},
                        {"second_opinions", latest.agenda->second_opinions.size()}});
}

Response route::note(Room& room, const Fields& fields) {
  return as_grader(room, fields,
                   [&](Grader grader) { grader.note(fields.cases(), fields.text("note", kMostNoteBytes)); });
}

Response route::grade(Room& room, const Fields& fields) {
  // A label is meant at the line that the page showed, which may have been changed since.
  const Question question = room.quick.with([](Store& store) { return store.question(); });
  if (fields.has("line") &&
      std::ranges::count(question.lines, fields.text("line"), &Question::Line::name) == 0)
    throw Refusal(400, "That is no referral line.");
  Grader::Act act{.cases = fields.cases(), .in_review = fields.has("review")};
  act.request = fields.name("request");
  act.grades = grades_in(fields, question.at(fields.text("line")));
  act.note = fields.text("note", kMostNoteBytes);
  act.photographs = fields.text("photographs");
  act.only_ungraded = fields.has("ifUngraded");
  if (fields.has("saw")) act.saw = fields.whole("saw");
  Grader::Graded graded;
  as_grader(room, fields, [&](Grader grader) { graded = grader.grade(act); });
  room.trainer.ask(BackgroundTrainer::Task::train);
  Json answer = act.in_review ? Json{{"trains", graded.trains}} : Json::object();
  if (graded.late)
    answer["remark"] = "A colleague graded it meanwhile, so yours is a second opinion and replaces nothing.";
  return json_response(answer);
}

Response route::undo(Room& room, const Fields& fields) {
  Response done = as_grader(
      room, fields, [&](Grader grader) { grader.undo(fields.name("request"), fields.name("undoes")); });
  room.trainer.ask(BackgroundTrainer::Task::train);
  return done;
}

Response route::skip(Room& room, const Fields& fields) {
  return as_grader(room, fields, [&](Grader grader) { grader.skip(fields.cases().front()); });
}

Response route::take_back(Room& room, const Fields& fields) {
  return as_grader(room, fields, [&](Grader grader) { grader.take_back(fields.cases().front()); });
}

Response route::leave(Room& room, const Fields& fields) {
  return as_grader(room, fields, [](Grader grader) { grader.leave(); });
}

Response route::reveal(Room& room, const Fields& fields) {
  return room.quick.with([&](Store& store) {
    const std::string grader = fields.name("grader");
    const StoredCase one = store.cases.load(fields.whole("case"));
    if (!Standing(store.grades.of(one.number)).is_by(grader))
      throw Refusal(409, "The model's opinion is hidden until your grade is saved.");
    const std::optional<NumberedModel> in_use = stored_model_in_use(store);
    if (!in_use) throw Refusal(409, "There is no model yet.");
    store.grades.note_opinion_seen(one.number, grader);
    Json opinion = json_of({one.number, decide({&one.record, 1}, in_use->model).front(), one.record.grade},
                           in_use->model.task.question);
    opinion["model"] = in_use->number;
    return json_response(opinion);
  });
}

}  // namespace saccade
