#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>

#include "media/decode/colour_profile.h"
#include "media/decode/decoders.h"
#include "media/decode/jpeg_faults.h"

namespace saccade {
namespace {

/// The JPEG at the start of some bytes. Making one reads its header.
class JpegReader {
 public:
  explicit JpegReader(std::string_view bytes) : bytes_(bytes) {
    jpeg_.err = &faults_;
    faults_.run([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xFFFF);
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 2, 0xFFFF);
      jpeg_read_header(&jpeg_, TRUE);
    });
  }

  /// What has not been read yet.
  [[nodiscard]] std::string_view rest() const {
    return bytes_.substr(bytes_.size() - jpeg_.src->bytes_in_buffer);
  }

  [[nodiscard]] std::int64_t area() const { return std::int64_t{jpeg_.image_width} * jpeg_.image_height; }

  /// Phones append a map of where a bright screen may show the picture brighter.
  [[nodiscard]] bool is_gain_map() const {
    const std::string_view header = bytes_.substr(0, bytes_.size() - rest().size());
    return std::ranges::any_of(std::array{"hdr-gain-map", "HDRGainMap", "iso:ts:21496"},
                               [&](const char* mark) { return header.find(mark) != std::string_view::npos; });
  }

  [[nodiscard]] Exif exif() const {
    constexpr std::size_t kPrefix = 6;
    for (auto* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      if (marker->data_length > kPrefix && std::memcmp(marker->data, "Exif\0", kPrefix) == 0)
        return read_exif({marker->data + kPrefix, marker->data_length - kPrefix});
    }
    return {};
  }

  std::string profile() {
    JOCTET* bytes = nullptr;
    unsigned size = 0;
    faults_.run([&] { jpeg_read_icc_profile(&jpeg_, &bytes, &size); });
    const std::unique_ptr<JOCTET, decltype(&std::free)> owner(bytes, std::free);
    return {bytes, bytes + size};
  }

  /// The pixels as they are stored. The header is gone afterwards.
  Photograph read(ReadOptions options, UnmarkedJpeg unmarked) {
    check_size(jpeg_.image_width, jpeg_.image_height);
    if (jpeg_.num_components == 4) throw Error("the JPEG is in CMYK print colours; save it as RGB");
    const bool marked = jpeg_.saw_JFIF_marker != 0 || jpeg_.saw_Adobe_marker != 0;
    if (jpeg_.num_components == 3 && !marked && unmarked != UnmarkedJpeg::guess) {
      jpeg_.jpeg_color_space = unmarked == UnmarkedJpeg::rgb ? JCS_RGB : JCS_YCbCr;
    }
    jpeg_.out_color_space = JCS_RGB;
    // libjpeg reduces by eighths inside the inverse DCT, which is far quicker than decoding and resizing.
    const std::int64_t side = std::min(jpeg_.image_width, jpeg_.image_height);
    const std::int64_t eighths =
        std::max<std::int64_t>(1, (8 * std::int64_t{options.least_side} + side - 1) / side);
    jpeg_.scale_num = eighths <= 4 ? eighths : 8;
    jpeg_.scale_denom = 8;
    faults_.run([&] { jpeg_start_decompress(&jpeg_); });

    Photograph stored{cv::Mat3b(static_cast<int>(jpeg_.output_height), static_cast<int>(jpeg_.output_width)),
                      {static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)}};
    faults_.run([&] {
      while (jpeg_.output_scanline < jpeg_.output_height) {
        JSAMPROW row = stored.pixels.ptr(static_cast<int>(jpeg_.output_scanline));
        jpeg_read_scanlines(&jpeg_, &row, 1);
      }
      jpeg_finish_decompress(&jpeg_);
    });
    return stored;
  }

 private:
  std::string_view bytes_;
  JpegFaults faults_;
  jpeg_decompress_struct jpeg_{};
  std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner_{&jpeg_,
                                                                                     jpeg_destroy_decompress};
};

/// From the start of the next JPEG, if that is larger than `first`.
std::string_view from_larger_picture(std::string_view trailer, const Photograph& first) {
  trailer.remove_prefix(std::min(trailer.size(), trailer.find("\xFF\xD8\xFF")));
  try {
    return !trailer.empty() && JpegReader(trailer).area() > first.own_size.area() ? trailer : "";
  } catch (const Error&) {  // those bytes were there by chance
    return "";
  }
}

}  // namespace

Photograph decode_jpeg(std::string_view bytes, ReadOptions options, UnmarkedJpeg unmarked,
                       std::string_view profile) {
  for (std::optional<Photograph> thumbnail;;) {
    JpegReader reader(bytes);
    const Exif exif = reader.exif();
    std::string colours = profile.empty() ? reader.profile() : std::string(profile);
    if (colours.empty() && exif.adobe_rgb) colours = profile_from(kAdobeRgbColours, 2.2);
    Photograph stored = reader.read(options, unmarked);
    if (bytes = thumbnail ? "" : from_larger_picture(reader.rest(), stored); !bytes.empty()) {
      thumbnail = std::move(stored);
      continue;
    }
    if (thumbnail && !is_preview(*thumbnail, stored)) throw Error("{}", kSeveralPictures);
    check_trailer(reader.rest(), stored);
    if (differs_from_srgb(colours)) stored.pixels = to_srgb(stored.pixels, colours);
    return upright(std::move(stored), exif.orientation);
  }
}

// MPO's index is not consulted: writers leave its types unset, and joined files have none.
void check_trailer(std::string_view trailer, const Photograph& main) {
  const auto refuse = [] { throw Error("{}", kSeveralPictures); };
  if (trailer.find("\x89PNG\r\n\x1A\n") != std::string_view::npos) refuse();
  for (std::size_t start = 0; (start = trailer.find("\xFF\xD8\xFF")) != std::string_view::npos;) {
    std::optional<JpegReader> other;
    try {
      other.emplace(trailer.substr(start));
    } catch (const Error&) {  // those bytes were there by chance
      trailer.remove_prefix(start + 1);
      continue;
    }
    if (!other->is_gain_map() && !is_preview(other->read({.least_side = 256}, UnmarkedJpeg::guess), main))
      refuse();
    trailer = other->rest();
  }
}

bool tells_of_lost_jpeg_data(std::string_view warning) {
  constexpr std::string_view kCorrupt = "Corrupt JPEG data: ";
  const std::size_t start = warning.find(kCorrupt);
  if (start == std::string_view::npos) return warning.find("Premature end") != std::string_view::npos;
  warning.remove_prefix(start + kCorrupt.size());
  int extraneous = 0;
  if (std::from_chars(warning.begin(), warning.end(), extraneous).ec != std::errc{}) return true;
  // Only the restart markers and the end marker, D0 to D9, follow pixels.
  const std::size_t marker = warning.find("0xd");
  return extraneous > kMostJpegPadding && marker != std::string_view::npos &&
         warning.substr(marker + 3) < "a";
}

}  // namespace saccade
