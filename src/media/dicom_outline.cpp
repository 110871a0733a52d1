#include "media/dicom_outline.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <sstream>
#include <string_view>

#include "base/error.h"
#include "base/text.h"
#include "media/dicom_text.h"
#include "media/format.h"

namespace saccade {
namespace {

constexpr std::uint32_t kPixelData = 0x7FE0'0010;
constexpr std::uint32_t kItem = 0xFFFE'E000;
constexpr std::uint32_t kItemEnd = 0xFFFE'E00D;
constexpr std::uint32_t kSequenceEnd = 0xFFFE'E0DD;
constexpr std::uint32_t kUndefinedLength = 0xFFFF'FFFF;
constexpr std::uint32_t kLongestKeptValue = 256;
constexpr std::uint32_t kLongestProfile = 16U << 20U;
constexpr std::size_t kMostPieces = 2'000'000;
constexpr int kDeepestNesting = 64;

[[noreturn]] void throw_cut_short() { throw Error("the DICOM file is cut short"); }
[[noreturn]] void throw_damaged() { throw Error("the DICOM file is damaged"); }

std::uint32_t to_integer(std::string_view bytes, bool big_endian) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value = value << 8U | static_cast<std::uint8_t>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  }
  return value;
}

std::string inflate_rest(std::istream& file) {
  z_stream stream{};
  inflateInit2(&stream, -MAX_WBITS);  // raw deflate, PS3.5 A.5
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
  std::string inflated;
  std::array<char, 1U << 16U> in{}, out{};
  for (int state = Z_OK; state != Z_STREAM_END;) {
    if (stream.avail_in == 0) {
      stream.avail_in = file.read(in.data(), in.size()).gcount();
      stream.next_in = reinterpret_cast<Bytef*>(in.data());
    }
    stream.avail_out = out.size();
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    state = inflate(&stream, Z_NO_FLUSH);
    if (state == Z_BUF_ERROR) throw_cut_short();
    if (state != Z_OK && state != Z_STREAM_END) throw_damaged();
    inflated.append(out.data(), out.size() - stream.avail_out);
    if (inflated.size() > 3 * kMaxPixels) throw Error("the DICOM file unpacks to more than 300 MB");
  }
  // Some writers end with gzip's eight bytes of checksum. Part of them means that the file was cut.
  const auto left = stream.avail_in + file.read(in.data(), in.size()).gcount();
  if (left > 1 && left < 8) throw_cut_short();
  return inflated;
}

class Walker {
 public:
  Walker(std::istream& stream, std::uint64_t size, DicomOutline& outline)
      : stream_(stream), size_(size), outline_(outline) {}

  /// Steps over the preamble and group 2, which is always explicit and little-endian.
  void walk_meta() {
    if (size_ >= 132 && peek(132).ends_with("DICM")) skip(132);
    while (peek(2) == std::string_view("\x02\0", 2)) walk_top_level(read_header(true));
  }

  void walk_data_set() {
    // Writers mislabel this, so it is read from the first element: a VR is two capitals.
    const std::string first = peek(6);
    const bool explicit_vr =
        std::ranges::all_of(first.substr(4), [](char c) { return c >= 'A' && c <= 'Z'; });
    while (position_ < size_) {
      if (!outline_.pixels.empty() && peek(1)[0] == '\0') return;  // zero padding after the picture
      walk_top_level(read_header(explicit_vr));
    }
  }

 private:
  struct Header {
    std::uint32_t tag;
    std::uint32_t length;
    bool explicit_inside;
  };

  void skip(std::uint64_t count) {
    if (count > size_ - position_) throw_cut_short();
    position_ += count;
    stream_.seekg(static_cast<std::streamoff>(position_));
  }

  std::string take(std::size_t count) {
    std::string bytes(count, '\0');
    if (!stream_.read(bytes.data(), static_cast<std::streamsize>(count))) throw_cut_short();
    position_ += count;
    return bytes;
  }

  std::string peek(std::size_t count) {
    std::string bytes = take(count);
    position_ -= count;
    skip(0);
    return bytes;
  }

  std::uint32_t integer(std::size_t bytes) { return to_integer(take(bytes), outline_.big_endian); }

  Header read_header(bool explicit_vr) {
    const std::uint32_t group = integer(2);
    const std::uint32_t tag = group << 16U | integer(2);
    if (!explicit_vr || group == kItem >> 16U) return {tag, integer(4), explicit_vr};
    static constexpr std::array kLongForms{"OB", "OD", "OF", "OL", "OV", "OW", "SQ",
                                           "SV", "UC", "UN", "UR", "UT", "UV"};
    const std::string vr = take(2);
    if (std::ranges::find(kLongForms, vr) == kLongForms.end()) return {tag, integer(2), true};
    take(2);
    return {tag, integer(4), vr != "UN"};  // a sequence of unknown VR is implicit inside
  }

  void walk_top_level(const Header& header) {
    if (outline_.values.size() > kMostPieces) throw_damaged();
    if (header.tag == kPixelData) {
      walk_pixels(header);
    } else if (header.length <= (header.tag == dicom::kIccProfile || header.tag == dicom::kFrameTimeVector
                                     ? kLongestProfile
                                     : kLongestKeptValue)) {
      outline_.values[header.tag] = take(header.length);
    } else {
      skip_value(header, 0);
    }
  }

  void skip_value(const Header& header, int depth) {
    if (header.length != kUndefinedLength) return skip(header.length);
    if (depth > kDeepestNesting) throw_damaged();
    const std::uint32_t end = header.tag == kItem ? kItemEnd : kSequenceEnd;
    for (Header inner{}; (inner = read_header(header.explicit_inside)).tag != end;)
      skip_value(inner, depth + 1);
  }

  void walk_pixels(const Header& header) {
    outline_.encapsulated = header.length == kUndefinedLength;
    if (!outline_.encapsulated) {
      outline_.pixels = {{position_, header.length}};
      return skip(header.length);
    }
    skip(read_header(false).length);  // the table of offsets
    for (Header item{}; (item = read_header(false)).tag != kSequenceEnd; skip(item.length)) {
      if (item.tag != kItem || outline_.pixels.size() > kMostPieces) throw_damaged();
      outline_.pixels.push_back({position_, item.length});
    }
  }

  std::istream& stream_;
  std::uint64_t size_;
  std::uint64_t position_ = 0;
  DicomOutline& outline_;
};

}  // namespace

std::string_view DicomOutline::bytes(std::uint32_t tag) const {
  const auto found = values.find(tag);
  return found == values.end() ? std::string_view() : found->second;
}

std::string DicomOutline::text(std::uint32_t tag) const {
  return std::string(trimmed(dicom_text(bytes(tag), bytes(dicom::kCharacterSet))));
}

int DicomOutline::number(std::uint32_t tag) const {
  return static_cast<int>(to_integer(bytes(tag).substr(0, 2), big_endian));
}

bool DicomOutline::holds_mpeg() const { return text(dicom::kTransferSyntax).starts_with(dicom::kMpegFamily); }

std::size_t DicomOutline::frames() const {
  return static_cast<std::size_t>(
      std::clamp(parse_number(text(dicom::kNumberOfFrames)).value_or(1), 1.0, 1e9));
}

std::uint64_t DicomOutline::native_frame_bytes() const {
  const int samples = text(dicom::kPhotometric).ends_with("_422") ? 2 : number(dicom::kSamplesPerPixel);
  return std::uint64_t{1} * number(dicom::kColumns) * number(dicom::kRows) * samples *
         (number(dicom::kBitsAllocated) / 8);
}

DicomOutline outline_dicom(const std::filesystem::path& path) {
  DicomOutline outline;
  std::ifstream file(path, std::ios::binary);
  std::error_code unknown_size;
  try {
    Walker walker(file, file_size(path, unknown_size), outline);
    walker.walk_meta();
    const std::string syntax = outline.text(dicom::kTransferSyntax);
    outline.big_endian = syntax == "1.2.840.10008.1.2.2";
    if (syntax == dicom::kDeflated) {
      std::istringstream inflated(inflate_rest(file));
      Walker(inflated, inflated.view().size(), outline).walk_data_set();
    } else {
      walker.walk_data_set();
    }
    if (outline.pixels.empty()) throw Error("{}", dicom::kNoPicture);
  } catch (const Error& fault) {
    outline.fault = fault.what();
  }
  return outline;
}

}  // namespace saccade
