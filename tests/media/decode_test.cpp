#include <opencv2/imgproc.hpp>

#include "base/files.h"
#include "media/decode/encode.h"
#include "media/decode/photograph.h"
#include "tests/support/picture_files.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

class Decode : public testing::Test {
 protected:
  /// Smooth, and unlike itself under every turn, mirroring and swap of channels.
  Decode() : picture(60, 90) {
    for (int y = 0; y < picture.rows; ++y) {
      for (int x = 0; x < picture.cols; ++x) picture(y, x) = cv::Vec3i(40 + 2 * x, 20 + 3 * y, 200 - x - y);
    }
  }

  [[nodiscard]] cv::Mat deep(double brightest) const {
    cv::Mat wide;
    picture.convertTo(wide, CV_16U, brightest / 255);
    return wide;
  }

  [[nodiscard]] double error_in(const fs::path& name) const {
    return mean_difference(read_photograph(scratch / name).pixels, picture);
  }
  std::string refusal_of(std::string_view bytes) {
    return error_of([&] { return read_photograph(scratch.write("file.jpg", bytes)); });
  }

  Scratch scratch;
  cv::Mat3b picture;
};

TEST_F(Decode, EveryLosslessFormGivesTheSamePixelsWhateverItsName) {
  write_png(scratch / "plain.PNG", picture);
  write_png(scratch / "interlaced.jpg", picture, true);
  write_png(scratch / "16.png", deep(65535));
  write_png(scratch / "12-in-16.png", deep(4095));
  write_tiff(scratch / "plain.TIFF", picture);
  write_tiff(scratch / "planar.tif", picture, {.planar = true});
  write_tiff(scratch / "16.tif", deep(65535));
  write_tiff(scratch / "16-planar.tif", deep(65535), {.planar = true});
  write_tiff(scratch / "12-in-16.tif", deep(4095));
  scratch.write("IM0001", dicom_of(picture));
  scratch.write("planar.dcm", dicom_of(picture, {.planar = true}));
  for (const auto& file : fs::directory_iterator(scratch / "")) EXPECT_EQ(error_in(file.path()), 0) << file;
}

TEST_F(Decode, LossyFormsKeepTheirColours) {
  scratch.write("a.JPG", encode_jpeg(picture, 95));
  scratch.write("ybr", dicom_of(picture, {.ybr = true}));
  scratch.write("ybr-planar", dicom_of(picture, {.ybr = true, .planar = true}));
  scratch.write("jpeg", dicom_of(picture, {.jpeg = true}));
  for (const auto& file : fs::directory_iterator(scratch / "")) EXPECT_LT(error_in(file.path()), 1.5) << file;
}

TEST_F(Decode, TransparentPixelsAreBlack) {
  cv::Mat4b rgba;
  cv::cvtColor(picture, rgba, cv::COLOR_RGB2RGBA);
  rgba.colRange(0, 30).setTo(cv::Scalar(255, 255, 255, 0));
  picture.colRange(0, 30).setTo(0);
  cv::Mat wide;
  rgba.convertTo(wide, CV_16U, 257);
  write_png(scratch / "8.png", rgba);
  write_png(scratch / "16.png", wide);
  write_tiff(scratch / "8.tif", rgba);
  write_tiff(scratch / "16.tif", wide);
  for (const auto& file : fs::directory_iterator(scratch / "")) EXPECT_EQ(error_in(file.path()), 0) << file;
}

TEST_F(Decode, AllEightOrientationsComeOutUpright) {
  // By the EXIF standard, where the stored picture's first pixel is, and the one at the end of its first row.
  const cv::Point top_left(0, 0), top_right(89, 0), bottom_left(0, 59), bottom_right(89, 59);
  const std::array<std::array<cv::Point, 2>, 8> ends{{{top_left, top_right},
                                                      {top_right, top_left},
                                                      {bottom_right, bottom_left},
                                                      {bottom_left, bottom_right},
                                                      {top_left, bottom_left},
                                                      {top_right, bottom_right},
                                                      {bottom_right, top_right},
                                                      {bottom_left, top_left}}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const auto [first, last] = ends[orientation - 1];
    cv::Mat3b stored(orientation <= 4 ? picture.size() : cv::Size(60, 90));
    const cv::Point along = (last - first) / (stored.cols - 1);
    const cv::Point down = (bottom_right - first - last) / (stored.rows - 1);
    for (int y = 0; y < stored.rows; ++y) {
      for (int x = 0; x < stored.cols; ++x) stored(y, x) = picture(first + x * along + y * down);
    }
    write_tiff(scratch / "a.tif", stored, {.orientation = orientation});
    scratch.write("a.jpg", with_orientation(encode_jpeg(stored, 95), orientation));
    EXPECT_EQ(error_in("a.tif"), 0) << orientation;
    EXPECT_LT(error_in("a.jpg"), 1.5) << orientation;
    EXPECT_EQ(read_photograph(scratch / "a.jpg").own_size, picture.size());
  }
}

TEST_F(Decode, ALargePictureIsReducedAndKeepsItsOwnSize) {
  write_png(scratch / "a.png", picture);
  scratch.write("a.jpg", encode_jpeg(picture, 95));
  cv::Mat3b half;
  cv::resize(picture, half, {45, 30}, 0, 0, cv::INTER_AREA);
  for (const char* name : {"a.png", "a.jpg"}) {
    const Photograph photograph = read_photograph(scratch / name, {.least_side = 30});
    EXPECT_LT(mean_difference(photograph.pixels, half), 1.5) << name;
    EXPECT_EQ(photograph.own_size, picture.size());
  }
}

TEST_F(Decode, AFileCutAtAnyLengthIsUnreadable) {
  write_png(scratch / "png", picture);
  write_tiff(scratch / "tiff", picture);
  for (const std::string& whole :
       {encode_jpeg(picture, 90), read_file(scratch / "png"), read_file(scratch / "tiff"), dicom_of(picture),
        dicom_of(picture, {.jpeg = true})}) {
    for (std::size_t cut = 1; cut <= whole.size(); cut += 1 + cut / 12) {
      ASSERT_NE(refusal_of(whole.substr(0, whole.size() - cut)), "no error")
          << whole.substr(0, 4) << " less " << cut;
    }
  }
}

TEST_F(Decode, AJpegCutShortAndClosedAgainIsUnreadable) {
  const std::string whole = encode_jpeg(picture, 95);
  EXPECT_THAT(refusal_of(whole.substr(0, whole.size() - 200) + "\xFF\xD9"), HasSubstr("cut short"));
  EXPECT_EQ(refusal_of(whole + "a camera's trailer"), "no error");
}

TEST_F(Decode, AnOversizedPictureIsRefusedFromItsHeader) {
  std::string jpeg = encode_jpeg(picture, 90);
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x27\x11\x27\x11");
  EXPECT_THAT(refusal_of(jpeg), HasSubstr("10001 x 10001"));
  std::string dicom = dicom_of(picture);
  for (const char side : {'\x3C', '\x5A'})  // 60 rows and 90 columns
    dicom.replace(dicom.find(std::string{'U', 'S', 2, 0, side}) + 4, 2, "\x11\x27");
  EXPECT_THAT(refusal_of(dicom), HasSubstr("100 megapixels"));
}

TEST_F(Decode, EachRefusalNamesItsCause) {
  EXPECT_THAT(refusal_of(""), HasSubstr("empty"));
  EXPECT_THAT(refusal_of("a letter"), HasSubstr("not a JPEG"));
  EXPECT_THAT(error_of([&] { return error_in("absent.png"); }), HasSubstr("missing"));
  write_tiff(scratch / "both-eyes.tif", picture, {.pages = 2});
  EXPECT_THAT(error_of([&] { return error_in("both-eyes.tif"); }), HasSubstr("several pages"));
}

TEST_F(Decode, DicomTagsAreReadEvenFromAFileThatIsCutShort) {
  const std::string whole = dicom_of(picture, {.patient = "A 7", .study = "1.23", .laterality = "R"});
  const Tags tags = read_tags(scratch.write("cut", whole.substr(0, whole.size() / 2)));
  EXPECT_EQ(std::tie(tags.patient, tags.study, tags.eye), std::tuple("A 7", "1.23", Eye::right));
}

}  // namespace
}  // namespace saccade
