#include <png.h>

#include <cmath>
#include <cstring>
#include <set>
#include <string>
#include <vector>

#include "base/error.h"
#include "media/decode/colour_profile.h"
#include "media/decode/decoders.h"
#include "media/decode/long_jump.h"
#include "media/decode/row_reducer.h"

namespace saccade {
namespace {

/// Their names. Some builds of libpng know animations and some do not, so it cannot be asked.
std::set<std::string> chunks_in(std::FILE* file) {
  constexpr long kSignature = 8;
  constexpr long kChecksum = 4;
  std::set<std::string> names;
  std::array<png_byte, 8> head{};
  for (long skip = kSignature; !names.contains("IEND") && std::fseek(file, skip, SEEK_CUR) == 0 &&
                               std::fread(head.data(), head.size(), 1, file) == 1;
       skip = kChecksum + png_get_uint_32(head.data()))
    names.emplace(head.begin() + 4, head.end());
  std::rewind(file);
  return names;
}

class PngReader {
 public:
  explicit PngReader(std::FILE* file) : file_(file) {
    const auto on_error = [](png_structp png, png_const_charp message) {
      auto* self = static_cast<PngReader*>(png_get_error_ptr(png));
      self->message_ = message;
      std::longjmp(self->landing_, 1);
    };
    const auto on_warning = [](png_structp png, png_const_charp message) {
      // After the last row, libpng only warns that the pixels' checksum is wrong.
      if (std::strstr(message, "IDAT") != nullptr && std::strstr(message, "check") != nullptr)
        png_error(png, message);
    };
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    info_ = png_create_info_struct(png_);
    png_init_io(png_, file);
  }
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  Photograph read(ReadOptions options) {
    const std::set<std::string> chunks = chunks_in(file_);
    if (chunks.contains("fdAT"))
      throw Error("the PNG is an animation of several pictures; save each photograph as its own file");
    run([&] { png_read_info(png_, info_); });
    const std::size_t width = png_get_image_width(png_, info_);
    const std::size_t height = png_get_image_height(png_, info_);
    RowReducer reducer(png_get_image_width(png_, info_), png_get_image_height(png_, info_), options);
    const bool grey = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_COLOR) == 0;
    const std::string colours = grey ? "" : profile(chunks.contains("iCCP"));
    int passes = 1;
    run([&] {
      png_set_expand(png_);
      png_set_gray_to_rgb(png_);
      passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });

    // An interlaced picture has no whole row before its last pass, so all its rows are held.
    const std::size_t stride = png_get_rowbytes(png_, info_);
    std::vector<png_byte> held(passes > 1 ? stride * height : stride);
    std::vector<std::uint16_t> rgb(3 * width);
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t y = 0; y < height; ++y) {
        png_byte* row = held.data() + (passes > 1 ? y * stride : 0);
        run([&] { png_read_row(png_, row, nullptr); });
        if (pass + 1 < passes) continue;
        over_black(row, rgb);
        reducer.add(rgb);
      }
    }
    run([&] { png_read_end(png_, info_); });
    Photograph stored = reducer.finish(png_get_bit_depth(png_, info_), colours);
    std::string trailer;
    for (int byte = 0; (byte = std::fgetc(file_)) != EOF;) trailer += static_cast<char>(byte);
    check_trailer(trailer, stored);
    return upright(std::move(stored), orientation());
  }

 private:
  template <typename Step>
  void run(Step step) {
    if (finishes(landing_, step)) return;
    if (std::feof(file_) != 0) throw Error("the PNG data is cut short");
    throw Error("the PNG data is damaged ({})", message_);
  }

  void over_black(const png_byte* row, std::span<std::uint16_t> rgb) const {
    const bool deep = png_get_bit_depth(png_, info_) == 16;
    const std::size_t channels = png_get_channels(png_, info_);
    const auto sample = [&](std::size_t i) -> std::uint32_t {
      return deep ? row[2 * i] * 256U + row[2 * i + 1] : row[i];
    };
    for (std::size_t x = 0; x < rgb.size() / 3; ++x) {
      for (std::size_t c = 0; c < 3; ++c) {
        const std::uint32_t value = sample(channels * x + c);
        rgb[3 * x + c] = channels == 3 ? value : value * sample(4 * x + 3) / (deep ? 65535 : 255);
      }
    }
  }

  /// libpng drops an embedded profile that is damaged.
  [[nodiscard]] std::string profile(bool embedded) const {
    png_charp name = nullptr;
    png_bytep bytes = nullptr;
    png_uint_32 size = 0;
    if (int compression = 0; png_get_iCCP(png_, info_, &name, &compression, &bytes, &size) != 0)
      return {bytes, bytes + size};
    if (png_get_valid(png_, info_, PNG_INFO_sRGB) != 0) return "";
    if (embedded) throw_damaged_profile();
    Chromaticities xy = kSrgbColours;
    png_get_cHRM(png_, info_, xy.data(), &xy[1], &xy[2], &xy[3], &xy[4], &xy[5], &xy[6], &xy[7]);
    double exponent = 1 / 2.2;
    png_get_gAMA(png_, info_, &exponent);
    const bool usual = std::abs(1 / exponent - 2.2) < 0.25;  // how writers spell the curves of sRGB and video
    return usual && xy == kSrgbColours ? "" : profile_from(xy, usual ? 0 : 1 / exponent);
  }

  [[nodiscard]] int orientation() const {
    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    return png_get_eXIf_1(png_, info_, &size, &exif) != 0 ? read_exif({exif, size}).orientation : 1;
  }

  std::FILE* file_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  std::jmp_buf landing_{};
  std::string message_;
};

}  // namespace

Photograph decode_png(std::FILE* file, ReadOptions options) { return PngReader(file).read(options); }

}  // namespace saccade
