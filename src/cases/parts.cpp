#include "cases/parts.h"

#include <set>

#include "base/text.h"

namespace saccade {

std::optional<std::string> eye_named(std::string_view word) {
  std::string key = keyword(word);
  if (key.ends_with(" eye")) key.resize(key.size() - 4);
  if (key == "left" || key == "l" || key == "os" || key == "le") return "left";
  if (key == "right" || key == "r" || key == "od" || key == "re") return "right";
  return std::nullopt;
}

std::string eye_in(const CsvReader& table, const CsvRow& row, std::optional<std::size_t> column) {
  if (auto eye = eye_named(row[column])) return *eye;
  const std::string word = keyword(row[column]);
  if (is_missing(word) || word == "unknown" || word == "both" || word == "ou") return "";
  throw table.fault(row,
                    fmt::format("\"{}\" is not an eye. Use left or right, or leave it empty.", row[column]));
}

std::vector<std::string> parts_of(std::span<const Photo> photos) {
  if (photos.empty()) return {"left", "right"};
  std::set<std::string> parts;
  for (const Photo& photo : photos) parts.insert(part_of(photo, photos));
  parts.erase("");
  return {parts.begin(), parts.end()};
}

}  // namespace saccade
