#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace saccade {

/// XXH3, which is the same on every machine and in every release.
[[nodiscard]] std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed = 0);

/// Another hash, which each seed makes independent of the first.
[[nodiscard]] std::uint64_t rehash(std::uint64_t hash, std::uint64_t seed);

/// A hash as a lot in [0, 1).
[[nodiscard]] constexpr double as_share(std::uint64_t hash) {
  return static_cast<double>(hash >> 11U) * 0x1p-53;
}

/// 128 bits of a file's content, in hexadecimal. Empty if it is no ordinary file of at most that size, or
/// cannot be read.
[[nodiscard]] std::string hash_of_file(const std::filesystem::path& path,
                                       std::uintmax_t most_bytes = std::uintmax_t{1} << 30U);

}  // namespace saccade
