#include "extract/retina/detectors/annotate.h"

#include <map>
#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/outline.h"

namespace saccade {
namespace {

/// report.css has the same colours for its key.
cv::Scalar ink_of(LesionType type) {
  if (type == LesionType::haemorrhage) return {80, 130, 255};
  if (type == LesionType::soft_exudate) return {255, 150, 255};
  return type == LesionType::microaneurysm ? cv::Scalar(0, 229, 255) : cv::Scalar(90, 255, 60);
}
cv::Scalar ink_of(const Lesion& lesion) {
  return ink_of(lesion.diffuse ? lesion.type() : type_of(lesion.kind, false));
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

/// The line keeps its distance, so that it does not hide a lesion of a few pixels.
void outline(cv::Mat3b& picture, const Region& region, const cv::Scalar& ink) {
  constexpr int kGap = 4;
  static const cv::Mat round = cv::getStructuringElement(cv::MORPH_ELLIPSE, {2 * kGap + 1, 2 * kGap + 1});
  cv::Mat1b mask;
  cv::copyMakeBorder(region.mask, mask, kGap, kGap, kGap, kGap, cv::BORDER_CONSTANT, 0);
  cv::dilate(mask, mask, round);
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(mask, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE,
                   region.box.tl() - cv::Point(kGap, kGap));
  cv::polylines(picture, outlines, true, ink, 2);
}

/// Beside the lesion, on the side that is towards the middle.
void write_name(cv::Mat3b& picture, const Lesion& lesion, std::vector<cv::Rect>& written) {
  constexpr double kScale = 0.7;
  const std::string name(lesion.diffuse ? name_of(lesion.type()) : kLesionNames[lesion.kind]);
  const cv::Size size = cv::getTextSize(name, cv::FONT_HERSHEY_DUPLEX, kScale, 1, nullptr);
  const int gap = cvRound(1.6F * lesion.radius()) + 10;
  cv::Point at = cv::Point(lesion.spot.at) +
                 cv::Point(lesion.spot.at.x < kSide / 2.F ? gap : -gap - size.width, size.height / 2);
  const auto box = [&] { return cv::Rect(at, size + cv::Size(0, 8)); };
  const int away = at.y < kSide / 2 ? 4 : -4;
  while (std::ranges::any_of(written, [&](const cv::Rect& other) { return !(other & box()).empty(); }))
    at.y += away;
  written.push_back(box());
  cv::putText(picture, name, at, cv::FONT_HERSHEY_DUPLEX, kScale, cv::Scalar::all(0), 4);
  cv::putText(picture, name, at, cv::FONT_HERSHEY_DUPLEX, kScale, ink_of(lesion), 1, cv::LINE_AA);
}

void outline_lesions(cv::Mat3b& picture, const Examination& found) {
  constexpr int kMostPossible = 12;
  std::array<int, 2> possible{};
  std::map<std::pair<LesionKind, LesionType>, Lesion> likeliest;
  for (const Lesion& lesion : found.lesions) {
    if (lesion.probability >= kLikely) {
      outline(picture, region_of(lesion, found.scene), ink_of(lesion));
      likeliest.try_emplace({lesion.kind, lesion.type()}, lesion);
    } else if (lesion.probability >= kPossible && ++possible[lesion.kind] <= kMostPossible) {
      dotted_ring(picture, lesion.spot.at, lesion.radius() + 7, ink_of(lesion));
    }
  }
  std::vector<cv::Rect> written;
  for (const auto& [type, lesion] : likeliest) write_name(picture, lesion, written);
}

/// Violet, which no retina has, and thin enough to see through.
void tint(cv::Mat3b& picture, std::span<const HotSpot> spots) {
  if (spots.empty()) return;
  cv::Mat1f share = cv::Mat1f::zeros(Flat::kCoarseSide, Flat::kCoarseSide);
  for (int y = 0; y < share.rows; ++y) {
    for (int x = 0; x < share.cols; ++x) {
      for (const HotSpot& spot : spots) {
        const auto away =
            static_cast<float>(cv::norm(position_of(cv::Point2f(cv::Point(x, y)), share.cols) - spot.at));
        share(y, x) = std::max(share(y, x),
                               0.45F * spot.heat * (1 - away * away / (HotSpot::kRadius * HotSpot::kRadius)));
      }
    }
  }
  share = resized(share, kSide);
  cv::blendLinear(picture, cv::Mat3b(picture.size(), {180, 80, 255}), 1 - share, share, picture);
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
  tint(picture, found.heat);
  mark_landmarks(picture, found.scene);
  outline_lesions(picture, found);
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
  int x = 16;
  const auto add_to_key = [&](const std::string& text, const cv::Scalar& ink) {
    write(text, {x, kSide + 76}, ink);
    x += cv::getTextSize(text, cv::FONT_HERSHEY_DUPLEX, 0.8, 1, nullptr).width + 40;
  };
  const bool typed =
      std::ranges::any_of(found.lesions, [](const Lesion& lesion) { return lesion.diffuse.has_value(); });
  for (const LesionKind kind : kLesionKinds) {
    const LesionType sharp = type_of(kind, false), diffuse = type_of(kind, true);
    add_to_key(std::string(typed ? name_of(sharp) : kLesionNames[kind]), ink_of(sharp));
    if (typed) add_to_key(std::string(name_of(diffuse)), ink_of(diffuse));
  }
  add_to_key("dotted: possible    circle: optic disc    cross: fovea    right: vessels", white());
  return sheet;
}

}  // namespace saccade
