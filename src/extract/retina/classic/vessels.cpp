#include "extract/retina/classic/vessels.h"

#include "extract/retina/detectors/scene.h"

namespace saccade {

cv::Mat1f classify_vessels(const Knn& knn, const Retina& retina, const Jets& jets) {
  const cv::Mat1b inside = resized(retina.inside, kVesselSide);
  cv::Mat1f vessels = cv::Mat1f::zeros(inside.size());
  for (int y = 0; y < kVesselSide; ++y) {
    std::vector<cv::Point> cells;
    cv::findNonZero(inside.row(y), cells);
    Rows rows(Jets::kWidth, cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i].y = y;
      jets.read(position_of(cells[i], kVesselSide), rows[i]);
    }
    const std::vector<float> probabilities = knn.predict(rows);
    for (std::size_t i = 0; i < cells.size(); ++i) vessels(cells[i]) = probabilities[i];
  }
  return vessels;
}

}  // namespace saccade
