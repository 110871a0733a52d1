
#include <opencv2/imgproc.hpp>

#include "extract/pixels/picture.h"
#include "extract/questions.h"
#include "extract/retina/detectors/annotate.h"
#include "extract/retina/detectors/outline.h"
#include "extract/retina/detectors/quality.h"
#include "extract/retina/evidence.h"
#include "extract/retina/eye_features.h"
#include "extract/retina/shipped.h"
#include "media/decode/encode.h"

namespace saccade {
namespace {

std::vector<Finding> findings_of(const Examination& found, const cv::Matx23f& to_own) {
  std::vector<Finding> findings;
  const auto add = [&](std::string_view kind, cv::Point2f at, float area, float probability,
                       LesionType type = {}, Finding::Shown shown = {}) {
    const cv::Point2f own = to_own * at;
    findings.push_back({std::string(kind), own.x, own.y, area * to_own(0, 0) * to_own(1, 1), probability,
                        std::string(name_of(type)), shown});
  };
  const Scene& scene = found.scene;
  add("disc", scene.disc.at, static_cast<float>(CV_PI) * kDiscRadius * kDiscRadius, scene.disc.confidence);
  if (scene.fovea.confidence > 0) add("fovea", scene.fovea.at, 0, scene.fovea.confidence);
  for (const Lesion& lesion : found.lesions) {
    using enum Finding::Shown;
    const float probability = lesion.probability;
    add(kLesionNames[lesion.kind], lesion.spot.at, lesion.area, probability, lesion.type(),
        probability >= kLikely     ? as_likely
        : probability >= kPossible ? as_possible
                                   : no);
  }
  for (const HotSpot& spot : found.heat)
    add("heat", spot.at, static_cast<float>(CV_PI) * HotSpot::kRadius * HotSpot::kRadius, spot.heat, {},
        Finding::Shown::as_likely);
  return findings;
}

/// The networks learned mostly from diseased eyes, so theirs is the probability of a lesion if the eye has
/// any. Times the probability that it has, the faint spots of a healthy eye fall away, and those among plain
/// lesions stay.
void weigh_by_photograph(DetectorSet set, const StartingModel& model, Examination& found) {
  const std::vector<float> features = exam_features(set, std::array{EyePhotograph{found.evidence()}});
  const auto diseased = static_cast<float>(model.score({features.size(), features}).front());
  for (Lesion& lesion : found.lesions) lesion.probability *= diseased;
}

/// Where the network sees more than the marks would explain: moderate disease with few of them, or
/// proliferative.
void add_heat(Examination& found, const RetinaEvidence& summary) {
  constexpr int kFewLesions = 4;
  if (!found.impression) return;
  const std::vector<float>& steps = found.impression->steps;
  if (steps[3] > 0 || (steps[1] > 0 && summary.lesions[kRed] + summary.lesions[kBright] < kFewLesions))
    found.heat = hot_spots(*found.impression, found.scene.retina);
}

void count_lesions(const Examination& found, RetinaEvidence& summary) {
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

void add_masks(const Examination& found, const cv::Matx23f& to_own, cv::Size size, Described& result) {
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

class RetinaDescriber : public Describer {
 public:
  explicit RetinaDescriber(DetectorSet set)
      : detectors_(set, shipped_file), model_(shipped_exam_model(set, retinopathy())) {}

  Described describe(const Picture& picture, const Wanted& wanted) override {
    const cv::Mat3b pixels = pixels_of(picture);
    const cv::Size own_size(picture.own_width, picture.own_height);
    std::optional<Retina> retina = normalise(pixels);
    if (!retina) return {{Status::ungradable, "no field of view"}};

    const cv::Matx23f to_own = chained(retina->to_picture, scaling_between(pixels.size(), own_size));
    Examination found = detectors_.examine(std::move(*retina));
    RetinaEvidence evidence{found.evidence()};
    const Dust dust = wanted.calibration.empty() ? Dust() : Dust::load(Weights::parse(wanted.calibration));
    std::erase_if(found.lesions, [&](const Lesion& lesion) {
      return lies_on(dust.specks(), lesion.kind, lesion.spot.at.x / kSide, lesion.spot.at.y / kSide);
    });
    if (detectors_.set() != DetectorSet::classic) weigh_by_photograph(detectors_.set(), model_, found);
    count_lesions(found, evidence);
    add_heat(found, evidence);

    const std::string flaw(in_words(found.quality.flaw));
    Described result{{flaw.empty() ? Status::ok : Status::ungradable, flaw, evidence.serialise()}};
    if (wanted.findings) result.findings = findings_of(found, to_own);
    if (wanted.report_picture && shows_retina(found.quality.flaw))
      result.pictures["report"] = encode_jpeg(annotated(found), kReportQuality);
    if (wanted.sheet) {
      const std::string caption = fmt::format("Quality {:.2f}: {}", found.quality.gradable,
                                              flaw.empty() ? "gradable" : "ungradable, " + flaw);
      result.pictures["sheet"] = encode_png(inspection_sheet(found, caption));
    }
    if (wanted.masks) add_masks(found, to_own, own_size, result);
    return result;
  }

 private:
  Detectors detectors_;
  StartingModel model_;
};

}  // namespace

std::unique_ptr<Describer> retina_describer() {
  return std::make_unique<RetinaDescriber>(DetectorSet::standard);
}
std::unique_ptr<Describer> first_retina_describer() {
  return std::make_unique<RetinaDescriber>(DetectorSet::first);
}
std::unique_ptr<Describer> classic_describer() {
  return std::make_unique<RetinaDescriber>(DetectorSet::classic);
}

}  // namespace saccade
