#include "research/draw/vessel_tree.h"

#include <algorithm>

namespace saccade {
namespace {

constexpr float kStep = 0.007F;
constexpr float kSupplied = 0.06F;   // tissue this near a vessel needs no other
constexpr float kAvascular = 0.06F;  // the radius of the fovea's vessel-free zone
constexpr float kTwigWidth = 0.00135F;

float length(cv::Point2f v) { return std::sqrt(v.dot(v)); }
cv::Point2f unit(cv::Point2f v) { return v / (length(v) + 1e-9F); }

class Tree {
 public:
  Tree(cv::Point2f fovea, Random& random) : fovea_(fovea), random_(random) {}

  /// Follows a cubic Bezier curve from `parent` (-1 for a trunk), meandering a little, and stops short of the
  /// fovea.
  void add_vessel(int parent, const std::array<cv::Point2f, 4>& p) {
    const cv::Point2f phase{random_.angle(), random_.angle()};
    const float span = length(p[3] - p[0]);
    const float waves = span * random_.uniform(28, 55) + 3;
    const float sway = std::min(0.008F, 0.05F * span);
    if (parent < 0) {
      parent = static_cast<int>(nodes_.size());
      nodes_.push_back({p[0]});
    }
    cv::Point2f last = p[0];
    for (int i = 1; i <= 600; ++i) {
      const float t = static_cast<float>(i) / 600;
      const float s = 1 - t;
      const cv::Point2f meander(std::sin(0.7F * waves * t + phase.x) + 0.3F * std::sin(2.1F * waves * t),
                                std::sin(waves * t + phase.y) + 0.3F * std::sin(1.7F * waves * t));
      const cv::Point2f at = s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] +
                             t * t * t * p[3] + sway * std::min(1.F, 6 * t) * meander;
      if (length(at - fovea_) < kAvascular) return;
      if (length(at - last) < kStep) continue;
      nodes_.push_back({last = at, parent});
      parent = static_cast<int>(nodes_.size()) - 1;
    }
  }

  /// Sends a branch to the worst supplied tissue, again and again, so that long branches come before twigs.
  void supply(const std::vector<cv::Point2f>& tissue) {
    std::vector<float> gaps(tissue.size(), 1);
    for (std::size_t seen = 0;;) {
      for (; seen < nodes_.size(); ++seen) {
        for (std::size_t i = 0; i < tissue.size(); ++i)
          gaps[i] = std::min(gaps[i], length(tissue[i] - nodes_[seen].at));
      }
      const auto worst = std::ranges::max_element(gaps);
      if (*worst < kSupplied) return;
      branch_to(tissue[worst - gaps.begin()]);
      *worst = 0;
    }
  }

  /// A vessel's flow is the length downstream of it, and its width goes as the cube root of that.
  std::vector<VesselNode> finish() {
    std::vector<float> flow(nodes_.size(), 1);
    for (std::size_t n = nodes_.size(); n-- > 0;) {
      nodes_[n].width = kTwigWidth * std::cbrt(flow[n] / 2);
      if (nodes_[n].parent >= 0) flow[nodes_[n].parent] += flow[n];
    }
    return std::move(nodes_);
  }

 private:
  void branch_to(cv::Point2f target) {
    // Blood keeps its direction, so a branch leaves upstream of its target, at a sharp angle. The
    // upper and lower trees keep to their own sides of the fovea.
    const auto cost = [&](const VesselNode& node) {
      const cv::Point2f way = target - node.at;
      const bool crosses = (target.y > fovea_.y) != (node.at.y > fovea_.y);
      return (length(way) - 0.68F * way.dot(direction(node))) * (crosses ? 4.F : 1.F);
    };
    const auto from = std::ranges::min_element(nodes_, {}, cost);
    const cv::Point2f way = target - from->at;
    const cv::Point2f bend = 0.12F * length(way) * heading(random_.angle());
    add_vessel(static_cast<int>(from - nodes_.begin()),
               {from->at, from->at + way / 3 + bend, target - way / 3 - bend, target});
  }

  [[nodiscard]] cv::Point2f direction(const VesselNode& node) const {
    return node.parent < 0 ? cv::Point2f() : unit(node.at - nodes_[node.parent].at);
  }

  cv::Point2f fovea_;
  Random& random_;
  std::vector<VesselNode> nodes_;
};

}  // namespace

std::vector<VesselNode> grow_vessels(cv::Point2f disc, cv::Point2f fovea, float arch, Random& random) {
  Tree tree(fovea, random);
  const float temporal = fovea.x > disc.x ? 1 : -1;
  const auto near = [&](float along, float up) {
    const cv::Point2f offset(temporal * along, up);
    return disc + offset + 0.12F * length(offset) * random.uniform() * heading(random.angle());
  };
  for (const float side : {-1.F, 1.F}) {
    tree.add_vessel(-1, {disc, near(-0.01F, side * 1.15F * arch), near(0.3F, side * 1.5F * arch),
                         near(0.78F, side * 0.8F * arch)});
    tree.add_vessel(-1, {disc, near(-0.04F, side * 0.5F * arch), near(-0.05F, side * arch),
                         near(-0.22F, side * 1.7F * arch)});
  }
  std::vector<cv::Point2f> tissue;
  while (tissue.size() < 900) {
    const cv::Point2f at = somewhere(random, 0.56F);
    if (length(at - fovea) > kAvascular) tissue.push_back(at);
  }
  tree.supply(tissue);
  return tree.finish();
}

}  // namespace saccade
