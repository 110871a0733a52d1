#include "tests/support/picture_files.h"

#include <png.h>
#include <tiffio.h>
#include <zlib.h>

#include <opencv2/imgproc.hpp>

#include "base/files.h"
#include "media/decode/encode.h"

namespace saccade {
namespace {

using namespace std::string_literals;

std::string little_endian(std::size_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  return text;
}

std::string big_endian(std::size_t value, int bytes) {
  const std::string text = little_endian(value, bytes);
  return {text.rbegin(), text.rend()};
}

std::string tag(int group, int element) { return little_endian(group, 2) + little_endian(element, 2); }

std::string even(std::string value, char padding) {
  if (value.size() % 2 != 0) value += padding;
  return value;
}

std::string element(int group, int number, const std::string& vr, const std::string& text) {
  const std::string value = even(text, vr == "UI" ? '\0' : ' ');
  return tag(group, number) + vr + little_endian(value.size(), 2) + value;
}

std::string pixel_data(const cv::Mat3b& rgb, const DicomForm& form) {
  const std::string start = tag(0x7FE0, 0x10) + "OB\0\0"s;
  if (form.jpeg || !form.fragments.empty()) {
    const auto item = [](int kind, std::size_t size) { return tag(0xFFFE, kind) + little_endian(size, 4); };
    std::string items = item(0xE000, 0);
    for (const std::string& fragment : form.jpeg ? std::vector{encode_jpeg(rgb, 95)} : form.fragments)
      items += item(0xE000, even(fragment, '\0').size()) + even(fragment, '\0');
    return start + little_endian(0xFFFFFFFF, 4) + items + item(0xE0DD, 0);
  }
  cv::Mat samples = rgb.clone();
  if (form.ybr) {
    cv::cvtColor(rgb, samples, cv::COLOR_RGB2YCrCb);
    cv::transform(samples, samples, cv::Matx33f(1, 0, 0, 0, 0, 1, 0, 1, 0));
  }
  if (form.planar) samples = samples.reshape(1, static_cast<int>(samples.total())).t();
  const std::string bytes = even({samples.ptr<char>(), rgb.total() * 3}, '\0');
  return start + little_endian(bytes.size(), 4) + bytes;
}

}  // namespace

std::string jpeg_of(const EyeOptions& eye) { return encode_jpeg(draw_eye(eye).picture, 92); }

std::string with_orientation(std::string jpeg, int orientation) {
  const std::string exif = "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s +
                           little_endian(orientation, 4) + little_endian(0, 4);
  return with_segment(std::move(jpeg), 1, exif);
}

std::string with_segment(std::string jpeg, int n, const std::string& content) {
  return jpeg.insert(2, big_endian(0xFFE0 + n, 2) + big_endian(content.size() + 2, 2) + content);
}

std::string with_chunk(std::string png, const std::string& name, const std::string& content) {
  const std::string body = name + content;
  return png.insert(33,
                    big_endian(content.size(), 4) + body +
                        big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()), 4));
}

void write_png(const std::filesystem::path& path, const cv::Mat& pixels, bool interlaced) {
  const File file(std::fopen(path.c_str(), "wb"));
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file.get());
  png_set_compression_level(png, 1);
  const std::array kinds{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
  png_set_IHDR(png, info, pixels.cols, pixels.rows, pixels.depth() == CV_8U ? 8 : 16,
               kinds.at(pixels.channels() - 1), interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  std::vector<png_bytep> rows(pixels.rows);
  for (int y = 0; y < pixels.rows; ++y) rows[y] = const_cast<png_bytep>(pixels.ptr(y));
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_SWAP_ENDIAN, nullptr);
  png_destroy_write_struct(&png, &info);
}

void write_tiff(const std::filesystem::path& path, const cv::Mat& picture, const TiffForm& form) {
  TIFF* tiff = TIFFOpen(path.c_str(), "w");
  std::vector<cv::Mat> pages(form.pages, picture);
  if (!form.last_page.empty()) pages.push_back(form.last_page);
  for (const cv::Mat& pixels : pages) {
    const std::array<std::pair<ttag_t, int>, 9> fields{
        {{TIFFTAG_IMAGEWIDTH, pixels.cols},
         {TIFFTAG_IMAGELENGTH, pixels.rows},
         {TIFFTAG_SAMPLESPERPIXEL, pixels.channels()},
         {TIFFTAG_BITSPERSAMPLE, pixels.depth() == CV_8U ? 8 : 16},
         {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
         {TIFFTAG_PLANARCONFIG, form.planar ? 2 : 1},
         {TIFFTAG_ORIENTATION, form.orientation},
         {TIFFTAG_COMPRESSION, form.jpeg ? COMPRESSION_JPEG : COMPRESSION_LZW},
         {TIFFTAG_ROWSPERSTRIP, form.jpeg ? 32 : 7}}};
    for (const auto& [name, value] : fields) TIFFSetField(tiff, name, value);
    if (!form.profile.empty())
      TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(form.profile.size()),
                   form.profile.data());
    const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
    if (pixels.channels() == 4) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    std::vector<cv::Mat> planes{pixels.clone()};
    if (form.planar) cv::split(pixels, planes);
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
      for (int y = 0; y < pixels.rows; ++y) TIFFWriteScanline(tiff, planes[plane].ptr(y), y, plane);
    }
    TIFFWriteDirectory(tiff);
  }
  TIFFClose(tiff);
}

std::string dicom_of(const cv::Mat3b& rgb, const DicomForm& form) {
  const auto number = [](int which, int value) {
    return element(0x28, which, "US", little_endian(value, 2));
  };
  const std::string photography = "1.2.840.10008.5.1.4.1.1.77.1.5.1";
  const std::string meta =
      element(2, 2, "UI", photography) + element(2, 3, "UI", "1.2.3.4") +
      element(2, 0x10, "UI",
              form.jpeg || !form.fragments.empty() ? "1.2.840.10008.1.2.4." + std::to_string(form.process)
                                                   : "1.2.840.10008.1.2.1");
  const std::string plain = form.ybr ? "YBR_FULL" : "RGB";
  return std::string(128, '\0') + "DICM" + element(2, 0, "UL", little_endian(meta.size(), 4)) + meta +
         (form.character_set.empty() ? "" : element(8, 5, "CS", form.character_set)) +
         element(8, 0x16, "UI", photography) + element(8, 0x18, "UI", "1.2.3.4") +
         element(0x10, 0x20, "LO", form.patient) + element(0x20, 0xD, "UI", form.study) +
         element(0x20, 0x62, "CS", form.laterality) + number(2, 3) +
         element(0x28, 4, "CS", form.jpeg ? "YBR_FULL_422" : plain) + number(6, form.planar ? 1 : 0) +
         (form.frames == 0 ? "" : element(0x28, 8, "IS", std::to_string(form.frames))) +
         number(0x10, rgb.rows) + number(0x11, rgb.cols) + number(0x100, 8) + number(0x101, 8) +
         number(0x102, 7) + number(0x103, 0) +
         (form.profile.empty()
              ? ""
              : tag(0x28, 0x2000) + "OB\0\0"s + little_endian(form.profile.size(), 4) + form.profile) +
         pixel_data(rgb, form);
}

}  // namespace saccade
