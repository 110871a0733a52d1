#include "train/graft.h"

#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/anatomy.h"
#include "research/draw/paint.h"

namespace saccade {
namespace {

using Graft = Grafter::Graft;

constexpr float kDarkFloor = 15;  // without it, the gain of a channel that is nearly black would be noise
constexpr int kWidest = 140;

/// How many of each type go into one eye, at most. Soft exudates are rare among the masks, so they get more
/// than their share.
struct Dose {
  LesionKind kind;
  bool diffuse;
  int most;
};
constexpr std::array<Dose, 4> kDoses{
    {{kRed, false, 16}, {kRed, true, 10}, {kBright, false, 6}, {kBright, true, 5}}};

Graft cut_out(const DataSet& donor, LesionKind kind, cv::Rect box, const cv::Mat1b& own) {
  Graft graft{{}, donor.lesion_gap[kind](box).clone(), donor.diffuse[kind](box) & own};
  cv::Mat1f clear;
  cv::Mat(cv::min(graft.gap, cv::Mat(donor.lesion_gap[1 - kind](box))) > 2)
      .convertTo(clear, CV_32F, 1.0 / 255);
  graft.gap.setTo(kSide, ~own);
  cv::Mat3f light;
  donor.extended(box).convertTo(light, CV_32F, 1, kDarkFloor);
  const bool wide = cv::countNonZero(graft.diffuse) > 0;
  graft.gain =
      light / blurred_within(light, clear, wide ? std::max(3, std::min(box.width, box.height) / 6) : 3);
  // It fades out past its mask, so that it leaves no edge.
  const cv::Mat1f faded = cv::min(cv::max((graft.gap - 1) / 3, 0), 1);
  paint(graft.gain, faded, {}, cv::Vec3f::all(1));
  return graft;
}

std::vector<cv::Point> room_in(const Scene& scene) {
  const cv::Mat1f near_vessel = blurred(scene.vessels, 1.5);
  const auto is_near = [](const Landmark& landmark, cv::Point2f at, float radius) {
    return landmark.seen() && cv::norm(at - landmark.at) < radius;
  };
  std::vector<cv::Point> places;
  for (int y = kWidest / 2; y < kSide - kWidest / 2; y += 5) {
    for (int x = kWidest / 2; x < kSide - kWidest / 2; x += 5) {
      const cv::Point at(x, y);
      if (scene.retina.inside(at) != 0 && value_at(near_vessel, at) < 0.1F &&
          !is_near(scene.disc, at, 1.4F * kDiscRadius) && !is_near(scene.fovea, at, 0.4F * kDiscRadius))
        places.push_back(at);
    }
  }
  return places;
}

/// Returns where it went. `strength` scales its contrast.
cv::Rect apply(const cv::Mat3f& gain, float strength, cv::Point centre, cv::Mat3b& colour) {
  const cv::Rect box(centre - cv::Point(gain.size()) / 2, gain.size());
  cv::Mat3f light;
  colour(box).convertTo(light, CV_32F, 1, kDarkFloor);
  cv::Mat(light.mul(gain * strength + cv::Scalar::all(1 - strength)))
      .convertTo(colour(box), CV_8U, 1, -kDarkFloor);
  return box;
}

/// Drusen are round, soft and evenly yellow, where hard exudates are ragged. The training eyes have few.
cv::Mat3f drusen(Random& random) {
  cv::Mat3f gain(kWidest, kWidest, cv::Vec3f::all(1));
  const float radius = random.log_uniform(2.5F, 8) / kWidest;
  const float lift = random.log_uniform(0.08F, 0.4F);
  const cv::Vec3f yellow(random.uniform(0.4F, 0.9F), 1, random.uniform(0.2F, 1));
  const float spread = random.uniform(0.15F, 0.35F);
  for (int i = cvRound(random.log_uniform(0.6F, 16)); i > 0; --i) {
    const Blob druse{somewhere(random, spread), radius * random.uniform(0.6F, 1.2F), random.uniform(0.4F, 1),
                     random.uniform(1, 1.3F), random.angle()};
    paint(gain, druse, cv::Vec3f::all(1) + lift * random.uniform(0.5F, 1) * yellow);
  }
  return gain;
}

/// The copy has colours of its own, which may be painted on.
DataSet with_drusen_at(DataSet eye, const std::function<cv::Point()>& place, Random& random) {
  eye.extended = eye.extended.clone();
  for (int i = random.between(-4, 4); i > 0; --i) {
    const cv::Point centre = place();
    apply(drusen(random), 1, centre, eye.extended);
  }
  return eye;
}

}  // namespace

Grafter::Grafter(const Job& job) {
  for (const DataSet& donor : job.data.with_lesions) {
    for (const LesionKind kind : kLesionKinds) {
      cv::Mat1i labels, stats;
      cv::Mat centres;
      // Hard exudates come in clusters, which stay whole.
      const int count = cv::connectedComponentsWithStats(donor.lesion_gap[kind] <= (kind == kRed ? 5 : 8),
                                                         labels, stats, centres);
      for (int i = 1; i < count; ++i) {
        const cv::Rect box(stats(i, cv::CC_STAT_LEFT), stats(i, cv::CC_STAT_TOP), stats(i, cv::CC_STAT_WIDTH),
                           stats(i, cv::CC_STAT_HEIGHT));
        if (std::max(box.width, box.height) > kWidest ||
            cv::countNonZero(donor.retina.inside(box)) < box.area())
          continue;
        const Graft graft = cut_out(donor, kind, box, labels(box) == i);
        grafts_[type_of(kind, cv::countNonZero(graft.diffuse) > 0)].push_back(graft);
      }
    }
  }
  Anatomy anatomy(job.models);
  for (const DataSet& host : job.data.hosts) {
    if (!room_.contains(host.name)) room_[host.name] = room_in(anatomy.survey(host.retina));
  }
}

DataSet with_drusen(const DataSet& eye, Random& random) {
  return with_drusen_at(
      eye, [&] { return cv::Point(somewhere(random, 0.4F) * kSide); }, random);
}

DataSet Grafter::operator()(const DataSet& host, Random& random) const {
  const std::vector<cv::Point>& room = room_.at(host.name);
  const auto somewhere_clear = [&] { return room[random.below(room.size())]; };
  DataSet eye = with_drusen_at(host, somewhere_clear, random);
  if (random.chance(0.15F)) return eye;

  for (const LesionKind kind : kLesionKinds) {
    eye.lesion_gap[kind] = cv::Mat1f(kSide, kSide, kSide);
    eye.diffuse[kind] = cv::Mat1b::zeros(kSide, kSide);
  }
  for (const Dose& dose : kDoses) {
    const std::vector<Graft>& stock = grafts_.at(type_of(dose.kind, dose.diffuse));
    for (int i = random.between(0, dose.most); i > 0; --i) {
      const Graft& graft = stock[random.below(stock.size())];
      const float strength = random.log_uniform(0.8F, 1.5F);
      const cv::Rect box = apply(graft.gain, strength, somewhere_clear(), eye.extended);
      cv::Mat gap = eye.lesion_gap[dose.kind](box);
      cv::min(gap, cv::Mat(graft.gap), gap);
      eye.diffuse[dose.kind](box) |= graft.diffuse;
    }
  }
  return eye;
}

}  // namespace saccade
