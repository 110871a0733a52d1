#include "imaging/analyse/analyse_photo.h"

#include <opencv2/imgproc.hpp>

#include "core/hash.h"
#include "imaging/decode/encode.h"
#include "imaging/decode/photograph.h"
#include "imaging/retina/annotate.h"
#include "imaging/retina/outline.h"
#include "imaging/retina/quality.h"

namespace saccade {
namespace {

constexpr int kReportQuality = 80;

std::vector<Finding> findings_of(const Examination& found, const cv::Matx23f& to_own) {
  std::vector<Finding> findings;
  const auto add = [&](std::string_view kind, cv::Point2f at, float area, float probability) {
    const cv::Point2f own = to_own * at;
    findings.push_back({std::string(kind), own.x, own.y, area * to_own(0, 0) * to_own(1, 1), probability});
  };
  const Scene& scene = found.scene;
  add("disc", scene.disc.at, static_cast<float>(CV_PI) * kDiscRadius * kDiscRadius, scene.disc.confidence);
  if (scene.fovea.confidence > 0) add("fovea", scene.fovea.at, 0, scene.fovea.confidence);
  for (const Lesion& lesion : found.lesions)
    add(kLesionNames[lesion.kind], lesion.spot.at, lesion.area, lesion.probability);
  return findings;
}

/// Likely candidates that do not overlap a likelier one, since a large lesion has several.
std::array<int, 2> count_lesions(const std::vector<Lesion>& lesions) {
  std::array<int, 2> counts{};
  for (auto lesion = lesions.begin(); lesion != lesions.end() && lesion->probability >= kLikely; ++lesion) {
    const bool part = std::any_of(lesions.begin(), lesion, [&](const Lesion& other) {
      const double radii = (std::sqrt(other.area) + std::sqrt(lesion->area)) / std::sqrt(CV_PI);
      return other.kind == lesion->kind && cv::norm(other.spot.at - lesion->spot.at) < radii;
    });
    counts[lesion->kind] += part ? 0 : 1;
  }
  return counts;
}

void add_masks(const Examination& found, const cv::Matx23f& to_own, cv::Size size, PhotoResult& result) {
  const auto in_own_pixels = [&](const cv::Mat1b& map) {
    cv::Mat1b own;
    cv::warpAffine(map, own, chained(scaling_between(map.size(), {kSide, kSide}), to_own), size);
    return own;
  };
  cv::Mat1b vessels;
  found.scene.vessels.convertTo(vessels, CV_8U, 255);
  result.pictures["vessels"] = encode_png(in_own_pixels(vessels));
  for (const LesionKind kind : kLesionKinds) {
    result.pictures[std::string(kLesionNames[kind])] =
        encode_png(in_own_pixels(lesion_mask(found, kind, kLikely)) > 127);
  }
}

cv::Mat3b thumbnail(const cv::Mat3b& pixels) {
  const double scale = std::min(1.0, 512.0 / std::max(pixels.cols, pixels.rows));
  cv::Mat3b small;
  cv::resize(pixels, small, {cvCeil(pixels.cols * scale), cvCeil(pixels.rows * scale)}, 0, 0, cv::INTER_AREA);
  return small;
}

PhotoResult analyse(const Photograph& photograph, const Wanted& wanted, Detectors& detectors) {
  const cv::Mat3b& pixels = photograph.pixels;
  PhotoResult result{
      {.status = Status::ungradable, .content = hash_of({pixels.ptr<char>(), pixels.total() * 3})}, {}, {}};
  PhotoSummary& summary = result.summary;
  std::optional<Retina> retina = normalise(pixels);
  if (!retina) {
    summary.reason = "no field of view";
    if (wanted.report_picture) result.pictures["report"] = encode_jpeg(thumbnail(pixels), kReportQuality);
    if (wanted.sheet) result.pictures["sheet"] = encode_png(thumbnail(pixels));
    return result;
  }
  const cv::Matx23f to_own = chained(retina->to_picture, scaling_between(pixels.size(), photograph.own_size));
  Examination found = detectors.examine(std::move(*retina));
  summary.reason = in_words(found.quality.flaw);
  if (summary.reason.empty()) summary.status = Status::ok;
  summary.evidence = found.evidence();
  summary.lesions = count_lesions(found.lesions);

  if (wanted.findings) result.findings = findings_of(found, to_own);
  if (wanted.report_picture) {
    const bool has_field = shows_retina(found.quality.flaw);
    result.pictures["report"] = encode_jpeg(has_field ? annotated(found) : thumbnail(pixels), kReportQuality);
  }
  if (wanted.sheet) {
    const std::string caption =
        fmt::format("Quality {:.2f}: {}", found.quality.gradable,
                    summary.reason.empty() ? "gradable" : "ungradable, " + summary.reason);
    result.pictures["sheet"] = encode_png(inspection_sheet(found, caption));
  }
  if (wanted.masks) add_masks(found, to_own, photograph.own_size, result);
  return result;
}

/// A grader looks for lesions of a pixel or two, in green alone.
PhotoResult view_of(const Photograph& photograph) {
  return {.summary = {.status = Status::ok},
          .pictures = {{"view", encode_jpeg(photograph.pixels, 95, Chroma::full)}},
          .own_width = photograph.own_size.width};
}

}  // namespace

PhotoResult analyse_photo(const PhotoRequest& request, Detectors& detectors) {
  try {
    if (request.wanted.view_side > 0)
      return view_of(read_photograph(request.path, {request.wanted.view_side}));
    return analyse(read_photograph(request.path), request.wanted, detectors);
  } catch (const Error& fault) {
    return {{.reason = fault.what()}, {}, {}};
  } catch (const std::exception& fault) {
    return {{.reason = fmt::format("the picture could not be processed ({})", fault.what())}, {}, {}};
  }
}

}  // namespace saccade
