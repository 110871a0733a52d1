#pragma once

#include <map>
#include <mutex>

#include "base/files.h"
#include "extract/retina/detectors/model_files.h"

namespace saccade {

/// Reads each file of the folder once, when it is first asked for.
[[nodiscard]] inline ModelFiles model_folder(const std::filesystem::path& folder) {
  struct Read {
    std::mutex lock;
    std::map<std::filesystem::path, std::string> files;
  };
  return [folder, read = std::make_shared<Read>()](std::string_view name) -> std::string_view {
    const std::scoped_lock alone(read->lock);
    std::string& bytes = read->files[name];
    if (bytes.empty()) bytes = read_file(folder / name);
    return bytes;
  };
}

}  // namespace saccade
