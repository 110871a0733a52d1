#include "media/decode/encode.h"

#include <png.h>

#include <cstdlib>
#include <memory>

#include "media/decode/jpeg_faults.h"

namespace saccade {

std::string encode_jpeg(const cv::Mat3b& rgb, int quality, Chroma chroma) {
  JpegFaults faults;
  jpeg_compress_struct jpeg{};
  jpeg.err = &faults;
  const std::unique_ptr<jpeg_compress_struct, decltype(&jpeg_destroy_compress)> owner(&jpeg,
                                                                                      jpeg_destroy_compress);
  unsigned char* buffer = nullptr;
  unsigned long size = 0;
  faults.run([&] {
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &buffer, &size);
    jpeg.image_width = rgb.cols;
    jpeg.image_height = rgb.rows;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    if (chroma == Chroma::full) jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < rgb.rows; ++y) {
      auto* row = const_cast<JSAMPROW>(rgb.ptr(y));
      jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
  });
  const std::unique_ptr<unsigned char, decltype(&std::free)> written(buffer, std::free);
  return {reinterpret_cast<const char*>(buffer), size};
}

std::string encode_png(const cv::Mat& pixels) {
  CV_Assert(pixels.type() == CV_8UC1 || pixels.type() == CV_8UC3);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = pixels.cols;
  png.height = pixels.rows;
  png.format = pixels.channels() == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  const auto stride = static_cast<png_int_32>(pixels.step[0]);
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels.data, stride, nullptr) == 0) {
    throw Error("cannot encode a PNG: {}", png.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace saccade
