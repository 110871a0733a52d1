#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace saccade {

/// What a user says of a table that does not explain itself.
struct TableOptions {
  std::vector<std::string> columns;  ///< Each is ROLE=NAME.
  std::string positive;              ///< The label that is suspect. Every other is normal.
  std::filesystem::path pictures;    ///< Where the photographs are, if not beside the table.
};

}  // namespace saccade
