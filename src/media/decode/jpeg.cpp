#include <algorithm>
#include <cstring>
#include <memory>

#include "media/decode/decoders.h"
#include "media/decode/jpeg_faults.h"

namespace saccade {
namespace {

int orientation_of(const jpeg_decompress_struct& jpeg) {
  constexpr std::size_t kPrefix = 6;
  for (auto* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    if (marker->data_length > kPrefix && std::memcmp(marker->data, "Exif\0", kPrefix) == 0) {
      return exif_orientation({marker->data + kPrefix, marker->data_length - kPrefix});
    }
  }
  return 1;
}

}  // namespace

Photograph decode_jpeg(std::string_view bytes, ReadOptions options, UnmarkedJpeg unmarked) {
  JpegFaults faults;
  jpeg_decompress_struct jpeg{};
  jpeg.err = &faults;
  const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner(
      &jpeg, jpeg_destroy_decompress);
  faults.run([&] {
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(&jpeg, TRUE);
  });
  check_size(jpeg.image_width, jpeg.image_height);
  if (jpeg.num_components == 4) throw Error("the JPEG is in CMYK print colours; save it as RGB");
  const int orientation = orientation_of(jpeg);

  const bool marked = jpeg.saw_JFIF_marker != 0 || jpeg.saw_Adobe_marker != 0;
  if (jpeg.num_components == 3 && !marked && unmarked != UnmarkedJpeg::guess) {
    jpeg.jpeg_color_space = unmarked == UnmarkedJpeg::rgb ? JCS_RGB : JCS_YCbCr;
  }
  jpeg.out_color_space = JCS_RGB;
  // libjpeg reduces by eighths inside the inverse DCT, which is far quicker than decoding and resizing.
  const std::int64_t side = std::min(jpeg.image_width, jpeg.image_height);
  const std::int64_t eighths =
      std::max<std::int64_t>(1, (8 * std::int64_t{options.least_side} + side - 1) / side);
  jpeg.scale_num = eighths <= 4 ? eighths : 8;
  jpeg.scale_denom = 8;
  faults.run([&] { jpeg_start_decompress(&jpeg); });

  Photograph stored{cv::Mat3b(static_cast<int>(jpeg.output_height), static_cast<int>(jpeg.output_width)),
                    {static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height)}};
  faults.run([&] {
    while (jpeg.output_scanline < jpeg.output_height) {
      JSAMPROW row = stored.pixels.ptr(static_cast<int>(jpeg.output_scanline));
      jpeg_read_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_decompress(&jpeg);
  });
  return upright(std::move(stored), orientation);
}

}  // namespace saccade
