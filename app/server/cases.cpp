// How the page shows a case.

#include <numeric>

#include "app/server/room.h"
#include "media/format.h"
#include "study/audit/arrivals.h"
#include "study/grading/standing.h"

namespace saccade {
namespace {

void refresh(PoolValues& pool, Store& store, std::int64_t case_number) {
  if (pool.cases > 0 && static_cast<std::size_t>(case_number) < 2 * pool.cases) return;
  const Rows sample = sample_of_cases(store);
  pool = {std::max<std::size_t>(case_number, sample.size()), std::vector<std::vector<float>>(sample.width())};
  for (std::size_t i = 0; i < sample.size(); ++i) {
    for (std::size_t j = 0; j < sample.width(); ++j) {
      if (!std::isnan(sample[i][j])) pool.columns[j].push_back(sample[i][j]);
    }
  }
  for (std::vector<float>& column : pool.columns) std::ranges::sort(column);
}

/// The share of the pool below the value, with ties counting a half.
double rank_in(std::span<const float> sorted, float value) {
  if (sorted.empty() || std::isnan(value)) return NAN;
  const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
  return static_cast<double>((first - sorted.begin()) + (last - sorted.begin())) / 2 /
         static_cast<double>(sorted.size());
}

/// Of a wide table, only the columns in which the case is most unusual.
Json values_of(const Case& one, const Profile& profile, const PoolValues& pool) {
  constexpr std::size_t kMostShown = 60;
  std::vector<std::size_t> shown(std::min(one.features.size(), pool.columns.size()));
  std::iota(shown.begin(), shown.end(), 0);
  const auto rank = [&](std::size_t j) { return rank_in(pool.columns[j], one.features[j]); };
  std::ranges::stable_sort(shown, std::greater(),
                           [&](std::size_t j) { return std::isnan(rank(j)) ? 1 : std::abs(rank(j) - 0.5); });
  shown.resize(std::min(shown.size(), kMostShown));
  std::ranges::sort(shown);
  Json values = Json::array();
  for (const std::size_t j : shown) {
    const std::vector<float>& column = pool.columns[j];
    Json quantiles = Json::array();
    for (const std::size_t percent : {1, 25, 50, 75, 99}) {
      if (!column.empty()) quantiles.push_back(column[column.size() * percent / 100]);
    }
    values.push_back(
        {{"name", profile.columns[j]}, {"value", one.features[j]}, {"rank", rank(j)}, {"pool", quantiles}});
  }
  return values;
}

StoredCase case_in(Room& room, const Fields& fields) {
  return room.quick.with([&](Store& store) { return store.cases.load(fields.whole("case")); });
}

/// The grader's own, to go on with, and others' to read. One that was logged would give away its grade, so it
/// waits until the grader is no longer blind.
void add_notes(Store& store, std::int64_t case_number, const std::string& grader, Json& view) {
  view.update({{"note", ""}, {"notes", Json::array()}});
  const auto add = [&](const std::string& writer, const std::string& text) {
    const std::string line = fmt::format("{}: {}", writer, text);
    if (!text.empty() && std::count(view["notes"].begin(), view["notes"].end(), line) == 0)
      view["notes"].push_back(line);
  };
  if (store.grades.opinion_seen(case_number, grader)) {
    const Standing standing(store.grades.of(case_number));
    for (const GradeRecord& entry : standing.given) add(entry.grader, entry.note);
  }
  for (const Note& note : store.holds.notes(case_number)) {
    if (same_grader(note.grader, grader)) {
      view["note"] = note.text;
    } else {
      add(note.grader, note.text);
    }
  }
}

}  // namespace

const Photo& photo_in(const StoredCase& one, const Fields& fields) {
  const std::size_t index = fields.whole("photo");
  if (index >= one.record.photos.size()) throw Refusal(404, "The case has no such photograph.");
  return one.record.photos[index];
}

Json view_of(Room& room, std::int64_t case_number, const std::string& grader) {
  StoredCase one;
  Json view;
  room.quick.with([&](Store& store) {
    store.read([&] {
      one = store.cases.load(case_number);
      view = {{"case", case_number},
              {"id", one.record.id},
              {"photos", Json::array()},
              {"frames", Json::array()},
              {"values", Json::array()},
              {"entry", one.last_entry},
              {"photographs", photographs_mark(one.record)}};
      add_notes(store, case_number, grader, view);
      // The features of a picture are the detectors' opinion, so only a table's are shown.
      const Profile profile = store.profile().value();
      if (profile.source != Source::rows || !one.record.photos.empty()) return;
      refresh(room.pool_values, store, case_number);
      view["values"] = values_of(one.record, profile, room.pool_values);
      view["columns"] = profile.columns.size();
    });
  });
  for (const Photo& photo : one.record.photos)
    view["photos"].push_back(
        {{"name", std::filesystem::path(photo.name).filename().string()}, {"eye", photo.part}});
  for (const StoredFrame& frame : room.frames.around(one))
    view["frames"].push_back(
        {{"case", frame.case_number}, {"frame", frame.number}, {"seconds", frame.seconds}});
  return view;
}

Response route::show_case(Room& room, const Fields& fields) {
  return json_response(view_of(room, fields.whole("case"), fields.text("grader", 200)));
}

Response route::picture(Room& room, const Fields& fields) {
  const StoredCase one = case_in(room, fields);
  if (!fields.has("photo")) return {room.frames.jpeg(one), "image/jpeg"};
  Described result = room.photographs.read(photo_in(one, fields),
                                           {.view_side = fields.has("full")    ? static_cast<int>(kMaxSide)
                                                         : fields.has("small") ? 320
                                                                               : 1024});
  return {std::move(result.pictures.at("view")),
          "image/jpeg",
          200,
          {{"Saccade-Full-Width", std::to_string(result.own_width)}}};
}

}  // namespace saccade
