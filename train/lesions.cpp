#include "extract/retina/detectors/lesions.h"

#include <fmt/core.h>

#include <future>
#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/anatomy.h"
#include "extract/retina/detectors/outline.h"
#include "extract/retina/dust.h"
#include "train/graft.h"
#include "train/lesion_truth.h"
#include "train/onnx_file.h"
#include "train/patch_network.h"
#include "train/perceptron.h"

namespace saccade {
namespace {

// Mostly upright, as the landmark network expects; the patches are turned later. Without clean views the
// networks would learn that any faint smudge may be a blurred lesion.
constexpr CameraOptions kCameras{
    .most_turn = 30, .least_zoom = 0.8F, .most_zoom = 1.35F, .clean_share = 0.25F, .grainy_share = 0.35F};

/// Calls take(kind, scene, found, truth_of, result) for both kinds on every view of these eyes.
template <typename Result, typename Take>
auto over_candidates(const Job& job, const std::vector<DataSet>& eyes, int copies, std::uint64_t seed,
                     Take take, const std::function<DataSet(const DataSet&, Random&)>& alter = {}) {
  PerThread<Anatomy> anatomy([&] { return Anatomy(job.models); });
  const auto make = [&](const DataSet& source, const View& view, Random& /*random*/) {
    const Scene scene = anatomy.local().survey(view.retina);
    const MarkDescriber describer(scene);
    std::array<Result, 2> result;
    for (const LesionKind kind : kLesionKinds) {
      const auto truth_of = [&](const Candidate& candidate) -> std::optional<PatchExample::Class> {
        const std::optional<float> target = lesion_target(gap_to_lesion(source, view, kind, candidate.at));
        if (!target) return std::nullopt;
        if (*target == 0) return PatchExample::kNone;
        return value_at(source.diffuse[kind], view.to_source * candidate.at) != 0 ? PatchExample::kDiffuse
                                                                                  : PatchExample::kSharp;
      };
      take(kind, scene, find_candidates(kind, scene, describer), truth_of, result[kind]);
    }
    return result;
  };
  // Two at least, or no view would be altered.
  return over_views(eyes, std::max(2, job.scaled(copies)), kCameras, seed, make, alter);
}

std::string first_network(LesionKind kind) { return fmt::format("{}-first.onnx", kLesionNames[kind]); }

using PatchViews = std::vector<std::array<std::vector<PatchExample>, 2>>;

PatchViews cut_patches(const Job& job, const std::vector<DataSet>& eyes, int copies, std::uint64_t seed,
                       const std::function<DataSet(const DataSet&, Random&)>& alter = {}) {
  PerThread<std::array<Sieve, 2>> sieves([&] {
    return std::array{Sieve(kRed, job.models), Sieve(kBright, job.models)};
  });
  const auto take = [&](LesionKind kind, const Scene& scene, const DescribedSpots& found, auto truth_of,
                        auto& examples) {
    const DescribedSpots kept = sieves.local()[kind].sift(found);
    const PatchCutter cutter(scene);
    examples.reserve(kept.candidates.size());
    for (std::size_t i = 0; i < kept.candidates.size(); ++i) {
      const std::optional<PatchExample::Class> truth = truth_of(kept.candidates[i]);
      if (!truth) continue;
      examples.push_back({cutter.cut(kept.candidates[i]), {}, *truth, kept.logits[i]});
      std::copy_n(kept.rows[i].begin(), MarkDescriber::kContextWidth, examples.back().context.begin());
    }
  };
  return over_candidates<std::vector<PatchExample>>(job, eyes, copies, seed, take, alter);
}

Files fit_both(const Job& job, const PatchViews& diseased, const PatchViews& hosts, int steps) {
  const auto fit = [&](LesionKind kind) {
    PatchExamples examples;
    for (const auto& view : diseased) {
      for (const PatchExample& example : view[kind]) examples.diseased.push_back(&example);
    }
    for (const auto& view : hosts) {
      for (const PatchExample& example : view[kind])
        (example.truth == PatchExample::kNone ? examples.healthy : examples.grafted).push_back(&example);
    }
    return fit_patch_network(kind, examples, job.scaled(steps), job.seed + kind);
  };
  auto bright = std::async(std::launch::async, fit, kBright);
  const std::array fitted{fit(kRed), bright.get()};
  Files files;
  for (const LesionKind kind : kLesionKinds)
    files[first_network(kind)] =
        patch_onnx(fitted[kind].body, fitted[kind].head, MarkDescriber::kContextWidth);
  return files;
}

constexpr float kSure = 0.5F;
constexpr float kUnsure = 0.1F;

/// Masks for an eye that has only a grade: what a first network is sure of in the photograph as it was taken,
/// where it sees far more than through the cameras that the second will learn from. What it is unsure of
/// teaches nothing. The grade adds that there is a red lesion, and at grade 1 that there is no bright one.
void infer_masks(DataSet& eye, LesionKind kind, std::vector<Lesion> lesions) {
  const Scene scene{.flat = flatten(eye.retina)};
  if (kind == kRed && !lesions.empty())
    std::ranges::max_element(lesions, {}, &Lesion::probability)->probability = 1;
  if (kind == kBright && eye.grade == 1) lesions.clear();
  const auto mask_of = [&](auto wanted) {
    Examination found{scene, {}, {}};
    std::ranges::copy_if(lesions, std::back_inserter(found.lesions), wanted);
    return lesion_mask(found, kind, 0);
  };
  const auto sure_of = [&](bool diffuse) {
    return mask_of(
        [&](const Lesion& one) { return one.probability >= kSure && one.type() == type_of(kind, diffuse); });
  };
  eye.mark_lesions(kind, sure_of(false), sure_of(true));
  cv::Mat1b unsure = mask_of([](const Lesion& one) { return one.probability >= kUnsure; });
  cv::dilate(unsure, unsure, cv::Mat1b::ones(7, 7));
  eye.lesion_gap[kind].setTo(kDoubtfulGap, unsure & (eye.lesion_gap[kind] > kDoubtfulGap));
}

/// The camera's dust would otherwise be taught as microaneurysms.
void disbelieve_dust(std::vector<std::vector<Lesion>>& eyes) {
  constexpr std::size_t kMarks = 48;
  Rows rows(kMarks * MarkColumns::kWidth);
  for (const std::vector<Lesion>& lesions : eyes) {
    std::vector<float> row;
    for (const Lesion& lesion : lesions) {
      if (lesion.probability >= kUnsure)
        row.insert(row.end(), {0, lesion.spot.at.x / kSide, lesion.spot.at.y / kSide});
    }
    row.resize(rows.width(), -1);
    rows.append(row);
  }
  const Dust dust(rows, {{.count = kMarks}});
  fmt::print(stderr, "  {} specks of dust\n", dust.specks().size());
  for (std::vector<Lesion>& lesions : eyes) {
    std::erase_if(lesions, [&](const Lesion& lesion) {
      return lies_on(dust.specks(), 0, lesion.spot.at.x / kSide, lesion.spot.at.y / kSide);
    });
  }
}

std::vector<DataSet> with_inferred_masks(const Job& job, const Files& networks) {
  constexpr Scrutiny kThorough{.best = 400, .poses = 4, .sieve_share = 0.2F};
  std::vector<DataSet> eyes = job.data.unmasked;
  Anatomy anatomy(job.models);
  for (const LesionKind kind : kLesionKinds) {
    LesionNetwork detector(kind, Sieve(kind, job.models), networks.at(first_network(kind)), kThorough);
    std::vector<std::vector<Lesion>> found;
    for (const DataSet& eye : eyes) {
      const Scene scene = anatomy.survey(eye.retina);
      found.push_back(detector.find(scene, MarkDescriber(scene)));
    }
    if (kind == kRed) disbelieve_dust(found);
    for (std::size_t i = 0; i < eyes.size(); ++i) infer_masks(eyes[i], kind, std::move(found[i]));
  }
  return eyes;
}

}  // namespace

Files train_sieves(const Job& job) {
  const auto take = [](LesionKind /*kind*/, const Scene& /*scene*/, const DescribedSpots& found,
                       auto truth_of, Examples& examples) {
    for (std::size_t i = 0; i < found.candidates.size(); ++i) {
      if (const auto truth = truth_of(found.candidates[i]))
        examples.add(found.rows[i], *truth == PatchExample::kNone ? 0 : 1);
    }
  };
  auto views = over_candidates<Examples>(job, job.data.with_lesions, 8, job.seed, take);
  std::ranges::move(over_candidates<Examples>(job, job.data.hosts, 3, job.seed + 1, take, Grafter(job)),
                    std::back_inserter(views));
  Files files;
  for (const LesionKind kind : kLesionKinds) {
    Examples examples;
    for (const auto& view : views) examples.add(view[kind]);
    files[fmt::format("{}-sieve.onnx", kLesionNames[kind])] =
        fit_perceptron({.name = std::string(kLesionNames[kind]),
                        .body = {{48}, {24}, {.outputs = 1, .rectified = false}},
                        .steps = job.scaled(8000),
                        .seed = job.seed},
                       examples, 0.05F);
  }
  return files;
}

Files train_lesions(const Job& job) {
  const PatchViews hosts = cut_patches(job, job.data.hosts, 14, job.seed, Grafter(job));
  PatchViews diseased = cut_patches(job, job.data.with_lesions, 26, job.seed + 1);
  const Files first = fit_both(job, diseased, hosts, 10000);
  std::ranges::move(cut_patches(job, with_inferred_masks(job, first), 8, job.seed + 2),
                    std::back_inserter(diseased));
  return fit_both(job, diseased, hosts, 45000);
}

}  // namespace saccade
