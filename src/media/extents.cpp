#include "media/extents.h"

#include <algorithm>

namespace saccade {

ExtentReader::ExtentReader(const std::filesystem::path& path, std::span<const Extent> extents)
    : file_(path, std::ios::binary) {
  const std::uint64_t end = std::filesystem::file_size(path);
  for (const auto& [offset, length] : extents) {
    offsets_.push_back(offset);
    starts_.push_back(size() + std::min(length, end - std::min(offset, end)));
  }
}

std::size_t ExtentReader::read(std::uint64_t position, std::span<char> bytes) {
  std::size_t done = 0;
  while (done < bytes.size() && position + done < size() && file_) {
    const std::size_t piece = std::ranges::upper_bound(starts_, position + done) - starts_.begin() - 1;
    file_.seekg(static_cast<std::streamoff>(offsets_[piece] + position + done - starts_[piece]));
    file_.read(&bytes[done], static_cast<std::streamsize>(std::min<std::uint64_t>(
                                 bytes.size() - done, starts_[piece + 1] - position - done)));
    done += file_.gcount();
  }
  return done;
}

std::string ExtentReader::read(std::uint64_t position, std::uint64_t count) {
  std::string bytes(std::min(count, size() - std::min(position, size())), '\0');
  bytes.resize(read(position, bytes));
  return bytes;
}

}  // namespace saccade
