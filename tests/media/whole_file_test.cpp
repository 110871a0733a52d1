#include <zlib.h>

#include <opencv2/imgproc.hpp>

#include "base/files.h"
#include "media/decode/colour_profile.h"
#include "media/decode/encode.h"
#include "media/decode/photograph.h"
#include "media/decode/video.h"
#include "tests/support/picture_files.h"
#include "tests/support/scratch.h"

// Nothing in a file that bears on its picture is passed over: other pictures, lost data, its colour space.
namespace saccade {
namespace {

using namespace std::string_literals;

class WholeFile : public testing::Test {
 protected:
  static cv::Mat3b sized(const cv::Mat3b& picture, int side) {
    cv::Mat3b small;
    cv::resize(picture, small, {side, side}, 0, 0, cv::INTER_AREA);
    return small;
  }

  static std::string jpeg_with(const cv::Mat3b& pixels, const std::string& profile) {
    return with_segment(encode_jpeg(pixels, 98, Chroma::full), 2, "ICC_PROFILE\0\1\1"s + profile);
  }

  static std::string png_with(const std::string& png, const std::string& profile) {
    std::string packed(2 * profile.size() + 64, '\0');
    uLongf size = packed.size();
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(profile.data()),
              profile.size(), 0);
    return with_chunk(png, "iCCP", "camera\0\0"s + packed.substr(0, size));
  }

  std::string tiff_of(const cv::Mat& pixels, const TiffForm& form) {
    write_tiff(scratch / "tiff", pixels, form);
    return read_file(scratch / "tiff");
  }

  /// The eye's light from 0 to 1, by the sRGB standard.
  [[nodiscard]] cv::Mat3f linear_eye() const {
    cv::Mat3f light;
    eye.convertTo(light, CV_32F, 1 / 255.0);
    for (float& v : cv::Mat1f(light.reshape(1)))
      v = v <= 0.04045F ? v / 12.92F : std::pow((v + 0.055F) / 1.055F, 2.4F);
    return light;
  }

  cv::Mat3b pixels_in(std::string_view bytes) { return read_photograph(scratch.write("file", bytes)).pixels; }
  std::string fault_of(std::string_view bytes) {
    return error_of([&] { return pixels_in(bytes); });
  }

  Scratch scratch;
  cv::Mat3b eye = sized(draw_eye({}).picture, 512);
};

TEST_F(WholeFile, AFurtherPictureOfAnySizeMakesItUnreadable) {
  const cv::Mat3b other = draw_eye({.grade = 4, .patient = 1}).picture;
  const std::string first = encode_jpeg(eye, 90);
  for (const int side : {1024, 512, 256}) {
    const cv::Mat3b second = sized(other, side);
    const std::string jpeg = encode_jpeg(second, 90);
    for (const std::string& file :
         {first + jpeg, first + encode_jpeg(sized(eye, 200), 90).append(99, '\0').append(jpeg),
          encode_png(eye) + jpeg, first + encode_png(second), tiff_of(eye, {.last_page = second})})
      EXPECT_THAT(fault_of(file), HasSubstr("several")) << side;
  }
  EXPECT_THAT(fault_of(first + encode_jpeg(other, 90).substr(0, 9000)), HasSubstr("cut short"));
  EXPECT_THAT(fault_of(with_chunk(encode_png(eye), "fdAT", "a frame")), HasSubstr("several"));
  EXPECT_THAT(fault_of(dicom_of(eye, {.fragments = {first, first}})), HasSubstr("2 frames"));
}

TEST_F(WholeFile, APreviewIsOrdinary) {
  const std::string first = encode_jpeg(eye, 90);
  cv::Mat3b with_bars;
  cv::copyMakeBorder(sized(eye, 240) * 0.8, with_bars, 0, 0, 40, 40, cv::BORDER_CONSTANT);
  for (const cv::Mat3b& preview : {sized(eye, 400), sized(eye, 64), with_bars}) {
    EXPECT_EQ(mean_difference(pixels_in(first + encode_jpeg(preview, 60)), pixels_in(first)), 0);
    EXPECT_EQ(mean_difference(pixels_in(tiff_of(eye, {.last_page = preview})), eye), 0);
    EXPECT_EQ(mean_difference(pixels_in(tiff_of(preview, {.last_page = eye})), eye), 0);
  }
  EXPECT_EQ(fault_of(first + "\xFF\xD8\xFF by chance"), "no error");
}

TEST_F(WholeFile, LostJpegDataIsAFaultInEveryContainer) {
  const std::string jpeg = encode_jpeg(eye, 90);
  const auto cut = [](const std::string& stream) { return stream.substr(0, stream.size() / 2) + "\xFF\xD9"; };
  // Lossless, 512 by 512, where every sample is as predicted and takes one bit.
  const std::string lossless =
      "\xFF\xD8\xFF\xC3\0\x11\x08\2\0\2\0\3R\x11\0G\x11\0B\x11\0\xFF\xC4\0\x14\0\1"s + std::string(16, '\0') +
      "\xFF\xDA\0\x0C\3R\0G\0B\0\1\0\0"s + std::string(3 * 512 * 512 / 8, '\0') + "\xFF\xD9";
  for (const auto& [process, stream] : {std::pair(50, jpeg), {51, jpeg}, {57, lossless}, {70, lossless}}) {
    EXPECT_EQ(fault_of(dicom_of(eye, {.process = process, .fragments = {stream}})), "no error") << process;
    EXPECT_NE(fault_of(dicom_of(eye, {.process = process, .fragments = {cut(stream)}})), "no error")
        << process;
  }
  std::string tiff = tiff_of(eye, {.jpeg = true});
  EXPECT_LT(mean_difference(pixels_in(tiff), eye), 2);
  const std::size_t strip_end = tiff.find("\xFF\xD9", tiff.size() / 2);
  EXPECT_THAT(fault_of(std::string(tiff).replace(strip_end - 500, 502, 502, '\0')), HasSubstr("damaged"));
  EXPECT_THAT(fault_of(tiff.replace(strip_end - 500, 2, "\xFF\xD9")), HasSubstr("damaged"));
}

TEST_F(WholeFile, DicomFramesAreAllReadWhateverTheHeaderSays) {
  const std::vector<std::string> three(3, encode_jpeg(eye, 90));
  const auto count = [&](int stated) {
    const auto video =
        open_video(scratch.write("video", dicom_of(eye, {.frames = stated, .fragments = three})));
    int frames = 0;
    while (video->next(false)) ++frames;
    return frames;
  };
  EXPECT_EQ(count(2), 3);
  EXPECT_THAT(error_of([&] { return count(4); }), HasSubstr("cut short"));
}

TEST_F(WholeFile, AColourProfileIsAppliedInEveryFormat) {
  // The matrix from sRGB's light to Adobe RGB's, from the two standards.
  cv::Mat3f wide;
  cv::transform(linear_eye(), wide, cv::Matx33f(0.71513F, 0.28487F, 0, 0, 1, 0, 0, 0.04116F, 0.95884F));
  cv::pow(wide, 1 / 2.2, wide);
  cv::Mat3b adobe;
  wide.convertTo(adobe, CV_8U, 255);
  ASSERT_GT(mean_difference(adobe, eye), 4);
  const std::string profile = profile_from(kAdobeRgbColours, 2.2);
  const std::string plain = encode_jpeg(adobe, 98, Chroma::full);
  // An EXIF directory with ColorSpace 65535, and under it one with the index R03.
  const std::string exif =
      "Exif\0\0II*\0\x08\0\0\0\1\0\x69\x87\4\0\1\0\0\0\x1A\0\0\0\0\0\0\0"
      "\2\0\1\xA0\3\0\1\0\0\0\xFF\xFF\0\0\5\xA0\4\0\1\0\0\0\x38\0\0\0\0\0\0\0"
      "\1\0\1\0\2\0\4\0\0\0R03\0\0\0\0\0"s;
  int number = 0;
  for (const std::string& file :
       {jpeg_with(adobe, profile), with_segment(plain, 1, exif), png_with(encode_png(adobe), profile),
        tiff_of(adobe, {.profile = profile}), dicom_of(adobe, {.profile = profile}),
        dicom_of(adobe, {.profile = profile, .fragments = {plain}}),
        dicom_of(adobe, {.profile = profile, .fragments = {jpeg_with(adobe, profile)}})})
    EXPECT_LT(mean_difference(pixels_in(file), eye), 1) << number++;
}

TEST_F(WholeFile, ALinearPictureKeepsItsShadows) {
  eye /= 3;
  cv::Mat deep;
  linear_eye().convertTo(deep, CV_16U, 65535);
  write_png(scratch / "png", deep);
  const std::string png = read_file(scratch / "png");
  const std::string profile = profile_from(kSrgbColours, 1);
  for (const std::string& file : {png_with(png, profile), with_chunk(png, "gAMA", "\0\1\x86\xA0"s),
                                  tiff_of(deep, {.profile = profile})})
    EXPECT_LT(mean_difference(pixels_in(file), eye), 0.1);
}

TEST_F(WholeFile, AnSrgbProfileChangesNoPixelAndADamagedOneIsAFault) {
  const std::string srgb = profile_from(kSrgbColours, 0);
  EXPECT_EQ(mean_difference(pixels_in(jpeg_with(eye, srgb)), pixels_in(encode_jpeg(eye, 98, Chroma::full))),
            0);
  for (const std::string& file :
       {png_with(encode_png(eye), srgb), with_chunk(encode_png(eye), "gAMA", "\0\0\xB1\x8F"s),
        tiff_of(eye, {.profile = srgb}), dicom_of(eye, {.profile = srgb})})
    EXPECT_EQ(mean_difference(pixels_in(file), eye), 0);
  for (const std::string& file :
       {jpeg_with(eye, srgb.substr(0, 200)), png_with(encode_png(eye), srgb.substr(0, 200))})
    EXPECT_THAT(fault_of(file), HasSubstr("colour profile"));
}

TEST_F(WholeFile, DicomTextFollowsItsCharacterSet) {
  const std::vector<std::array<std::string, 3>> cases{{"ISO_IR 100", "M\xFCller", "Müller"},
                                                      {"ISO_IR 192", "Müller", "Müller"},
                                                      {"", "M\xFCller", "Müller"},
                                                      {"ISO_IR 101", "Dvo\xF8\xE1k", "Dvořák"},
                                                      {"ISO_IR 144", "\xB8\xD2\xD0\xDD", "Иван"},
                                                      {"GB18030", "\xCD\xF5", "王"},
                                                      {"\\ISO 2022 IR 87", "7\x1B$B;3ED\x1B(B-1", "7山田-1"},
                                                      {"\\ISO 2022 IR 149", "\x1B$)C\xC8\xAB", "홍"}};
  for (const auto& [set, bytes, text] : cases)
    EXPECT_EQ(
        read_tags(scratch.write("file", dicom_of(eye, {.patient = bytes, .character_set = set}))).patient,
        text)
        << set;
}

}  // namespace
}  // namespace saccade
