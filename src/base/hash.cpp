#include "base/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <fstream>
#include <memory>
#include <vector>

namespace saccade {

std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t rehash(std::uint64_t hash, std::uint64_t seed) {
  const std::array both{hash, seed};
  return XXH3_64bits(both.data(), sizeof both);
}

std::string hash_of_file(const std::filesystem::path& path, std::uintmax_t most_bytes) {
  if (std::error_code fault; std::filesystem::file_size(path, fault) > most_bytes || fault) return "";
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::ifstream file(path, std::ios::binary);
  for (std::vector<char> part(std::size_t{1} << 16U); file;) {
    file.read(part.data(), std::ssize(part));
    XXH3_128bits_update(state.get(), part.data(), file.gcount());
  }
  if (!file.eof()) return "";
  const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace saccade
