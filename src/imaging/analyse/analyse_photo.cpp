#include "imaging/analyse/analyse_photo.h"

#include <opencv2/imgproc.hpp>

#include "core/hash.h"
#include "imaging/decode/encode.h"
#include "imaging/decode/photograph.h"
#include "imaging/retina/annotate.h"
#include "imaging/retina/outline.h"
#include "imaging/retina/quality.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {

constexpr int kReportQuality = 80;

std::vector<Finding> findings_of(const Examination& found, const cv::Matx23f& to_own) {
  std::vector<Finding> findings;
  const auto add = [&](std::string_view kind, cv::Point2f at, float area, float probability,
                       LesionType type = {}) {
    const cv::Point2f own = to_own * at;
    findings.push_back({std::string(kind), own.x, own.y, area * to_own(0, 0) * to_own(1, 1), probability,
                        std::string(name_of(type))});
  };
  const Scene& scene = found.scene;
  add("disc", scene.disc.at, static_cast<float>(CV_PI) * kDiscRadius * kDiscRadius, scene.disc.confidence);
  if (scene.fovea.confidence > 0) add("fovea", scene.fovea.at, 0, scene.fovea.confidence);
  for (const Lesion& lesion : found.lesions)
    add(kLesionNames[lesion.kind], lesion.spot.at, lesion.area, lesion.probability, lesion.type());
  return findings;
}

/// The networks learned mostly from diseased eyes, so theirs is the probability of a lesion if the eye has
/// any. Times the probability that it has, the faint spots of a healthy eye fall away, and those among plain
/// lesions stay.
void weigh_by_photograph(Examination& found) {
  static const StartingModel model = shipped_exam_model(DetectorSet::standard, ReferralLine::any);
  const PhotoEvidence evidence = found.evidence();
  const std::vector<float> features = exam_features(DetectorSet::standard, {&evidence, 1});
  const auto diseased = static_cast<float>(model.score({features.size(), features}).front());
  for (Lesion& lesion : found.lesions) lesion.probability *= diseased;
}

void count_lesions(const Examination& found, PhotoSummary& summary) {
  for (const LesionKind kind : kLesionKinds) {
    std::vector<Lesion> likely;
    std::ranges::copy_if(found.lesions, std::back_inserter(likely), [&](const Lesion& lesion) {
      return lesion.kind == kind && lesion.probability >= kLikely;
    });
    // The classic detectors give a large lesion in several parts.
    if (!likely.empty() && !likely.front().diffuse) likely = one_for_each_lesion(std::move(likely));
    summary.lesions[kind] = static_cast<int>(likely.size());
    for (const Lesion& lesion : likely) ++summary.types[static_cast<std::size_t>(lesion.type())];
  }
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
  std::erase_if(found.lesions, [&](const Lesion& lesion) {
    return lies_on(wanted.dust, lesion.kind, lesion.spot.at.x / kSide, lesion.spot.at.y / kSide);
  });
  if (detectors.set() == DetectorSet::standard) weigh_by_photograph(found);
  count_lesions(found, summary);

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
