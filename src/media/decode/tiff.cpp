#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <vector>

#include "base/error.h"
#include "media/decode/decoders.h"
#include "media/decode/row_reducer.h"

namespace saccade {
namespace {

[[noreturn]] void throw_damaged() { throw Error("the TIFF data is cut short or damaged"); }

template <typename T>
T field(TIFF* tiff, ttag_t tag) {
  T value{};
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

[[noreturn]] void throw_several_pages() {
  throw Error("the TIFF holds several pages; save each photograph as its own file");
}

void check_whole(TIFF* tiff, std::uintmax_t file_size) {
  const std::uint32_t pieces = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  for (std::uint32_t i = 0; i < pieces; ++i) {
    if (TIFFGetStrileOffset(tiff, i) + TIFFGetStrileByteCount(tiff, i) > file_size) throw_damaged();
  }
}

bool is_plain_deep_rgb(TIFF* tiff) {
  return field<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE) == 16 && TIFFIsTiled(tiff) == 0 &&
         field<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) == 3 &&
         field<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_UINT &&
         field<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_RGB &&
         field<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
}

/// Keeps all 16 bits, which the general reader below cuts to 8.
void read_deep_rgb(TIFF* tiff, std::size_t width, std::uint32_t height, RowReducer& reducer) {
  std::vector<std::uint16_t> row(3 * width);
  for (std::uint32_t y = 0; y < height; ++y) {
    if (TIFFReadScanline(tiff, row.data(), y) < 0) throw_damaged();
    reducer.add(row);
  }
}

/// Any layout and colour model, a band of rows at a time. libtiff multiplies alpha in.
void read_any(TIFF* tiff, std::size_t width, std::uint32_t height, RowReducer& reducer) {
  TIFFRGBAImage image{};
  std::array<char, 1024> message{};
  if (TIFFRGBAImageBegin(&image, tiff, 1, message.data()) == 0) {
    throw Error("this kind of TIFF is not supported ({})", message.data());
  }
  const std::unique_ptr<TIFFRGBAImage, decltype(&TIFFRGBAImageEnd)> owner(&image, TIFFRGBAImageEnd);
  image.req_orientation = image.orientation;  // rows as stored: libtiff cannot transpose, so we turn it later
  const std::uint32_t band = std::clamp<std::uint32_t>(
      field<std::uint32_t>(tiff, TIFFIsTiled(tiff) != 0 ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP), 1,
      height);
  std::vector<std::uint32_t> packed(width * band);
  std::vector<std::uint16_t> row(3 * width);
  for (std::uint32_t top = 0; top < height; top += band) {
    const std::uint32_t rows = std::min(band, height - top);
    image.row_offset = static_cast<int>(top);
    if (TIFFRGBAImageGet(&image, packed.data(), width, rows) == 0) throw_damaged();
    for (std::size_t y = 0; y < rows; ++y) {
      for (std::size_t x = 0; x < width; ++x) {
        const std::uint32_t pixel = packed[y * width + x];
        row[3 * x] = TIFFGetR(pixel);
        row[3 * x + 1] = TIFFGetG(pixel);
        row[3 * x + 2] = TIFFGetB(pixel);
      }
      reducer.add(row);
    }
  }
}

/// The pages of a file. libtiff only warns of much lost data and goes on, so its messages are heard.
class TiffReader {
 public:
  explicit TiffReader(const std::filesystem::path& path) : size_(file_size(path)) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> settings(TIFFOpenOptionsAlloc(),
                                                                                    TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(settings.get(), hear_error, &lost_data_);
    TIFFOpenOptionsSetWarningHandlerExtR(settings.get(), hear_warning, &lost_data_);
    TIFFOpenOptionsSetMaxSingleMemAlloc(settings.get(), kMaxPhotographBytes);
    // "m": no memory map, whose pages would count as memory in use.
    tiff_.reset(TIFFOpenExt(path.c_str(), "rm", settings.get()));
    if (!tiff_) throw_damaged();
  }

  Photograph read(ReadOptions options) {
    TIFF* tiff = tiff_.get();
    int orientation = field<std::uint16_t>(tiff, TIFFTAG_ORIENTATION);
    const bool reduced = (field<std::uint32_t>(tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
    Photograph stored = read_page(options);
    if (TIFFLastDirectory(tiff) == 0) {  // the first page may be only a thumbnail
      if (TIFFReadDirectory(tiff) == 0) throw_damaged();
      if (std::cmp_greater(field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH), stored.own_size.width)) {
        orientation = field<std::uint16_t>(tiff, TIFFTAG_ORIENTATION);
        const Photograph first = std::exchange(stored, read_page(options));
        if (!reduced && !is_preview(first, stored)) throw_several_pages();
      } else if (TIFFSetDirectory(tiff, 0) == 0) {
        throw_damaged();
      }
    }
    check_other_pages(stored);
    return upright(std::move(stored), orientation);
  }

 private:
  static int hear_error(TIFF* /*tiff*/, void* lost_data, const char* /*module*/, const char* /*format*/,
                        va_list /*arguments*/) {
    *static_cast<bool*>(lost_data) = true;
    return 1;
  }

  static int hear_warning(TIFF* /*tiff*/, void* lost_data, const char* /*module*/, const char* format,
                          va_list arguments) {
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    const std::string_view warning = text.data();
    if (tells_of_lost_jpeg_data(warning) || warning.starts_with("Improper JPEG strip") ||
        warning.starts_with("Discarding") || warning.starts_with("Terminating"))
      *static_cast<bool*>(lost_data) = true;
    return 1;
  }

  Photograph read_page(ReadOptions options) {
    TIFF* tiff = tiff_.get();
    const auto width = field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
    const auto height = field<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
    RowReducer reducer(width, height, options);
    check_whole(tiff, size_);
    const bool deep = is_plain_deep_rgb(tiff);
    lost_data_ = false;  // what was said so far was of tags
    (deep ? read_deep_rgb : read_any)(tiff, width, height, reducer);
    if (lost_data_) throw_damaged();
    std::uint32_t size = 0;
    const char* profile = nullptr;
    TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &profile);
    return reducer.finish(deep ? 16 : 8, {profile, size});
  }

  /// Another page could be the other eye, and must not be passed over in silence.
  void check_other_pages(const Photograph& main) {
    TIFF* tiff = tiff_.get();
    std::vector<toff_t> children;
    for (bool more = true; more;) {
      std::uint16_t count = 0;
      const toff_t* offsets = nullptr;
      if (TIFFGetField(tiff, TIFFTAG_SUBIFD, &count, &offsets) != 0)
        children.insert(children.end(), offsets, offsets + count);
      more = TIFFLastDirectory(tiff) == 0;
      if (more) check_page(TIFFReadDirectory(tiff) != 0, main);
    }
    for (const toff_t child : children) check_page(TIFFSetSubDirectory(tiff, child) != 0, main);
  }

  void check_page(bool found, const Photograph& main) {
    if (!found) throw_damaged();
    const auto kind = field<std::uint32_t>(tiff_.get(), TIFFTAG_SUBFILETYPE);
    const bool smaller =
        std::cmp_less(field<std::uint32_t>(tiff_.get(), TIFFTAG_IMAGEWIDTH), main.own_size.width);
    if ((kind & FILETYPE_MASK) != 0 || (smaller && (kind & FILETYPE_REDUCEDIMAGE) != 0)) return;
    if (!smaller || !is_preview(read_page({.least_side = 256}), main)) throw_several_pages();
  }

  std::uintmax_t size_;
  bool lost_data_ = false;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace

Photograph decode_tiff(const std::filesystem::path& path, ReadOptions options) {
  return TiffReader(path).read(options);
}

}  // namespace saccade
