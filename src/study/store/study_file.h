#pragma once

#include <filesystem>
#include <memory>

namespace saccade {

class Database;

enum class IfMissing { fail, create };

struct StudyFile {
  std::shared_ptr<Database> database;
  bool upgraded = false;  ///< The file was of an older format until now.
};

/// Throws Error, with the file untouched, unless it is empty or a study of this format or an older one.
///
/// An older study is migrated on a copy, which is checked and then takes its place, so a kill or a full disk
/// leaves the old one whole. One that may not be written to stays as it is, and is read through a temporary
/// copy.
[[nodiscard]] StudyFile open_study_file(const std::filesystem::path& path, IfMissing if_missing);

}  // namespace saccade
