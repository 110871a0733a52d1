#include <tiffio.h>

#include <algorithm>
#include <array>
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

/// libtiff only warns of a short or corrupt JPEG strip, so the file is checked for all its strips first.
void check_whole(TIFF* tiff, std::uintmax_t file_size) {
  const std::uint32_t pieces = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  for (std::uint32_t i = 0; i < pieces; ++i) {
    if (TIFFGetStrileOffset(tiff, i) + TIFFGetStrileByteCount(tiff, i) > file_size) throw_damaged();
  }
}

/// A second full-size page could be the other eye, and must not be passed over in silence.
void check_single_page(TIFF* tiff) {
  const auto width = field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
  while (TIFFLastDirectory(tiff) == 0) {
    if (TIFFReadDirectory(tiff) == 0) throw_damaged();
    const bool preview = (field<std::uint32_t>(tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0 ||
                         field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH) <= width / 2;
    if (!preview) throw Error("the TIFF holds several pages; save each photograph as its own file");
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

}  // namespace

Photograph decode_tiff(const std::filesystem::path& path, ReadOptions options) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> settings(TIFFOpenOptionsAlloc(),
                                                                                  TIFFOpenOptionsFree);
  const auto quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  TIFFOpenOptionsSetErrorHandlerExtR(settings.get(), quiet, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(settings.get(), quiet, nullptr);
  TIFFOpenOptionsSetMaxSingleMemAlloc(settings.get(), kMaxPhotographBytes);
  // "m": no memory map, whose pages would count as memory in use.
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> owner(TIFFOpenExt(path.c_str(), "rm", settings.get()),
                                                          TIFFClose);
  TIFF* tiff = owner.get();
  if (tiff == nullptr) throw_damaged();
  const auto width = field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
  const auto height = field<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
  const int orientation = field<std::uint16_t>(tiff, TIFFTAG_ORIENTATION);
  RowReducer reducer(width, height, options);
  check_whole(tiff, file_size(path));
  const bool deep = is_plain_deep_rgb(tiff);
  (deep ? read_deep_rgb : read_any)(tiff, width, height, reducer);
  check_single_page(tiff);
  return upright(reducer.finish(deep ? 16 : 8), orientation);
}

}  // namespace saccade
