#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "media/extents.h"

namespace saccade {

namespace dicom {
constexpr std::uint32_t kTransferSyntax = 0x0002'0010;
constexpr std::uint32_t kCharacterSet = 0x0008'0005;
constexpr std::uint32_t kSopClass = 0x0008'0016;
constexpr std::uint32_t kPatientId = 0x0010'0020;
constexpr std::uint32_t kCineRate = 0x0018'0040;
constexpr std::uint32_t kFrameTime = 0x0018'1063;
constexpr std::uint32_t kFrameTimeVector = 0x0018'1065;
constexpr std::uint32_t kFrameIncrementPointer = 0x0028'0009;
constexpr std::uint32_t kStudyInstanceUid = 0x0020'000D;
constexpr std::uint32_t kSeriesLaterality = 0x0020'0060;
constexpr std::uint32_t kImageLaterality = 0x0020'0062;
constexpr std::uint32_t kSamplesPerPixel = 0x0028'0002;
constexpr std::uint32_t kPhotometric = 0x0028'0004;
constexpr std::uint32_t kPlanarConfiguration = 0x0028'0006;
constexpr std::uint32_t kNumberOfFrames = 0x0028'0008;
constexpr std::uint32_t kRows = 0x0028'0010;
constexpr std::uint32_t kColumns = 0x0028'0011;
constexpr std::uint32_t kBitsAllocated = 0x0028'0100;
constexpr std::uint32_t kBitsStored = 0x0028'0101;
constexpr std::uint32_t kPixelRepresentation = 0x0028'0103;
constexpr std::uint32_t kWindowCentre = 0x0028'1050;
constexpr std::uint32_t kWindowWidth = 0x0028'1051;
constexpr std::uint32_t kRescaleIntercept = 0x0028'1052;
constexpr std::uint32_t kRescaleSlope = 0x0028'1053;
constexpr std::uint32_t kWindowFunction = 0x0028'1056;
constexpr std::uint32_t kIccProfile = 0x0028'2000;
constexpr std::string_view kNoPicture = "the DICOM file holds no picture, or is cut short before it";

constexpr std::string_view kDeflated = "1.2.840.10008.1.2.1.99";
constexpr std::string_view kRunLength = "1.2.840.10008.1.2.5";
constexpr std::string_view kJpegFamily = "1.2.840.10008.1.2.4.";
constexpr std::string_view kMpegFamily = "1.2.840.10008.1.2.4.10";  // 100 to 108: MPEG-2, H.264 and HEVC
}  // namespace dicom

/// Where things lie in a DICOM file, found by stepping over its elements without decoding any (PS3.5
/// section 7). GDCM cannot be asked this: on a file that was cut short it may abort, hang or report success.
struct DicomOutline {
  /// Why the file cannot be trusted; empty if every element is whole. The rest holds what came before.
  std::string fault;
  bool big_endian = false;
  /// The short top-level values and the colour profile, by (group << 16) | element.
  std::map<std::uint32_t, std::string> values;
  /// The pixel data: one extent, or the fragments of a compressed picture.
  std::vector<Extent> pixels;
  bool encapsulated = false;

  /// The value as it is stored; "" if absent.
  [[nodiscard]] std::string_view bytes(std::uint32_t tag) const;
  /// The value in UTF-8, without its padding; "" if absent.
  [[nodiscard]] std::string text(std::uint32_t tag) const;
  /// An unsigned short; 0 if absent.
  [[nodiscard]] int number(std::uint32_t tag) const;
  [[nodiscard]] std::size_t frames() const;
  [[nodiscard]] bool holds_mpeg() const;
  /// Of one frame that is not compressed.
  [[nodiscard]] std::uint64_t native_frame_bytes() const;
};

[[nodiscard]] DicomOutline outline_dicom(const std::filesystem::path& path);

}  // namespace saccade
