#include "extract/texture/pixels/descriptor.h"

#include <bit>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "base/rows.h"
#include "extract/pixels/picture.h"
#include "extract/texture/columns.h"
#include "extract/texture/pixels/view.h"

namespace saccade {
namespace {

using Descriptors = std::vector<float>;

/// The square roots of the bins' shares, which makes distances Hellinger's.
void add_shares(std::span<const int> counts, Descriptors& features) {
  const auto total = static_cast<float>(std::max(1, std::reduce(counts.begin(), counts.end())));
  for (const int count : counts) features.push_back(std::sqrt(static_cast<float>(count) / total));
}

class Histogram {
 public:
  void add(int value) { ++counts_[std::clamp(value, 0, 255)]; }

  /// Linear within a bin, so that it moves smoothly.
  [[nodiscard]] float percentile(std::size_t percent) const {
    float left =
        static_cast<float>(std::reduce(counts_.begin(), counts_.end())) * static_cast<float>(percent) / 100;
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
      const auto count = static_cast<float>(counts_[bin]);
      if (count > 0 && left <= count) return static_cast<float>(bin) + left / count;
      left -= count;
    }
    return 0;
  }

 private:
  std::array<int, 256> counts_{};
};

/// Tissue and blood lie within 60 degrees of red, so twelve of the sixteen bins do.
std::size_t hue_bin(int hue) {
  const int from_magenta = (hue + 42) % 256;
  return from_magenta < 84 ? from_magenta / 7 : 12 + (from_magenta - 84) / 43;
}

void add_colour(const View& view, const cv::Mat3b& hsv, Descriptors& features) {
  std::array<int, 16> hues{}, saturation_by_value{};
  std::array<int, 8> values{};
  std::array<Histogram, 6> measures;
  for (int i = 0; i < static_cast<int>(hsv.total()); ++i) {
    if (view.clear(i) == 0) continue;
    const auto [hue, saturation, value] = hsv(i).val;
    const auto [red, green, blue] = view.pixels(i).val;
    if (saturation > 24 && value > 24) ++hues[hue_bin(hue)];

    ++values[value / 32];
    ++saturation_by_value[saturation / 64 * 4 + value / 64];
    const float share = 255 / (static_cast<float>(red + green + blue) + 15);
    const std::array<float, 6> measured{
        static_cast<float>(red + 5) * share,      static_cast<float>(green + 5) * share * 2,
        static_cast<float>(blue + 5) * share * 2, 128 + static_cast<float>(green - blue) * share,
        static_cast<float>(saturation),           static_cast<float>(value)};
    for (std::size_t j = 0; j < measures.size(); ++j) measures[j].add(static_cast<int>(measured[j]));
  }
  add_shares(hues, features);

  add_shares(values, features);
  add_shares(saturation_by_value, features);
  for (const Histogram& measure : measures) {
    const float median = measure.percentile(50);
    for (const std::size_t percent : kColourPercentiles) {
      const float level = measure.percentile(percent);
      features.push_back(level / 255);
      // Mucosa differs between patients; how a patch stands out from its frame differs less.
      if (percent != 50) features.push_back(std::log((level + 5) / (median + 5)));
    }
  }
  for (const std::size_t percent : {50, 90, 98})
    features.push_back(
        std::log((measures[0].percentile(percent) + 3) / (measures[1].percentile(100 - percent) + 3)));
}

/// Rotation-invariant uniform local binary patterns (Ojala et al. 2002). A neighbour is a one if it exceeds
/// the centre by more than `margin`. A pattern with at most two changes round its circle is known by its
/// count of ones, and all others share a bin. `clear` keeps the radius away from the edge.
void add_patterns(const cv::Mat1b& map, const cv::Mat1b& clear, int radius, int margin,
                  Descriptors& features) {
  const int slant = cvRound(radius * 0.71);
  const std::array<cv::Point, 8> circle{{{radius, 0},
                                         {slant, slant},
                                         {0, radius},
                                         {-slant, slant},
                                         {-radius, 0},
                                         {-slant, -slant},
                                         {0, -radius},
                                         {slant, -slant}}};
  const cv::Mat1b bars = map + margin;
  const int first = radius * (map.cols + 1);  // the rows are taken as one
  const int count = static_cast<int>(map.total()) - 2 * first;
  const std::uint8_t* const bar = bars.data + first;
  std::vector<std::uint8_t> codes(count);
  std::uint8_t* const code = codes.data();
  for (const cv::Point& step : circle) {
    const std::uint8_t* const other = map.data + first + step.y * map.cols + step.x;
    for (int i = 0; i < count; ++i)
      code[i] = static_cast<std::uint8_t>(code[i] + code[i] + (other[i] > bar[i] ? 1 : 0));
  }
  std::array<std::array<int, 256>, 4> counts{};  // equal codes in a row would wait for each other
  for (int i = 0; i < count; ++i) counts[i & 3][code[i]] += clear.data[first + i] & 1;
  std::array<int, 10> bins{};
  for (unsigned pattern = 0; pattern < 256; ++pattern) {
    const auto bits = static_cast<std::uint8_t>(pattern);
    const int bin =
        std::popcount(static_cast<std::uint8_t>(bits ^ std::rotl(bits, 1))) <= 2 ? std::popcount(bits) : 9;
    for (const auto& part : counts) bins[bin] += part[pattern];
  }
  add_shares(bins, features);
}

/// The gradient, bright and dark ridges, and the contrast with the surroundings, each relative to the local
/// brightness; and the Laplacian of single pixels, in grey levels, whose 98th percentile it returns.
float add_structure(const cv::Mat1b& grey, const cv::Mat1b& clear, const cv::Mat1b& well_clear,
                    Descriptors& features) {
  constexpr int kStep = 2;
  cv::Mat1f smooth;
  grey.convertTo(smooth, CV_32F);
  cv::GaussianBlur(smooth, smooth, {5, 5}, 1.4);
  cv::Mat1i light, weight;
  cv::integral(grey & clear, light);
  cv::integral(clear & 1, weight);
  std::array<Histogram, 5> measures;
  for (int y = 2 * kStep; y < smooth.rows - 2 * kStep - 1; y += kStep) {
    const auto [above, row, below] = std::array{smooth[y - kStep], smooth[y], smooth[y + kStep]};
    for (int x = 2 * kStep; x < smooth.cols - 2 * kStep - 1; x += kStep) {
      if (well_clear(y, x) == 0) continue;
      const auto around = [&](const cv::Mat1i& sums) {
        return static_cast<float>(sums(y + 5, x + 5) - sums(y - 4, x + 5) - sums(y + 5, x - 4) +
                                  sums(y - 4, x - 4));
      };
      const float surround = around(light) / around(weight);
      const float gain = 200 / (surround + 12);
      const float dx = row[x + kStep] - row[x - kStep];
      const float dy = below[x] - above[x];
      const float xx = row[x + kStep] + row[x - kStep] - 2 * row[x];
      const float yy = below[x] + above[x] - 2 * row[x];
      const float xy = (below[x + kStep] + above[x - kStep] - below[x - kStep] - above[x + kStep]) / 4;
      const float reach =
          std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);  // the eigenvalues are their mean +- this
      measures[0].add(static_cast<int>(gain * std::sqrt(dx * dx + dy * dy) / 2));
      measures[1].add(static_cast<int>(gain * (reach - (xx + yy) / 2)));
      measures[2].add(static_cast<int>(gain * (reach + (xx + yy) / 2)));
      measures[3].add(static_cast<int>(gain * std::abs(row[x] - surround)));
      measures[4].add(
          std::abs(grey(y - 1, x) + grey(y + 1, x) + grey(y, x - 1) + grey(y, x + 1) - 4 * grey(y, x)));
    }
  }
  for (const Histogram& measure : measures) {
    for (const std::size_t percent : kTexturePercentiles)
      features.push_back(std::log1p(measure.percentile(percent)));
    features.push_back(std::log((1 + measure.percentile(98)) / (1 + measure.percentile(50))));
  }
  return measures[4].percentile(98);
}

/// Returns the strength of the finest detail.
float add_all(const View& view, Descriptors& features) {
  cv::Mat3b hsv;
  cv::cvtColor(view.pixels, hsv, cv::COLOR_RGB2HSV_FULL);
  add_colour(view, hsv, features);

  cv::Mat1b grey, saturation, well_clear;
  cv::cvtColor(view.pixels, grey, cv::COLOR_RGB2GRAY);
  cv::extractChannel(hsv, saturation, 1);
  cv::erode(view.clear, well_clear, cv::Mat1b::ones(5, 5));
  for (const int radius : {1, 2, 4}) {
    const cv::Mat1b& clear = radius < 4 ? view.clear : well_clear;
    if (radius < 4) add_patterns(grey, clear, radius, -1, features);
    add_patterns(grey, clear, radius, 1, features);
    add_patterns(grey, clear & (saturation < 80), radius, 2, features);  // what is no tissue

    add_patterns(grey, clear, radius, 6, features);
    add_patterns(saturation, clear, radius, 3, features);
  }
  return add_structure(grey, view.clear, well_clear, features);
}

}  // namespace

FrameDescription describe_frame(const cv::Mat3b& frame) {
  constexpr int kLeastClearPixels = 400;
  constexpr double kLeastLight = 16;
  constexpr float kLeastDetail = 6.6F;
  const std::optional<View> view = view_of(frame);
  if (!view) return {{}, "black or blank"};
  if (cv::countNonZero(view->clear) < kLeastClearPixels) return {{}, "lost in glare or darkness"};
  Descriptors features;
  const float detail = add_all(*view, features);
  const cv::Scalar light = cv::mean(view->pixels, view->clear);
  if (std::max({light[0], light[1], light[2]}) < kLeastLight) return {std::move(features), "too dark"};
  return {std::move(features), detail < kLeastDetail ? "blurred" : ""};
}

std::unique_ptr<Describer> texture_describer() {
  struct TextureDescriber : Describer {
    Described describe(const Picture& picture, const Wanted& /*wanted*/) override {
      const auto [features, flaw] = describe_frame(pixels_of(picture));
      return {{flaw.empty() ? Status::ok : Status::ungradable, flaw, std::string(bytes_of(features))}};
    }
  };
  return std::make_unique<TextureDescriber>();
}

}  // namespace saccade
