#include "cases/picture_list.h"

#include <algorithm>
#include <fstream>
#include <regex>

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"

namespace saccade {

std::optional<CsvReader> read_picture_list(const std::filesystem::path& path) {
  static const std::regex entry(
      R"re("?([^,;\t|"]+\.(?:jpe?g|png|tiff?|dcm|bmp|ppm|webp))"?(?:[ ,;\t|]+"?([^,;\t|"]*)"?)?)re",
      std::regex::icase);
  constexpr std::size_t kLongestLine = 1000;  // std::regex recurses on each character
  std::error_code fault;
  if (file_size(path, fault) > CsvReader::kMaxBytes) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  std::vector<CsvRow> rows;
  std::array<char, kLongestLine> buffer{};
  file.read(buffer.data(), buffer.size());
  const char line_end = std::ranges::count(buffer, '\n') == 0 ? '\r' : '\n';
  file.clear();
  file.seekg(0);
  for (std::size_t line = 1; file.getline(buffer.data(), buffer.size(), line_end); ++line) {
    std::string text(trimmed(buffer.data()));
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find_first_not_of(",;\t|") == std::string::npos) continue;
    if (!is_utf8(text)) text = from_western(text).value_or("");
    std::smatch parts;
    if (!std::regex_match(text, parts, entry)) return std::nullopt;
    rows.push_back({line, {parts[1], std::string(trimmed(parts[2].str()))}});
  }
  if (rows.empty() || !file.eof()) return std::nullopt;
  // DDR's lists count from 0 and write 5 for ungradable. Without a 0, the scale might count from 1.
  const auto grade = [](const CsvRow& row) -> const std::string& { return row.cells[1]; };
  const bool from_zero = std::ranges::count(rows, "0", grade) > 0;
  for (CsvRow& row : rows) {
    if (from_zero && row.cells[1] == "5") row.cells[1] = "ungradable";
  }
  return CsvReader(path, {"image", "grade"}, std::move(rows));
}

}  // namespace saccade
