#include "extract/retina/detectors/anatomy.h"

#include "train/fit_network.h"
#include "train/job.h"
#include "train/onnx_file.h"

namespace saccade {
namespace {

struct VesselView {
  cv::Mat1f green;
  cv::Mat1f truth;
};

Batch vessel_batch(const std::vector<VesselView>& views, Random& random) {
  constexpr int kCrops = 16;
  constexpr int kCrop = 64;
  Batch batch{{kCrops, 1, kCrop, kCrop}, {}, {kCrops, 4, kCrop / 2, kCrop / 2}};
  for (int i = 0; i < kCrops; ++i) {
    const VesselView& view = views[random.below(views.size())];
    const cv::Rect crop{random.between(0, kVesselSide - kCrop), random.between(0, kVesselSide - kCrop), kCrop,
                        kCrop};
    view.green(crop).convertTo(cv::Mat1f(kCrop, kCrop, batch.input.plane(i, 0)), CV_32F,
                               random.log_uniform(0.7F, 1.4F));
    for (int y = 0; y < kCrop; ++y) {
      for (int x = 0; x < kCrop; ++x) {
        batch.target.plane(i, 2 * (y % 2) + x % 2)[y / 2 * (kCrop / 2) + x / 2] =
            view.truth(crop.y + y, crop.x + x);
      }
    }
  }
  return batch;
}

struct LandmarkView {
  Tensor input;
  std::array<cv::Point2f, 2> places;
};

void draw_heat(cv::Point2f at, cv::Mat1f heat) {
  constexpr float kSigma = 40;
  for (int y = 0; y < heat.rows; ++y) {
    for (int x = 0; x < heat.cols; ++x) {
      const cv::Point2f gap = position_of(cv::Point(x, y), heat.cols) - at;
      heat(y, x) = std::exp(-std::min(gap.dot(gap) / (2 * kSigma * kSigma), 30.F));
    }
  }
}

Batch landmark_batch(const std::vector<LandmarkView>& views, Random& random) {
  constexpr int kItems = 16;
  constexpr int kIn = LandmarkNetwork::kInputSide;
  constexpr int kOut = LandmarkNetwork::kHeatSide;
  Batch batch{{kItems, views[0].input.channels, kIn, kIn}, {}, {kItems, 2, kOut, kOut}};
  for (int i = 0; i < kItems; ++i) {
    const LandmarkView& view = views[random.below(views.size())];
    std::ranges::copy(view.input.values, batch.input.item(i).begin());
    const auto plane = [&](int channel) { return cv::Mat1f(kIn, kIn, batch.input.plane(i, channel)); };
    const auto heat = [&](int mark) { return cv::Mat1f(kOut, kOut, batch.target.plane(i, mark)); };
    // A disc may be dull or washed out in red, so the vessels must be able to tell alone.
    for (int channel = 0; channel < 2; ++channel) plane(channel) *= random.uniform(0, 1.3F);
    for (int mark = 0; mark < 2; ++mark) draw_heat(view.places[mark], heat(mark));
    for (const int axis : {0, 1}) {
      if (random.chance(0.5F)) continue;
      for (int channel = 0; channel < batch.input.channels; ++channel)
        cv::flip(plane(channel), plane(channel), axis);
      for (int mark = 0; mark < 2; ++mark) cv::flip(heat(mark), heat(mark), axis);
    }
  }
  return batch;
}

}  // namespace

Files train_vessels(const Job& job) {
  const auto views = over_views(job.data.with_vessels, job.scaled(16), {.most_zoom = 1.5F}, job.seed,
                                [](const DataSet& source, const View& view, Random& /*random*/) {
                                  cv::Mat1f truth = view.transfer(source.vessels, kVesselSide);
                                  truth.setTo(0, resized(view.retina.inside, kVesselSide) == 0);
                                  return VesselView{VesselNetwork::input(flatten(view.retina)), truth};
                                });
  const Recipe recipe{
      .name = "vessels",
      .body = {{16, 6, 2, 2}, {8, 3, 1, 2, 2}, {8, 3, 1, 1}, {.outputs = 4, .rectified = false}},
      .steps = job.scaled(4000),
      .rate = 1e-2F,
      .decay = 0.01F,
      .seed = job.seed};
  const Fitted fitted = fit_network(recipe, [&](Random& random) { return vessel_batch(views, random); });
  return {{"vessels.onnx", convolutional_onnx(fitted.body)}};
}

Files train_landmarks(const Job& job) {
  PerThread<VesselNetwork> vessels([&] { return VesselNetwork(job.models); });
  const CameraOptions camera{.most_turn = 25,
                             .least_zoom = 0.7F,
                             .most_zoom = 1.5F,
                             .most_shift = 0.22F,
                             .most_side = 512,
                             .most_severity = 0.45F};
  const auto views =
      over_views(job.data.with_landmarks, job.scaled(32), camera, job.seed,
                 [&](const DataSet& source, const View& view, Random& /*random*/) {
                   const Flat flat = flatten(view.retina);
                   const cv::Matx23f to_view = inverted(view.to_source);
                   return LandmarkView{LandmarkNetwork::input(flat, vessels.local().find(view.retina, flat)),
                                       {to_view * source.disc.value(), to_view * source.fovea.value()}};
                 });
  const Recipe recipe{.name = "landmarks",
                      .body = {{16, 4, 2, 1},
                               {16, 3, 1, 1},
                               {16, 3, 1, 2, 2},
                               {16, 3, 1, 4, 4},
                               {16, 3, 1, 8, 8},
                               {16, 3, 1, 2, 2},
                               {.outputs = 2, .rectified = false}},
                      .steps = job.scaled(4000),
                      .rate = 1.5e-2F,
                      .seed = job.seed};
  const Fitted fitted = fit_network(recipe, [&](Random& random) { return landmark_batch(views, random); });
  return {{"landmarks.onnx", convolutional_onnx(fitted.body)}};
}

}  // namespace saccade
