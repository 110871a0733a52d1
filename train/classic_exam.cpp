#include <fmt/core.h>

#include <numeric>

#include "cases/grade.h"
#include "extract/questions.h"
#include "extract/retina/detectors/detectors.h"
#include "learn/measure/calibration.h"
#include "learn/model/starting_model.h"
#include "train/job.h"

namespace saccade {
namespace {

constexpr std::size_t kFolds = 10;
constexpr int kRepeats = 5;

/// The exam features of each eye as it is and through other cameras: `copies` rows an eye, its own first.
struct ExamRows {
  const std::vector<DataSet>& eyes;
  Rows rows;
  std::size_t copies;
};

ExamRows describe_exams(const Job& job, int copies) {
  PerThread<Detectors> detectors([&] { return Detectors(DetectorSet::classic, job.models); });
  // No zoom or shift, which could take an eye's only lesion out of view.
  const CameraOptions camera{.most_turn = 15, .least_zoom = 1, .most_zoom = 1.05F, .most_shift = 0};
  const auto features = over_views(job.data.exams, copies, camera, job.seed,
                                   [&](const DataSet& /*source*/, const View& view, Random& /*random*/) {
                                     const PhotoEvidence evidence =
                                         detectors.local().examine(view.retina).evidence();
                                     return lesion_features(DetectorSet::classic, {&evidence, 1});
                                   });
  ExamRows exams{job.data.exams, Rows(features[0].size()), static_cast<std::size_t>(copies)};
  for (const auto& row : features) exams.rows.append(row);
  return exams;
}

/// The paper's fusion: kNN with k = sqrt(N) on Table 1.
Knn fit_fusion(const Examples& examples) {
  const Rows rows = compress(examples.rows);
  const Scaling scaling = Scaling::standardising(rows);
  return Knn(scaling, scaling.apply(rows), examples.targets);
}

class ExamTrainer {
 public:
  ExamTrainer(const Job& job, const ExamRows& exams, const Question& line)
      : job_(job), exams_(exams), line_(line) {}

  /// Reports the cross-validated AUC, and fits on every eye.
  [[nodiscard]] StartingModel train(float sensitivity) const {
    std::array<double, 2> areas{};
    double miscalibration = 0;
    std::vector<float> positive_scores;
    for (int repeat = 0; repeat < kRepeats; ++repeat) {
      const std::vector<double> scores = cross_validate(Random(job_.seed, repeat));
      std::array<std::vector<Scored>, 2> own_and_other;
      for (std::size_t i = 0; i < scores.size(); ++i) {
        own_and_other[i % exams_.copies == 0 ? 0 : 1].push_back({scores[i], refers(i, line_)});
        if (refers(i, line_)) positive_scores.push_back(static_cast<float>(scores[i]));
      }
      for (std::size_t j = 0; j < 2; ++j) areas[j] += auc(own_and_other[j]).value_or(NAN) / kRepeats;
      miscalibration += calibration_error(own_and_other[0]) / kRepeats;
    }
    const float threshold = quantile(positive_scores, 1 - sensitivity);
    fmt::print(
        "Line {}, {} eyes: cross-validated AUC {:.3f} ({:.3f} through other cameras), "
        "calibration error {:.3f}, threshold {:.3f}\n",
        line_.line().name, exams_.eyes.size(), areas[0], areas[1], miscalibration, threshold);
    return fit([](std::size_t /*eye*/) { return true; }, threshold);
  }

 private:
  [[nodiscard]] bool refers(std::size_t row, const Question& line) const {
    return exams_.eyes[row / exams_.copies].grade >= line.refer_from;
  }

  template <typename Uses>
  [[nodiscard]] StartingModel fit(Uses uses_eye, float threshold = 0) const {
    Examples examples;
    for (std::size_t i = 0; i < exams_.rows.size(); ++i) {
      if (uses_eye(i / exams_.copies)) examples.add(exams_.rows[i], refers(i, line_) ? 1 : 0);
    }
    return {true, fit_fusion(examples), threshold};
  }

  /// An eye's copies all fall in its fold.
  [[nodiscard]] std::vector<double> cross_validate(Random random) const {
    std::vector<std::size_t> place(exams_.eyes.size());
    std::iota(place.begin(), place.end(), 0);
    random.shuffle(place);
    std::vector<double> scores(exams_.rows.size());
    for (std::size_t fold = 0; fold < kFolds; ++fold) {
      const auto held_out = [&](std::size_t eye) { return place[eye] % kFolds == fold; };
      const std::vector<double> all = fit(std::not_fn(held_out)).score(exams_.rows);
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (held_out(i / exams_.copies)) scores[i] = all[i];
      }
    }
    return scores;
  }

  const Job& job_;
  const ExamRows& exams_;
  Question line_;
};

}  // namespace

Files train_classic_exam(const Job& job) {
  const ExamRows exams = describe_exams(job, job.scaled(2));
  Weights weights;
  for (const Question& line : {retinopathy(), retinopathy().at("moderate")}) {
    // Each threshold catches this share of the cross-validated positives, other cameras included.
    const float sensitivity = line.refer_from == 1 ? 0.85F : 0.88F;
    ExamTrainer(job, exams, line).train(sensitivity).save(weights, line.line().name);
  }
  return {{"classic-exam.cbor", weights.serialise()}};
}

}  // namespace saccade
