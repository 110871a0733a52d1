#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace saccade {

/// Where `screen` keeps the report's pictures. Folders of this name are never searched for photographs.
constexpr std::string_view kReportPictures = "report-pictures";

/// Whether it is hidden, or plainly a note, a table or the like.
[[nodiscard]] bool is_side_file(const std::filesystem::path& path);

struct FolderListing {
  std::vector<std::filesystem::path> photos;   ///< Relative to the folder, in natural order: 2 before 10.
  std::vector<std::filesystem::path> skipped;  ///< Hidden files, and notes, tables and the like.
};

/// Every file at any depth counts as a photograph unless it is plainly something else, so that a damaged
/// or unsupported one gets its row. Links are followed, each folder once. Throws Error if a folder cannot be
/// listed.
[[nodiscard]] FolderListing list_folder(const std::filesystem::path& folder);

}  // namespace saccade
