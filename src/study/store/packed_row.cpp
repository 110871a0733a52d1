#include "study/store/packed_row.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/rows.h"

namespace saccade {
namespace {

bool is_stored(float value) { return std::bit_cast<std::uint32_t>(value) != 0; }

}  // namespace

std::string packed_row(std::span<const float> row) {
  if (4 * std::ranges::count_if(row, is_stored) + 16 > std::ssize(row)) return std::string(bytes_of(row));
  std::vector words{static_cast<std::uint32_t>(row.size())};
  for (std::uint32_t place = 0; place < row.size(); ++place) {
    if (is_stored(row[place])) words.insert(words.end(), {place, std::bit_cast<std::uint32_t>(row[place])});
  }
  std::string bytes(4 * words.size() + 1, '\0');
  std::memcpy(bytes.data(), words.data(), 4 * words.size());
  return bytes;
}

std::vector<float> unpacked_row(std::string_view bytes) {
  constexpr std::uint32_t kWidest = 1'000'000;
  if (bytes.size() % 8 != 5) return floats_of(bytes);
  std::vector<std::uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), 4 * words.size());
  if (words[0] > kWidest) return {};
  std::vector<float> row(words[0]);
  for (std::size_t i = 1; i < words.size(); i += 2) {
    if (words[i] >= row.size()) return {};
    row[words[i]] = std::bit_cast<float>(words[i + 1]);
  }
  return row;
}

}  // namespace saccade
