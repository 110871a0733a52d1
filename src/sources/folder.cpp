#include "sources/folder.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "media/format.h"

namespace saccade {
namespace fs = std::filesystem;

bool is_side_file(const fs::path& path) {
  static const std::set<std::string> extensions{
      ".css",  ".csv",  ".db",   ".doc",  ".docx",    ".htm",     ".html", ".inf", ".ini",  ".js",
      ".json", ".log",  ".md",   ".ods",  ".pdf",     ".rtf",     ".srt",  ".vtt", ".tsv",  ".txt",
      ".xls",  ".xlsx", ".xlsm", ".arff", ".parquet", ".feather", ".xml",  ".xmp", ".yaml", ".yml"};
  const std::string name = lower_case(path.filename().string());
  // Windows marks a download with a stream, which other systems copy as a file.
  if (name == "dicomdir" || name.ends_with("zone.identifier") || name.ends_with(".csv.gz") ||
      name.ends_with(".csv.zip"))
    return true;
  const std::string whole = path.string();
  if (study_format(whole.ends_with("-journal") ? whole.substr(0, whole.size() - 8) : whole)) return true;
  const bool named_so =
      name == "readme" || name == "license" || extensions.contains(lower_case(path.extension().string()));
  return (name.starts_with('.') || (named_so && !is_video(path))) && format_of(path) == Format::unknown;
}

namespace {

void search(const fs::path& root, const fs::path& within, std::set<fs::path>& seen, FolderListing& listing) {
  const fs::path folder = root / within;
  std::error_code fault;
  if (!seen.insert(fs::canonical(folder, fault)).second) return;
  std::vector<fs::path> names;
  for (fs::directory_iterator entry(folder, fault); !fault && entry != fs::directory_iterator();
       entry.increment(fault)) {
    names.push_back(entry->path().filename());
  }
  if (fault) throw Error("{}: cannot list the folder: {}.", folder.string(), fault.message());
  std::ranges::sort(
      names, [](const fs::path& a, const fs::path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  for (const fs::path& name : names) {
    if (!fs::is_directory(folder / name, fault)) {
      (is_side_file(folder / name) ? listing.skipped : listing.photos).push_back(within / name);
    } else if (name.string().starts_with('.') || name == kReportPictures) {
      listing.skipped.push_back(within / name);
    } else {
      search(root, within / name, seen, listing);
    }
  }
}

}  // namespace

FolderListing list_folder(const fs::path& folder) {
  FolderListing listing;
  std::set<fs::path> seen;
  search(folder, {}, seen, listing);
  return listing;
}

}  // namespace saccade
