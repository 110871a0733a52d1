#pragma once

#include <set>

#include "app/server/background_trainer.h"
#include "app/server/fields.h"
#include "app/server/pictures.h"
#include "cases/events.h"
#include "study/grading/worklist.h"

namespace saccade {

/// A study's cases as one of its models screened them.
struct Screening {
  std::string revision;
  std::optional<NumberedModel> model;
  std::vector<Screened> cases;
};

/// The sorted values of each column, over a sample of the study's cases.
struct PoolValues {
  std::size_t cases = 0;  ///< In the study, when the sample was taken.
  std::vector<std::vector<float>> columns;
};

/// What the requests of the grading page share.
struct Room {
  Room(const std::filesystem::path& path, const Context& context, const std::string& service);

  /// Answers a request that has passed the AccessCheck.
  [[nodiscard]] Response answer(const Request& request);

  /// Two connections to the study, so that saving a grade never queues behind training or screening.
  InTurn<Store> quick;
  InTurn<Store> slow;
  Screening screening;            ///< Only while holding `slow`.
  PoolValues pool_values;         ///< Only while holding `quick`.
  std::set<std::string> present;  ///< Who has been on the page since the start. Only while holding `quick`.
  Photographs photographs;
  Frames frames;
  BackgroundTrainer trainer;
  std::vector<Notice> opening_notices;
  std::uint32_t event_gap = kUsualEventGap;
};

/// What it takes to show a case, with no hint of the model's opinion or of why it is asked for.
[[nodiscard]] Json view_of(Room& room, std::int64_t case_number, const std::string& grader);
[[nodiscard]] Json json_of(const Screened& one, const Question& question);

// The routes, which room.cpp lists.
namespace route {

// cases.cpp
Response show_case(Room& room, const Fields& fields);
Response picture(Room& room, const Fields& fields);
Response lesions(Room& room, const Fields& fields);

// grading.cpp
Response deal(Room& room, const Fields& fields);
Response progress(Room& room, const Fields& fields);
Response note(Room& room, const Fields& fields);
Response grade(Room& room, const Fields& fields);
Response undo(Room& room, const Fields& fields);
Response skip(Room& room, const Fields& fields);
Response take_back(Room& room, const Fields& fields);
Response reveal(Room& room, const Fields& fields);
Response leave(Room& room, const Fields& fields);

// review.cpp
Response blindness(Room& room, const Fields& fields);
Response worklist(Room& room, const Fields& fields);
Response open_item(Room& room, const Fields& fields);
Response timeline(Room& room, const Fields& fields);
Response scores(Room& room, const Fields& fields);

// overview.cpp
Response about(Room& room, const Fields& fields);
Response notices(Room& room, const Fields& fields);
Response overview(Room& room, const Fields& fields);
Response audit_at(Room& room, const Fields& fields);
Response draw(Room& room, const Fields& fields);
Response cancel(Room& room, const Fields& fields);
Response pin(Room& room, const Fields& fields);
Response double_grade(Room& room, const Fields& fields);
Response report(Room& room, const Fields& fields);
Response grades(Room& room, const Fields& fields);

}  // namespace route

[[nodiscard]] Response download(std::string csv, std::string_view name);

}  // namespace saccade
