#include "extract/retina/detectors/whole_eye.h"

namespace saccade {

Impression WholeEyeNetwork::look(const cv::Mat3b& colour) {
  Tensor picture(1, 3, colour.rows, colour.cols);
  std::array<cv::Mat1b, 3> planes;
  cv::split(colour, planes.data());
  for (int channel = 0; channel < 3; ++channel)
    planes[channel].convertTo(cv::Mat1f(colour.rows, colour.cols, picture.plane(0, channel)), CV_32F,
                              1 / Flat::kUnit, -Flat::kZero / Flat::kUnit);
  std::vector<Tensor> outputs = network_.run_all({&picture});
  Tensor& heat = outputs.at(2);
  const std::vector<float>& answers = outputs[0].values;
  return {{answers.begin(), answers.end() - 1},
          outputs[1].values,
          answers.back(),
          cv::Mat1f(heat.height, heat.width, heat.values.data()).clone()};
}

std::vector<HotSpot> hot_spots(const Impression& impression, const Retina& retina) {
  constexpr std::size_t kMost = 10;
  constexpr float kLeastShare = 0.4F;
  const cv::Mat1f& heat = impression.heat;
  std::vector<HotSpot> spots;
  for (int y = 0; y < heat.rows; ++y) {
    for (int x = 0; x < heat.cols; ++x) {
      const cv::Point2f at = position_of(cv::Point2f(cv::Point(x, y)), heat.cols);
      if (heat(y, x) > 0 && value_at(retina.inside, at) != 0) spots.push_back({at, heat(y, x)});
    }
  }
  std::ranges::stable_sort(spots, std::greater(), &HotSpot::heat);
  spots.resize(std::min(spots.size(), kMost));
  const float hottest = spots.empty() ? 1 : spots[0].heat;
  for (HotSpot& spot : spots) spot.heat /= hottest;
  std::erase_if(spots, [](const HotSpot& spot) { return spot.heat < kLeastShare; });
  return spots;
}

}  // namespace saccade
