#include <png.h>

#include <string>
#include <vector>

#include "base/error.h"
#include "media/decode/decoders.h"
#include "media/decode/long_jump.h"
#include "media/decode/row_reducer.h"

namespace saccade {
namespace {

class PngReader {
 public:
  explicit PngReader(std::FILE* file) : file_(file) {
    const auto on_error = [](png_structp png, png_const_charp message) {
      auto* self = static_cast<PngReader*>(png_get_error_ptr(png));
      self->message_ = message;
      std::longjmp(self->landing_, 1);
    };
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
    png_init_io(png_, file);
  }
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  Photograph read(ReadOptions options) {
    run([&] { png_read_info(png_, info_); });
    const std::size_t width = png_get_image_width(png_, info_);
    const std::size_t height = png_get_image_height(png_, info_);
    RowReducer reducer(png_get_image_width(png_, info_), png_get_image_height(png_, info_), options);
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
    return upright(reducer.finish(png_get_bit_depth(png_, info_)), orientation());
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

  [[nodiscard]] int orientation() const {
    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    return png_get_eXIf_1(png_, info_, &size, &exif) != 0 ? exif_orientation({exif, size}) : 1;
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
