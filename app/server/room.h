#pragma once

#include <map>
#include <mutex>
#include <set>

#include "app/server/background_trainer.h"
#include "app/server/fields.h"
#include "app/server/pictures.h"
#include "cases/events.h"
#include "study/grading/worklist.h"
#include "study/training/look_alikes.h"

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

/// One video as one model scored it.
struct ScoredVideo {
  std::string name;
  std::int64_t model;
  float threshold;
  std::vector<Screened> frames;
  Json shortlist = Json::array();
  std::set<std::string> readers;  ///< Who has been noted as seeing it.
};

/// What the grading page's requests about one finding share.
struct Room {
  Room(const std::filesystem::path& path, const Context& context, const std::string& service,
       const std::string& finding);

  /// Two connections to the study, so that saving a grade never queues behind training or screening.
  InTurn<Store> quick;
  InTurn<Store> slow;
  Screening screening;            ///< Only while holding `slow`.
  PoolValues pool_values;         ///< Only while holding `quick`.
  std::set<std::string> present;  ///< Who has been on the page since the start. Only while holding `quick`.
  std::optional<LookAlikes> look_alikes;  ///< These two only while holding `slow`.
  std::string look_alikes_revision;
  InTurn<std::shared_ptr<const ScoredVideo>> scored_video{std::chrono::seconds(4)};
  Photographs photographs;
  Frames frames;
  BackgroundTrainer trainer;
  std::vector<Notice> opening_notices;
  std::uint32_t event_gap = kUsualEventGap;
};

struct Route {
  std::string_view method;
  std::string_view path;
  Response (*answer)(Room&, const Fields&);
  Role least = Role::grader;  ///< Where people log in.
};

[[nodiscard]] std::span<const Route> room_routes();

/// One of the files of app/web, which are compiled in.
[[nodiscard]] Response asset(std::string_view path);

/// A room for each finding that a request has named.
class Rooms {
 public:
  Rooms(std::filesystem::path study, const Context& context, std::string service,
        std::vector<Notice> opening_notices, std::uint32_t event_gap);

  /// Answers a request that has passed the AccessCheck.
  [[nodiscard]] Response answer(const Request& request);

 private:
  [[nodiscard]] Room& room_for(const std::string& finding);

  std::filesystem::path study_;
  const Context& context_;
  std::string service_;
  Room first_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Room>> named_;  ///< Null for the first.
};

[[nodiscard]] const Photo& photo_in(const StoredCase& one, const Fields& fields);

/// What it takes to show a case, with no hint of the model's opinion or of why it is asked for.
[[nodiscard]] Json view_of(Room& room, std::int64_t case_number, const std::string& grader);
[[nodiscard]] Json json_of(const Screened& one, const Question& question);

// The routes, which room.cpp lists.
namespace route {

// cases.cpp
Response show_case(Room& room, const Fields& fields);
Response picture(Room& room, const Fields& fields);
// reasons.cpp
Response lesions(Room& room, const Fields& fields);
Response similar(Room& room, const Fields& fields);
// videos.cpp
Response videos(Room& room, const Fields& fields);
Response video(Room& room, const Fields& fields);
Response frames(Room& room, const Fields& fields);
Response mark(Room& room, const Fields& fields);
Response name_finding(Room& room, const Fields& fields);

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
