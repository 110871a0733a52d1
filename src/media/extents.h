#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <vector>

namespace saccade {

struct Extent {
  std::uint64_t offset;
  std::uint64_t size;
};

/// Pieces of a file, read as if they were one. What lies past the file's end is left out.
class ExtentReader {
 public:
  ExtentReader(const std::filesystem::path& path, std::span<const Extent> extents);

  [[nodiscard]] std::uint64_t size() const { return starts_.back(); }
  /// Returns how many bytes there were.
  std::size_t read(std::uint64_t position, std::span<char> bytes);
  [[nodiscard]] std::string read(std::uint64_t position, std::uint64_t count);

 private:
  std::ifstream file_;
  std::vector<std::uint64_t> offsets_;
  std::vector<std::uint64_t> starts_{0};
};

}  // namespace saccade
