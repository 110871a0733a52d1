#include "imaging/draw/vessel_tree.h"

#include <algorithm>
#include <map>

namespace saccade {
namespace {

constexpr float kStep = 0.007F;
constexpr float kSupplied = 0.036F;  // tissue this near a vessel needs no other
constexpr float kAvascular = 0.05F;  // the radius of the fovea's vessel-free zone
constexpr float kTwigWidth = 0.0015F;

float length(cv::Point2f v) { return std::hypot(v.x, v.y); }
cv::Point2f unit(cv::Point2f v) { return v / (length(v) + 1e-9F); }

class Tree {
 public:
  explicit Tree(Random& random) : random_(random) {}

  /// Follows a cubic Bezier curve, meandering a little.
  void add_trunk(const std::array<cv::Point2f, 4>& p) {
    const float phase = random_.angle();
    const float waves = random_.uniform(18, 34);
    nodes_.push_back({p[0]});
    for (int i = 1; i <= 1000; ++i) {
      const float t = static_cast<float>(i) / 1000;
      const float s = 1 - t;
      const cv::Point2f at = s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] +
                             t * t * t * p[3] +
                             0.008F * std::min(1.F, 8 * t) *
                                 cv::Point2f(std::sin(0.7F * waves * t), std::sin(waves * t + phase));
      if (length(at - nodes_.back().at) >= kStep) nodes_.push_back({at, static_cast<int>(nodes_.size()) - 1});
    }
  }

  void colonise(std::vector<cv::Point2f> tissue) {
    struct Nearest {
      float gap = 1;
      int node = 0;
    };
    std::vector<Nearest> nearest(tissue.size());
    for (std::size_t seen = 0, round = 0; round < 60 && seen < nodes_.size(); ++round) {
      std::map<int, cv::Point2f> pulls;
      for (std::size_t i = 0; i < tissue.size(); ++i) {
        if (nearest[i].gap < kSupplied) continue;
        const int before = nearest[i].node;
        for (std::size_t n = seen; n < nodes_.size(); ++n) {
          // Nodes nearer the disc are favoured, so that branches leave at a sharp angle as real ones do.
          const cv::Point2f to_tissue = tissue[i] - nodes_[n].at;
          const float gap = length(to_tissue) * (1 - 0.45F * unit(to_tissue).dot(direction(n)));
          if (gap < nearest[i].gap) nearest[i] = {gap, static_cast<int>(n)};
        }
        if (nearest[i].node != before && nearest[i].gap >= kSupplied) {
          pulls[nearest[i].node] += unit(tissue[i] - nodes_[nearest[i].node].at);
        }
      }
      seen = nodes_.size();
      for (const auto& [node, pull] : pulls) {
        const cv::Point2f way = unit(unit(pull) + 1.1F * direction(node) + 0.45F * heading(random_.angle()));
        nodes_.push_back({nodes_[node].at + kStep * way, node});
      }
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
  [[nodiscard]] cv::Point2f direction(std::size_t node) const {
    return nodes_[node].parent < 0 ? cv::Point2f() : unit(nodes_[node].at - nodes_[nodes_[node].parent].at);
  }

  Random& random_;
  std::vector<VesselNode> nodes_;
};

}  // namespace

std::vector<VesselNode> grow_vessels(cv::Point2f disc, cv::Point2f fovea, float arch, Random& random) {
  Tree tree(random);
  const float temporal = fovea.x > disc.x ? 1 : -1;
  const auto near = [&](float along, float up) {
    const cv::Point2f offset(temporal * along, up);
    return disc + offset + 0.12F * length(offset) * random.uniform() * heading(random.angle());
  };
  for (const float side : {-1.F, 1.F}) {
    tree.add_trunk({disc, near(-0.01F, side * 1.15F * arch), near(0.3F, side * 1.5F * arch),
                    near(0.78F, side * 0.8F * arch)});
    tree.add_trunk({disc, near(-0.04F, side * 0.5F * arch), near(-0.05F, side * arch),
                    near(-0.22F, side * 1.7F * arch)});
  }
  std::vector<cv::Point2f> tissue;
  while (tissue.size() < 900) {
    const cv::Point2f at = somewhere(random, 0.56F);
    if (length(at - fovea) > kAvascular) tissue.push_back(at);
  }
  tree.colonise(std::move(tissue));
  return tree.finish();
}

}  // namespace saccade
