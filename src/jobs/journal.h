#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <unordered_map>

#include "base/files.h"

namespace saccade {

/// The finished work of a long run, kept until its results are whole, so that an interrupted run can resume.
/// Entries are only appended, each with a checksum, so a kill or a power cut costs the last few at most.
class Journal {
 public:
  /// Only entries of the same `version` are found. Throws Error if another run has the file.
  Journal(std::filesystem::path path, std::string version);
  /// An empty journal leaves no file.
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  /// What an earlier run kept under this key.
  [[nodiscard]] bool has(const std::string& key) const { return earlier_.contains(version_ + key); }
  [[nodiscard]] std::string get(const std::string& key) const;
  void keep(const std::string& key, std::string_view bytes);

  /// Deletes the file.
  void finish() { remove(path_); }

 private:
  struct Extent {
    std::int64_t offset;
    std::size_t size;
  };

  [[nodiscard]] std::string read(Extent extent) const;
  void index_entries();

  std::filesystem::path path_;
  std::string version_;
  File file_;
  std::unordered_map<std::string, Extent> earlier_;
};

}  // namespace saccade
