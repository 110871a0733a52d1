#pragma once

#include "extract/pixels/network.h"
#include "extract/retina/detectors/model_files.h"
#include "extract/retina/detectors/scene.h"

namespace saccade {

/// Finds vessels with a four-layer convolutional network.
class VesselNetwork {
 public:
  explicit VesselNetwork(const ModelFiles& models) : network_(models("vessels.onnx")) {}

  /// The green contrast, kVesselSide wide. The network answers at half that, with one channel for each
  /// pixel of a 2 x 2 cell.
  [[nodiscard]] static cv::Mat1f input(const Flat& flat) { return flat.contrast(1, 1); }
  [[nodiscard]] cv::Mat1f find(const Retina& retina, const Flat& flat);

 private:
  Network network_;
};

/// Finds the optic disc and the fovea as the peaks of two heat maps, by a network that sees the whole field.
class LandmarkNetwork {
 public:
  static constexpr int kInputSide = 64;
  static constexpr int kHeatSide = 32;

  explicit LandmarkNetwork(const ModelFiles& models) : network_(models("landmarks.onnx")) {}

  /// Brightness in red and green, green contrast, vessels and the field.
  [[nodiscard]] static Tensor input(const Flat& flat, const cv::Mat1f& vessels);
  /// The disc, then the fovea.
  [[nodiscard]] std::array<Landmark, 2> find(const Flat& flat, const cv::Mat1f& vessels);

 private:
  Network network_;
};

/// Both networks, from a retina to its scene.
class Anatomy {
 public:
  explicit Anatomy(const ModelFiles& models) : vessels_(models), landmarks_(models) {}

  [[nodiscard]] Scene survey(Retina retina);

 private:
  VesselNetwork vessels_;
  LandmarkNetwork landmarks_;
};

}  // namespace saccade
