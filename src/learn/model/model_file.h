#pragma once

#include <filesystem>

#include "learn/model/model.h"

namespace saccade {

/// A mark, a checksum and the weights. It holds the features' names, but no case's id or path.
[[nodiscard]] std::string serialise(const Model& model);

/// Throws Error, naming `source`, if the bytes are no model, are damaged or come from a later version.
[[nodiscard]] Model parse_model(std::string_view bytes, const std::filesystem::path& source,
                                const Catalogue& catalogue);
[[nodiscard]] Model read_model(const std::filesystem::path& path, const Catalogue& catalogue);

/// Sixteen hexadecimal digits that tell models apart: the file's checksum.
[[nodiscard]] std::string hash_of(const Model& model);

}  // namespace saccade
