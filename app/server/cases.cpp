// How the page shows a case.

#include <numeric>

#include "app/server/room.h"
#include "core/study/arrivals.h"
#include "core/study/readings.h"
#include "core/table/frame_table.h"
#include "imaging/analyse/exam.h"
#include "imaging/decode/photograph.h"
#include "imaging/retina/outline.h"

namespace saccade {
namespace {

void refresh(PoolValues& pool, Study& study, std::int64_t case_number) {
  if (pool.cases > 0 && static_cast<std::size_t>(case_number) < 2 * pool.cases) return;
  const Rows sample = sample_of_cases(study);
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
Json values_of(const Case& one, const Extractor& extractor, const PoolValues& pool) {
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
        {{"name", extractor.columns[j]}, {"value", one.features[j]}, {"rank", rank(j)}, {"pool", quantiles}});
  }
  return values;
}

StoredCase case_in(Room& room, const Fields& fields) {
  return room.quick.with([&](Study& study) { return load_case(study, fields.whole("case")); });
}

const StoredPhoto& photo_in(const StoredCase& one, const Fields& fields) {
  const std::size_t index = fields.whole("photo");
  if (index >= one.photos.size()) throw Refusal(404, "The case has no such photograph.");
  return one.photos[index];
}

}  // namespace

Json view_of(Room& room, std::int64_t case_number) {
  StoredCase one;
  Extractor extractor;
  Json view;
  room.quick.with([&](Study& study) {
    study.read([&] {
      one = load_case(study, case_number);
      extractor = study.extractor().value();
      view = {{"case", case_number},
              {"id", one.record.id},
              {"photos", Json::array()},
              {"frames", Json::array()},
              {"values", Json::array()}};
      // The features of a picture are the detectors' opinion, so only a table's are shown.
      if (!extractor.is_table()) return;
      refresh(room.pool_values, study, case_number);
      view["values"] = values_of(one.record, extractor, room.pool_values);
      view["columns"] = extractor.columns.size();
    });
  });
  for (const StoredPhoto& photo : one.photos) {
    view["photos"].push_back({{"name", std::filesystem::path(photo.name).filename().string()},
                              {"eye", name_of(static_cast<Eye>(photo.eye))}});
  }
  if (!extractor.is_video()) return view;
  for (const StoredFrame& frame : room.frames.around(one))
    view["frames"].push_back(
        {{"case", frame.case_number}, {"frame", frame.frame}, {"seconds", frame.seconds}});
  return view;
}

Response route::show_case(Room& room, const Fields& fields) {
  return json_response(view_of(room, fields.whole("case")));
}

Response route::picture(Room& room, const Fields& fields) {
  const StoredCase one = case_in(room, fields);
  if (!fields.has("photo")) return {room.frames.jpeg(one), "image/jpeg"};
  const int side = fields.has("full") ? static_cast<int>(kMaxSide) : ReadOptions().least_side;
  PhotoResult result = room.photographs.read(photo_in(one, fields), {.view_side = side});
  return {std::move(result.pictures.at("view")),
          "image/jpeg",
          200,
          {{"Saccade-Full-Width", std::to_string(result.own_width)}}};
}

Response route::lesions(Room& room, const Fields& fields) {
  const StoredCase one = case_in(room, fields);
  const Wanted wanted = room.quick.with([&](Study& study) {
    if (!has_seen_opinion(study, one.number, fields.name("grader")))
      throw Refusal(409, "The model's opinion is hidden until the case is graded, or opened for review.");
    const std::optional<NumberedModel> in_use = stored_model_in_use(study);
    return Wanted{.dust = in_use ? in_use->model.preparation.dust.specks() : std::vector<Speck>(),
                  .findings = true};
  });
  Json marks = Json::array();
  const PhotoResult result = room.photographs.read(photo_in(one, fields), wanted);
  for (const Finding& found : result.findings) {
    if (std::ranges::count(kLesionNames, found.kind) == 0 || found.probability < kPossible) continue;
    marks.push_back({{"kind", found.kind},
                     {"type", found.type},
                     {"x", found.x},
                     {"y", found.y},
                     {"area", found.area},
                     {"likely", found.probability >= kLikely}});
  }
  return json_response(marks);
}

}  // namespace saccade
