#pragma once

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <map>

#include "base/rows.h"
#include "extract/retina/detectors/model_files.h"
#include "train/other_camera.h"

namespace saccade {

/// Files for models/, by name.
using Files = std::map<std::string, std::string>;

/// What a stage of training works with.
struct Job {
  const TrainingData& data;
  ModelFiles models;  ///< The stages before this one.
  std::uint64_t seed = 0;
  double effort = 1;  ///< Scales the numbers of views and steps.

  [[nodiscard]] int scaled(int count) const { return std::max(1, cvRound(count * effort)); }
};

/// Calls make(source, view, random) in parallel on each source as it is and through `copies - 1` other
/// cameras. The results are in that order, whatever the number of threads. `alter`, if given, makes
/// the eye that one of those other cameras sees.
template <typename Make>
auto over_views(const std::vector<DataSet>& sources, int copies, const CameraOptions& camera,
                std::uint64_t seed, Make make,
                const std::function<DataSet(const DataSet&, Random&)>& alter = {}) {
  std::vector<std::invoke_result_t<Make, const DataSet&, View, Random&>> results(sources.size() * copies);
  tbb::parallel_for(std::size_t{0}, results.size(), [&](std::size_t i) {
    Random random(seed, i);
    std::optional<DataSet> altered;
    if (alter && i % copies != 0) altered = alter(sources[i / copies], random);
    const DataSet& source = altered ? *altered : sources[i / copies];
    const std::optional<View> view =
        i % copies == 0 ? std::nullopt : through_other_camera(source, camera, random);
    results[i] = make(source, view.value_or(View{source.retina}), random);
  });
  return results;
}

/// One `T` for each thread, made on first use.
template <typename T>
using PerThread = tbb::enumerable_thread_specific<T>;

/// Rows with a target each.
struct Examples {
  Rows rows;
  std::vector<float> targets;

  void add(std::span<const float> row, float target) {
    if (targets.empty()) rows = Rows(row.size());
    rows.append(row);
    targets.push_back(target);
  }
  void add(const Examples& more) {
    for (std::size_t i = 0; i < more.targets.size(); ++i) add(more.rows[i], more.targets[i]);
  }
};

// The stages, in the order in which they depend on each other.
Files train_vessels(const Job& job);
Files train_landmarks(const Job& job);
Files train_quality(const Job& job);
Files train_sieves(const Job& job);
Files train_lesions(const Job& job);
Files train_classic_vessels(const Job& job);
Files train_classic_disc(const Job& job);
Files train_classic_lesions(const Job& job);
Files train_classic_exam(const Job& job);

}  // namespace saccade
