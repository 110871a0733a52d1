#include "imaging/retina/annotate.h"

#include <opencv2/imgproc.hpp>

#include "imaging/retina/outline.h"

namespace saccade {
namespace {

cv::Scalar ink_of(LesionKind kind) {
  return kind == kRed ? cv::Scalar(0, 229, 255) : cv::Scalar(90, 255, 60);
}
cv::Scalar white() { return cv::Scalar::all(235); }

void dotted_ring(cv::Mat3b& picture, cv::Point2f centre, float radius, const cv::Scalar& ink) {
  const int dots = std::max(8, cvRound(radius * 0.8F));
  for (int i = 0; i < dots; ++i) {
    const double angle = 2 * CV_PI * i / dots;
    const cv::Point dot(cvRound(centre.x + radius * std::cos(angle)),
                        cvRound(centre.y + radius * std::sin(angle)));
    cv::rectangle(picture, dot, dot + cv::Point(1, 1), ink, cv::FILLED);
  }
}

void outline_lesions(cv::Mat3b& picture, const Examination& found, LesionKind kind) {
  // The line keeps its distance, so that it does not hide a lesion of a few pixels.
  cv::Mat1b mask = lesion_mask(found, kind, kLikely);
  const cv::Rect box =
      (cv::boundingRect(mask) - cv::Point(8, 8) + cv::Size(16, 16)) & cv::Rect({}, mask.size());
  cv::dilate(mask(box), mask(box), cv::getStructuringElement(cv::MORPH_ELLIPSE, {11, 11}));
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(mask(box), outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE, box.tl());
  cv::polylines(picture, outlines, true, ink_of(kind), 2);

  constexpr int kMostPossible = 12;
  int possible = 0;
  for (const Lesion& lesion : found.lesions) {
    if (lesion.kind != kind || lesion.probability < kPossible || value_at(mask, lesion.spot.at) != 0)
      continue;
    const float radius = std::sqrt(lesion.area / static_cast<float>(CV_PI)) + 7;
    dotted_ring(picture, lesion.spot.at, radius, ink_of(kind));
    cv::circle(mask, lesion.spot.at, cvRound(radius), 255, cv::FILLED);
    if (++possible == kMostPossible) break;
  }
}

void mark_landmarks(cv::Mat3b& picture, const Scene& scene) {
  if (scene.disc.seen()) cv::circle(picture, scene.disc.at, cvRound(kDiscRadius), white(), 1, cv::LINE_AA);
  if (!scene.fovea.seen()) return;
  for (const cv::Point2f arm :
       {cv::Point2f(1, 0), cv::Point2f(-1, 0), cv::Point2f(0, 1), cv::Point2f(0, -1)}) {
    cv::line(picture, scene.fovea.at + 14 * arm, scene.fovea.at + 28 * arm, white(), 1, cv::LINE_AA);
  }
}

}  // namespace

cv::Mat3b annotated(const Examination& found) {
  cv::Mat3b picture = cv::Mat3b::zeros(kSide, kSide);
  found.scene.retina.colour.copyTo(picture, found.scene.retina.inside);
  if (!shows_retina(found.quality.flaw)) return picture;  // marks would mean nothing
  mark_landmarks(picture, found.scene);
  for (const LesionKind kind : kLesionKinds) outline_lesions(picture, found, kind);
  return picture;
}

cv::Mat3b inspection_sheet(const Examination& found, const std::string& caption) {
  cv::Mat3b sheet = cv::Mat3b::zeros(kSide + 96, 2 * kSide);
  annotated(found).copyTo(sheet(cv::Rect(0, 0, kSide, kSide)));
  cv::Mat1b vessels;
  resized(found.scene.vessels, kSide).convertTo(vessels, CV_8U, 225, 30);
  vessels.setTo(0, found.scene.retina.inside == 0);
  cv::cvtColor(vessels, sheet(cv::Rect(kSide, 0, kSide, kSide)), cv::COLOR_GRAY2RGB);

  const auto write = [&](const std::string& text, cv::Point at, const cv::Scalar& ink) {
    cv::putText(sheet, text, at, cv::FONT_HERSHEY_DUPLEX, 0.8, ink, 1, cv::LINE_AA);
  };
  write(caption, {16, kSide + 36}, white());
  write("red lesions", {16, kSide + 76}, ink_of(kRed));
  write("bright lesions", {190, kSide + 76}, ink_of(kBright));
  write("dotted: possible    circle: optic disc    cross: fovea    right: vessels", {410, kSide + 76},
        white());
  return sheet;
}

}  // namespace saccade
