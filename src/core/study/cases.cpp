#include "core/study/cases.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "core/study/database.h"

namespace saccade {
namespace {

std::vector<StoredPhoto> load_photos(Database& database, std::int64_t number) {
  std::vector<StoredPhoto> photos;
  auto& row = database.query(
      "SELECT path, name, eye, file_hash, pixel_hash, shows_retina, extractor, analysis FROM photos "
      "WHERE case_number = ? ORDER BY position",
      number);
  while (row.executeStep()) {
    photos.push_back({row.getColumn(0).getString(), row.getColumn(1).getString(), row.getColumn(2).getInt(),
                      row.getColumn(3).getString(), static_cast<std::uint64_t>(row.getColumn(4).getInt64()),
                      row.getColumn(5).getInt() != 0, row.getColumn(6).getString(),
                      row.getColumn(7).getString()});
  }
  return photos;
}

std::set<std::uint64_t> readable_pictures(const StoredCase& one) {
  std::set<std::uint64_t> pictures;
  for (const StoredPhoto& photo : one.photos) pictures.insert(photo.pixel_hash);
  pictures.erase(0);
  return pictures;
}

}  // namespace

std::optional<std::int64_t> case_number(Study& study, const std::string& id) {
  std::optional<std::int64_t> number;
  study.read([&] { number = study.database().number("SELECT number FROM cases WHERE id = ?", id); });
  return number;
}

void require_case(Study& study, std::int64_t number) {
  study.read([&] {
    if (study.database().count("SELECT 1 FROM cases WHERE number = ?", number) == 0)
      throw NoSuchCase("{}: a case was removed while it was in use.", study.path().filename().string());
  });
}

std::vector<StoredCase> cases_from(Study& study, std::int64_t number, std::size_t count) {
  std::vector<StoredCase> cases;
  study.read([&] {
    auto& row = study.database().query(
        "SELECT id, group_name, status, trouble, floats, cases.number, seconds, holds_least, holds_most, "
        "holds_label, grades.number "
        "FROM cases LEFT JOIN features ON features.case_number = cases.number LEFT JOIN grades ON "
        "grades.number = "
        "(SELECT max(number) FROM grades WHERE case_number = cases.number) "
        "WHERE cases.number >= ? ORDER BY cases.number LIMIT ?",
        number, count);
    while (row.executeStep()) {
      const SQLite::Column floats = row.getColumn(4);
      std::vector<float> features(floats.getBytes() / sizeof(float));
      if (!features.empty()) std::memcpy(features.data(), floats.getBlob(), features.size() * sizeof(float));
      cases.push_back({.record = {row.getColumn(0).getString(), row.getColumn(1).getString(),
                                  static_cast<Status>(row.getColumn(2).getInt()),
                                  row.getColumn(3).getString(), std::move(features), grade_at(row, 7)},
                       .number = row.getColumn(5).getInt64(),
                       .seconds = row.isColumnNull(6) ? NAN : row.getColumn(6).getDouble(),
                       .last_entry = row.getColumn(10).getInt64()});
    }
  });
  return cases;
}

StoredCase load_case(Study& study, std::int64_t number) {
  StoredCase one;
  study.read([&] {
    require_case(study, number);
    one = std::move(cases_from(study, number, 1).front());
    one.photos = load_photos(study.database(), number);
  });
  return one;
}

std::optional<StoredCase> find_case(Study& study, const std::string& id) {
  std::optional<StoredCase> found;
  study.read([&] {
    if (const auto number = case_number(study, id)) found = load_case(study, *number);
  });
  return found;
}

void for_each_case(Study& study, const std::function<void(StoredCase)>& visit) {
  study.read([&] {
    const char* const after = "SELECT min(number) FROM cases WHERE number > ?";
    for (std::optional<std::int64_t> number = 0; (number = study.database().number(after, *number));)
      visit(load_case(study, *number));
  });
}

std::vector<std::int64_t> cases_with_file(Study& study, const std::string& file_hash) {
  std::vector<std::int64_t> numbers;
  if (file_hash.empty()) return numbers;
  study.read([&] {
    auto& row =
        study.database().query("SELECT case_number FROM photos WHERE file_hash = ? LIMIT 8", file_hash);
    while (row.executeStep()) numbers.push_back(row.getColumn(0).getInt64());
  });
  return numbers;
}

void store_photos(Study& study, const StoredCase& one) {
  study.write([&] {
    study.database().execute("DELETE FROM photos WHERE case_number = ?", one.number);
    for (std::size_t i = 0; i < one.photos.size(); ++i) {
      const StoredPhoto& photo = one.photos[i];
      study.database().execute("INSERT INTO photos VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", one.number, i,
                               photo.path, photo.name, photo.eye, photo.file_hash, photo.pixel_hash,
                               photo.shows_retina, photo.extractor, Blob{photo.analysis});
    }
  });
}

void store_features(Study& study, const StoredCase& one) {
  const Case& record = one.record;
  const Blob floats{
      {reinterpret_cast<const char*>(record.features.data()), record.features.size() * sizeof(float)}};
  study.write([&] {
    study.database().execute(
        "UPDATE cases SET status = ?, analysed = ?, trouble = ?, seconds = ? WHERE number = ?", record.status,
        !record.features.empty(), record.trouble, one.seconds, one.number);
    if (record.features.empty()) {
      study.database().execute("DELETE FROM features WHERE case_number = ?", one.number);
    } else {
      study.database().execute("REPLACE INTO features VALUES (?, ?)", one.number, floats);
    }
  });
}

Likeness likeness(const StoredCase& stored, const StoredCase& arriving) {
  const bool was_unreadable = stored.record.status == Status::unreadable;
  const bool is_unreadable = arriving.record.status == Status::unreadable;
  if (stored.photos.empty() || arriving.photos.empty()) {
    if (same_features(stored.record, arriving.record)) return Likeness::same;
    if (was_unreadable && !is_unreadable) return Likeness::mended;
    return is_unreadable && arriving.record.features.empty() ? Likeness::lesser : Likeness::other;
  }
  const std::set<std::uint64_t> had = readable_pictures(stored);
  const std::set<std::uint64_t> has = readable_pictures(arriving);
  if (had == has && was_unreadable == is_unreadable) return Likeness::same;
  if (is_unreadable && std::ranges::includes(had, has)) return Likeness::lesser;
  if (!was_unreadable || !std::ranges::includes(has, had)) return Likeness::other;
  // Leaving the bad file out does not mend an exam: its eye would go unseen.
  return has.size() > had.size() ? Likeness::mended : Likeness::lesser;
}

Error id_taken(const Study& study, const std::string& id) {
  return Error(
      R"({}: case "{}" is there already, with other content. Give the new one another id, or remove )"
      "the old one first.",
      study.path().string(), id);
}

}  // namespace saccade
