#include "extract/retina/detectors/field.h"

#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/maps.h"
#include "extract/retina/detectors/retina.h"
#include "research/draw/eye.h"
#include "research/draw/spoil.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

constexpr float kRadius = 506;

void expect_aperture(const cv::Mat3b& picture, cv::Point2f centre, cv::Size2f radii) {
  const std::optional<Field> field = find_field(picture);
  ASSERT_TRUE(field);
  EXPECT_LT(cv::norm(field->aperture.centre - centre), 6);
  EXPECT_NEAR(field->aperture.radii.width, radii.width, 0.02 * radii.width);
  EXPECT_NEAR(field->aperture.radii.height, radii.height, 0.02 * radii.height);
}

TEST(Field, IsFoundOnAnySurroundAndUnderADate) {
  const DrawnEye eye = draw_eye({});
  Random random(1);
  for (const int level : {0, 30, 128, 255}) {
    SCOPED_TRACE(level);
    cv::Mat3b page(1200, 1500, cv::Vec3b::all(level));
    eye.picture.copyTo(page(cv::Rect(300, 50, 1024, 1024)), eye.field);
    stamp_date(page, random);
    expect_aperture(page, {812, 562}, {kRadius, kRadius});
  }
}

TEST(Field, IsFoundInABlackFrameOnAWhitePage) {
  cv::Mat3b page;
  cv::copyMakeBorder(draw_eye({}).picture, page, 80, 80, 80, 80, cv::BORDER_CONSTANT, cv::Scalar::all(255));
  expect_aperture(page, {592, 592}, {kRadius, kRadius});
}

TEST(Field, KeepsItsTrueSizeWhenCroppedOrStretched) {
  const cv::Mat3b picture = draw_eye({}).picture;
  expect_aperture(picture.rowRange(170, 860), {512, 342}, {kRadius, kRadius});
  expect_aperture(picture.colRange(0, 700), {512, 512}, {kRadius, kRadius});
  cv::Mat3b stretched;
  cv::resize(picture, stretched, {1536, 768});
  expect_aperture(stretched, {768, 384}, {1.5F * kRadius, 0.75F * kRadius});
}

TEST(Field, IsAbsentFromBlankAndTinyPictures) {
  for (const int level : {0, 3, 255}) EXPECT_FALSE(normalise(cv::Mat3b(400, 600, cv::Vec3b::all(level))));
  EXPECT_FALSE(normalise(cv::Mat3b(1, 1, cv::Vec3b(200, 90, 30))));
  EXPECT_FALSE(normalise(cv::Mat3b(4, 9000, cv::Vec3b(200, 90, 30))));
}

TEST(Field, IsNotAloneBesideAnotherEye) {
  const DrawnEye first = draw_eye({});
  const DrawnEye second = draw_eye({.grade = 4, .side = Eye::left});
  // Apart, touching, overlapping, below, and as a small inset.
  for (const cv::Rect place : {cv::Rect(1100, 0, 1024, 1024),
                               {1005, 0, 1024, 1024},
                               {800, 0, 1024, 1024},
                               {0, 1005, 1024, 1024},
                               {900, 0, 256, 256}}) {
    for (const int level : {0, 255}) {
      cv::Mat3b page((place | cv::Rect(0, 0, 1024, 1024)).size(), cv::Vec3b::all(level));
      cv::Mat picture, field;
      cv::resize(second.picture, picture, place.size());
      cv::resize(second.field, field, place.size(), 0, 0, cv::INTER_NEAREST);
      first.picture.copyTo(page(cv::Rect(0, 0, 1024, 1024)), first.field);
      picture.copyTo(page(place), field);
      EXPECT_FALSE(find_field(page).value().alone) << place << " on " << level;
    }
  }
}

TEST(Field, IsAloneBesideALabelAndAcrossAShadow) {
  cv::Mat3b page;
  cv::copyMakeBorder(draw_eye({}).picture, page, 0, 0, 0, 400, cv::BORDER_CONSTANT);
  page(cv::Rect(1060, 100, 320, 300)).setTo(cv::Scalar::all(240));
  EXPECT_TRUE(find_field(page).value().alone);
  page.rowRange(700, 740).setTo(0);
  EXPECT_TRUE(find_field(page).value().alone);
}

TEST(Retina, MapsWorkingPixelsBackToThePicture) {
  cv::Mat3b picture = cv::Mat3b::zeros(500, 900);
  cv::ellipse(picture, {500, 240}, {380, 300}, 0, 0, 360, {180, 80, 0}, cv::FILLED);
  cv::circle(picture, {310, 121}, 4, {180, 80, 255}, cv::FILLED);
  const Retina retina = normalise(picture).value();
  cv::Mat blue;
  cv::extractChannel(retina.colour, blue, 2);
  const cv::Moments spot = cv::moments(blue);
  const cv::Point2f at = cv::Point2d(spot.m10 / spot.m00, spot.m01 / spot.m00);
  EXPECT_LT(cv::norm(retina.to_picture * at - cv::Point2f(310, 121)), 0.1);
}

}  // namespace
}  // namespace saccade
