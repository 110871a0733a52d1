#include "study/store/packed_row.h"

#include <algorithm>
#include <cstring>

#include "base/rows.h"

namespace saccade {

static_assert(sizeof(SparseEntry) == 8);

std::string packed_row(const Features& row) {
  if (!row.is_sparse()) return std::string(bytes_of(row.values()));
  const auto width = static_cast<std::uint32_t>(row.size());
  const std::vector<SparseEntry> entries = row.entries();
  std::string bytes(sizeof width + sizeof(SparseEntry) * entries.size() + 1, '\0');
  std::memcpy(bytes.data(), &width, sizeof width);
  if (!entries.empty())
    std::memcpy(&bytes[sizeof width], entries.data(), sizeof(SparseEntry) * entries.size());
  return bytes;
}

Features unpacked_row(std::string_view bytes) {
  constexpr std::uint32_t kWidest = 1'000'000;
  if (bytes.size() % sizeof(SparseEntry) != 5) return floats_of(bytes);
  std::uint32_t width = 0;
  std::vector<SparseEntry> entries(bytes.size() / sizeof(SparseEntry));
  std::memcpy(&width, bytes.data(), sizeof width);
  if (!entries.empty())
    std::memcpy(entries.data(), &bytes[sizeof width], sizeof(SparseEntry) * entries.size());
  const auto is_past = [&](const SparseEntry& entry) { return entry.column >= width; };
  if (width > kWidest || std::ranges::any_of(entries, is_past)) return {};
  return {width, std::move(entries)};
}

}  // namespace saccade
