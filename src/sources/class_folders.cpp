#include "sources/class_folders.h"

#include <algorithm>
#include <regex>

#include "base/text.h"
#include "cases/grade.h"
#include "sources/folder.h"

namespace saccade {
namespace {

/// "2_Moderate" is "Moderate".
std::string class_at(const std::filesystem::path& file, std::ptrdiff_t depth) {
  static const std::regex number(R"(^\d+[ _.-]+(?=\D))");
  const std::filesystem::path folder = file.parent_path();
  return depth < std::distance(folder.begin(), folder.end())
             ? std::regex_replace(std::next(folder.begin(), depth)->string(), number, "")
             : "";
}

}  // namespace

CsvReader read_class_folders(const std::filesystem::path& folder, const Question& question) {
  constexpr std::ptrdiff_t kDeepest = 4;
  const std::vector<std::filesystem::path> files = list_folder(folder).photos;
  std::ptrdiff_t depth = 0;
  const auto is_grade = [&](const std::filesystem::path& file) {
    return parse_grade(class_at(file, depth), question).has_value();
  };
  while (depth < kDeepest && !std::ranges::all_of(files, is_grade)) ++depth;
  std::vector<CsvRow> rows;
  bool beyond_one = false;
  for (const std::filesystem::path& file : files) {
    if (!file.has_parent_path())
      throw Error("{}: this file is in no class's folder.", (folder / file).string());
    const std::string name =
        class_at(file, depth < kDeepest ? depth : std::distance(file.begin(), file.end()) - 2);
    beyond_one = beyond_one || parse_number(name) > 1;
    rows.push_back({rows.size() + 1, {file, name}});
  }
  return {folder / ".",
          {"image", depth < kDeepest && beyond_one && question.by_level ? "grade" : "label"},
          std::move(rows)};
}

}  // namespace saccade
