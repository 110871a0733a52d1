#include "sources/picture_finder.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "cases/grade_sheet.h"
#include "media/format.h"
#include "sources/folder.h"

namespace saccade {

namespace fs = std::filesystem;

namespace {

std::string with_slashes(std::string name) {
  std::ranges::replace(name, '\\', '/');  // typed on Windows
  return name;
}

std::string stem_key(const fs::path& path) { return lower_case(without_extension(path.filename())); }

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

}  // namespace

PictureFinder::PictureFinder(const CsvReader& table, const fs::path& folder)
    : root_(folder.empty() ? table.path().parent_path() : folder) {
  if (!folder.empty() && !fs::is_directory(folder))
    throw Error("{}: there is no such folder.", folder.string());
  std::vector<std::string> lost;
  std::set<fs::path> folders;
  table.for_each_row([&, image = table.required_column("image")](const CsvRow& row) {
    if (row[image].empty()) return;
    if (is_file(root_ / row[image]) || is_file(root_ / with_slashes(row[image])))
      return void(found_any_ = true);
    folders.insert(fs::path(lost.emplace_back(with_slashes(row[image]))).parent_path().lexically_normal());
  });
  const auto any_fits = [&] {
    return std::ranges::any_of(lost, [&](const std::string& name) { return !fitting(name).empty(); });
  };
  for (const fs::path& within : folders) index(within, false);
  found_any_ = found_any_ || any_fits();
  // Where the others lie as the table says, a namesake further down is likelier another patient's.
  if (lost.empty() || (found_any_ && folder.empty())) return;
  by_stem_.clear();
  index({}, true);
  found_any_ = found_any_ || any_fits();
}

void PictureFinder::index(const fs::path& within, bool deeply) {
  constexpr std::size_t kMostEntries = 5'000'000;
  constexpr int kMostDepth = 8;
  const fs::path start = root_ / within / ".";
  std::error_code fault;
  std::size_t seen = 0;
  for (fs::recursive_directory_iterator entry(
           start,
           fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink,
           fault);
       !fault && entry != fs::recursive_directory_iterator() && ++seen < kMostEntries;
       entry.increment(fault)) {
    const std::string name = entry->path().filename();
    const bool hidden = name.starts_with('.') || name == kReportPictures;
    if (!deeply || hidden || entry.depth() >= kMostDepth) entry.disable_recursion_pending();
    if (!hidden && is_named_as_picture(name))
      by_stem_.emplace(stem_key(name), within / entry->path().lexically_relative(start));
  }
}

std::vector<fs::path> PictureFinder::fitting(const std::string& name) const {
  const std::string wanted =
      fmt::format("/{}", lower_case(fs::path(name).lexically_normal().relative_path().string()));
  std::vector<fs::path> found;
  // "1.2.x" may be all stem, or have an extension.
  for (const std::string& key : std::set{stem_key(name), lower_case(fs::path(name).filename().string())}) {
    for (auto [entry, end] = by_stem_.equal_range(key); entry != end; ++entry) {
      const std::string own = fmt::format("/{}", lower_case(entry->second.lexically_normal().string()));
      if (own.ends_with(wanted) || without_extension(own).ends_with(wanted)) found.push_back(entry->second);
    }
  }
  std::ranges::sort(found);
  std::error_code ignored;
  const auto same_file = [&](const fs::path& one, const fs::path& other) {
    return fs::equivalent(root_ / one, root_ / other, ignored);
  };
  found.erase(std::unique(found.begin(), found.end(), same_file), found.end());
  return found;
}

fs::path PictureFinder::find(std::string name) const {
  if (name.empty()) return {};
  if (is_file(root_ / name)) return root_ / name;
  name = with_slashes(name);
  const std::vector<fs::path> found = is_file(root_ / name) ? std::vector<fs::path>() : fitting(name);
  if (found.size() > 1)
    throw Error(R"("{}" could be {} or {}. Give --pictures the folder that has only the right ones.)", name,
                found[0].string(), found[1].string());
  return root_ / (found.empty() ? fs::path(name) : found[0]);
}

}  // namespace saccade
