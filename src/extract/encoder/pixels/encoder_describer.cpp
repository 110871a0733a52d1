#include <functional>
#include <opencv2/imgproc.hpp>

#include "cases/profile.h"
#include "extract/describer.h"
#include "extract/encoder/encoder.h"
#include "extract/encoder/pixels/colour_spread.h"
#include "extract/encoder/pixels/embedding_network.h"
#include "extract/pixels/field_outline.h"
#include "extract/pixels/picture.h"

namespace saccade {
namespace {

cv::Mat3b fitted(const cv::Mat3b& picture, cv::Size size) {
  // OpenCV's averaging is slow unless both sides shrink, and of little use until they do by a half.
  const bool shrinks = picture.cols >= 2 * size.width && picture.rows >= 2 * size.height;
  cv::Mat3b result;
  cv::resize(picture, result, size, 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_LINEAR);
  return result;
}

/// Fills what is outside the field with the colours at its rim, so that no model learns the border's shape.
void hide_border(cv::Mat3b& field, std::vector<cv::Point> outline, cv::Rect box) {
  for (cv::Point& corner : outline)
    corner = {(corner.x - box.x) * field.cols / box.width, (corner.y - box.y) * field.rows / box.height};
  cv::Mat1b inside = cv::Mat1b::zeros(field.size());
  cv::fillConvexPoly(inside, outline, 255);
  const int rim = field.cols / 64 * 2 + 1;
  cv::erode(inside, inside, cv::Mat1b::ones(rim, rim), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  const cv::Size coarse(28, 28);
  cv::Mat colours, weights;
  cv::resize(field, colours, coarse, 0, 0, cv::INTER_NEAREST);
  cv::resize(inside, weights, coarse, 0, 0, cv::INTER_NEAREST);
  cv::merge(std::vector(3, weights), weights);
  weights.convertTo(weights, CV_32F, 1.0 / 255);
  colours.convertTo(colours, CV_32F);
  cv::GaussianBlur(colours.mul(weights), colours, {17, 17}, 2);
  cv::GaussianBlur(weights, weights, {17, 17}, 2);
  cv::divide(colours, weights + cv::Scalar::all(1e-12), colours);
  colours.convertTo(colours, CV_8U);
  cv::resize(colours, colours, field.size());
  colours.copyTo(field, ~inside);
}

/// For each place of a grid over `area`, the features with the surroundings of that place left out.
void add_occlusions(const std::function<std::string(cv::Rect2f)>& evidence_without, cv::Rect2f area,
                    Described& result) {
  constexpr int kGrid = 7;
  constexpr float kCell = 1.F / kGrid;
  for (int row = 0; row < kGrid; ++row) {
    for (int column = 0; column < kGrid; ++column) {
      const cv::Point2f at = cv::Point2d((column + 0.5) * kCell, (row + 0.5) * kCell);
      const std::string evidence =
          evidence_without({at.x - 1.5F * kCell, at.y - 1.5F * kCell, 3 * kCell, 3 * kCell});
      result.occlusions.push_back({area.x + at.x * area.width, area.y + at.y * area.height,
                                   4 * area.area() * kCell * kCell, evidence});
    }
  }
}

class EncoderDescriber : public Describer {
 public:
  [[nodiscard]] int least_side(const Wanted& wanted) override {
    const cv::Size size = network(wanted).size();
    return std::max({512, size.width, size.height});
  }

  Described describe(const Picture& picture, const Wanted& wanted) override {
    const cv::Mat3b pixels = pixels_of(picture);
    const bool is_frame = profile->source == Source::frames;
    const std::vector<cv::Point> outline = is_frame ? field_outline(pixels) : std::vector<cv::Point>();
    const cv::Rect box = outline.empty() ? cv::Rect({}, pixels.size()) : cv::boundingRect(outline);
    cv::Mat3b seen = fitted(pixels(box), network(wanted).size());
    cv::Scalar mean, spread;
    cv::meanStdDev(seen, mean, spread);
    if (cv::norm(spread) < 0.5 || (is_frame && outline.empty()))
      return {{Status::ungradable, "black or blank"}};
    if (is_frame) hide_border(seen, outline, box);

    const std::vector<Tensor> outputs = network_->look(seen);
    const auto evidence_without = [&](cv::Rect2f hidden) {
      std::vector<float> features =
          profile->encoder == kMobilenet ? colour_spread(seen, hidden) : std::vector<float>();
      std::ranges::copy(EmbeddingNetwork::features_of(outputs, hidden), std::back_inserter(features));
      if (features.size() < profile->columns.size())
        throw NetworkFault("{}: the network's width varies.", wanted.network);
      return std::string(bytes_of(std::span(features).first(profile->columns.size())));
    };
    constexpr double kLeastLight = 16;
    const bool dark =
        is_frame && std::max({mean[0], mean[1], mean[2]}) < kLeastLight && cv::norm(spread) < kLeastLight;
    Described result{{dark ? Status::ungradable : Status::ok, dark ? "too dark" : "", evidence_without({})}};
    const float scale = static_cast<float>(picture.own_width) / static_cast<float>(picture.width);
    if (wanted.occlusions &&
        std::ranges::any_of(outputs, [](const Tensor& output) { return output.plane_size() >= 9; }))
      add_occlusions(evidence_without, {cv::Point2f(box.tl()) * scale, cv::Size2f(box.size()) * scale},
                     result);
    return result;
  }

 private:
  /// Only now, since a worker that only shows pictures needs none.
  EmbeddingNetwork& network(const Wanted& wanted) {
    return network_ ? *network_ : network_.emplace(wanted.network);
  }

  std::optional<EmbeddingNetwork> network_;
};

}  // namespace

std::unique_ptr<Describer> encoder_describer() { return std::make_unique<EncoderDescriber>(); }

}  // namespace saccade
