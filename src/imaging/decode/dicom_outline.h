#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace saccade {

/// Where things lie in a DICOM file, found by stepping over its elements without decoding any (PS3.5
/// section 7). GDCM cannot be asked this: on a file that was cut short it may abort, hang or report success.
struct DicomOutline {
  struct Extent {
    std::uint64_t offset;
    std::uint64_t size;
  };

  /// Why the file cannot be trusted; empty if every element is whole. The rest holds what came before.
  std::string fault;
  bool big_endian = false;
  /// The short top-level values, by (group << 16) | element.
  std::map<std::uint32_t, std::string> values;
  /// The pixel data: one extent, or the fragments of a compressed picture.
  std::vector<Extent> pixels;
  bool encapsulated = false;

  /// The value without its padding; "" if absent.
  [[nodiscard]] std::string text(std::uint32_t tag) const;
  /// An unsigned short; 0 if absent.
  [[nodiscard]] int number(std::uint32_t tag) const;
};

[[nodiscard]] DicomOutline outline_dicom(const std::filesystem::path& path);

}  // namespace saccade
