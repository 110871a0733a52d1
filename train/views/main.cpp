// Writes what the networks see of each training photograph, so that the Python stages prepare nothing twice.

#include <tbb/parallel_pipeline.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <opencv2/imgproc.hpp>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "extract/retina/detectors/anatomy.h"
#include "extract/retina/detectors/lesions.h"
#include "extract/retina/detectors/outline.h"
#include "extract/retina/eye_features.h"
#include "media/decode/process_setup.h"
#include "research/draw/not_retina.h"
#include "train/graft.h"
#include "train/model_folder.h"

namespace saccade {
namespace {

constexpr int kPictureSide = kSide / 2;
constexpr std::array<std::size_t, 2> kMostPatches{64, 40};  // by LesionKind

/// Bits of a picture's fourth plane. Those of bright lesions are one place higher than those of red ones.
enum Bit : std::uint8_t { kInside = 1, kLesion = 2, kMaybeLesion = 8, kDiffuse = 32 };

/// One photograph's views: a JSON line, a picture and some patches for each.
struct Written {
  std::string lines, pictures, patches;
};

void set_bit(cv::Mat1b& bits, int bit, const cv::Mat1b& where) { cv::bitwise_or(bits, bit, bits, where); }

/// From its masks, or else model-labelled: what the detectors see in it as it was taken.
cv::Mat1b lesion_bits(const DataSet& source, const Examination& found) {
  cv::Mat1b bits = cv::Mat1b::zeros(kSide, kSide);
  for (const LesionKind kind : kLesionKinds) {
    const cv::Mat1f& gap = source.lesion_gap[kind];
    set_bit(bits, kLesion << kind, gap.empty() ? lesion_mask(found, kind, 0.6F) : gap == 0);
    set_bit(bits, kMaybeLesion << kind, gap.empty() ? lesion_mask(found, kind, 0.1F) : gap <= 2);
    if (!gap.empty()) set_bit(bits, kDiffuse << kind, source.diffuse[kind]);
  }
  return bits;
}

std::string picture_of(const Scene& scene, const cv::Mat1b& source_bits, const cv::Matx23f& to_source) {
  cv::Mat1b moved;
  cv::warpAffine(source_bits, moved, to_source, {kSide, kSide}, cv::INTER_NEAREST | cv::WARP_INVERSE_MAP);
  moved = (moved | kInside) & scene.retina.inside;
  std::string bytes;
  for (int y = 0; y < kPictureSide; ++y) {
    for (int x = 0; x < kPictureSide; ++x) {
      bytes.append(scene.flat.colour[1].ptr<char>(y, x), 3);
      bytes.push_back(static_cast<char>(moved(2 * y, 2 * x) | moved(2 * y, 2 * x + 1) |
                                        moved(2 * y + 1, 2 * x) | moved(2 * y + 1, 2 * x + 1)));
    }
  }
  return bytes;
}

std::optional<View> view_of(const DataSet& source, const std::string& camera, Random& random) {
  if (camera == "own") return View{source.retina};
  if (camera == "no retina") {
    const auto drawn = normalise(draw_not_retina(static_cast<Subject>(random.below(kSubjects)), random));
    return drawn ? std::optional(View{*drawn}) : std::nullopt;
  }
  // Little zoom and no shift, which could take an eye's only lesion out of view.
  CameraOptions options{.most_turn = 20,
                        .least_zoom = 0.95F,
                        .most_zoom = 1.12F,
                        .most_shift = 0,
                        .most_side = 768,
                        .most_severity = 0.22F,
                        .grainy_share = 0.35F};
  if (camera == "spoiled") {
    options.flaw =
        static_cast<Flaw>(random.between(static_cast<int>(Flaw::blur), static_cast<int>(Flaw::glare)));
    options.grainy_share = 0;
  }
  return through_other_camera(camera == "other" && random.chance(0.4F) ? with_drusen(source, random) : source,
                              options, random);
}

class ViewWriter {
 public:
  ViewWriter(const ModelFiles& models, DetectorSet set, const std::set<std::string>& held_out)
      : held_out_(held_out), detectors_(set, models), sieves_{Sieve(kRed, models), Sieve(kBright, models)} {}

  Written write(const Json& photo, std::size_t number) {
    Written made;
    const DataSet source = load_photograph(photo.at("image").get<std::string>(), photo.value("masks", ""));
    const Examination own = detectors_.examine(source.retina);
    const cv::Mat1b bits = lesion_bits(source, own);
    Random random(photo.at("seed").get<std::uint64_t>());
    for (const std::string camera : photo.at("cameras")) {
      const std::optional<View> view = view_of(source, camera, random);
      if (!view) continue;
      const Examination found = camera == "own" ? own : detectors_.examine(view->retina);
      const Scene& scene = found.scene;
      Json line{{"photo", number}, {"camera", camera}, {"held_out", held_out_.contains(source.name)}};
      if (detectors_.set() == DetectorSet::standard) {
        const std::vector<float> row =
            exam_features(DetectorSet::standard, std::array{EyePhotograph{found.evidence()}});
        for (std::size_t j = 0; const std::string& name : exam_feature_names(DetectorSet::standard))
          line[name] = row[j++];
      } else {
        line["spots"] = camera == "own" || camera == "other" ? cut_spots(scene, made.patches) : Json::array();
        made.pictures += picture_of(scene, bits, view->to_source);
      }
      made.lines += json_text(line) + '\n';
    }
    return made;
  }

 private:
  /// For each: its kind, place, level, area, the sieve's logit and its context.
  Json cut_spots(const Scene& scene, std::string& patches) {
    Json spots = Json::array();
    const MarkDescriber describer(scene);
    const PatchCutter cutter(scene);
    for (const LesionKind kind : kLesionKinds) {
      const DescribedSpots kept = sieves_[kind].sift(find_candidates(kind, scene, describer));
      for (std::size_t i = 0; i < std::min(kept.candidates.size(), kMostPatches[kind]); ++i) {
        const Candidate& spot = kept.candidates[i];
        Json& row = spots.emplace_back(
            Json{kind, spot.at.x, spot.at.y, spot.level, MarkDescriber::area(kept.rows[i]), kept.logits[i]});
        for (const float value : kept.rows[i].first(MarkDescriber::kContextWidth)) row.push_back(value);
        const Patch patch = cutter.cut(spot);
        patches.append(patch.bytes.begin(), patch.bytes.end());
      }
    }
    return spots;
  }

  const std::set<std::string>& held_out_;
  Detectors detectors_;
  std::array<Sieve, 2> sieves_;
};

int run(int argc, char** argv) {
  std::filesystem::path data, folder, models_folder;
  CLI::App app(
      "Reads photos.json in FOLDER, and writes views.jsonl, pictures.bin and patches.bin beside it.");
  app.add_option("DATA", data, "Folder that holds idrid-graded")->required();
  app.add_option("FOLDER", folder)->required();
  app.add_option("MODELS", models_folder)->required();
  bool features = false;
  app.add_flag("--features", features, "Write the standard detectors' features, and no pictures or patches");
  CLI11_PARSE(app, argc, argv);
  prepare_for_pictures();
  const Json photos = Json::parse(read_file(folder / "photos.json"));
  const ModelFiles models = model_folder(models_folder);
  const std::set<std::string> held_out = held_out_eyes(data / "idrid-graded");
  PerThread<ViewWriter> writers(
      [&] { return ViewWriter(models, features ? DetectorSet::standard : DetectorSet::first, held_out); });
  OutputFile lines(folder / "views.jsonl"), pictures(folder / "pictures.bin"),
      patches(folder / "patches.bin");
  std::size_t next = 0;
  const auto deal = [&](tbb::flow_control& flow) {
    if (next == photos.size()) flow.stop();
    return next++;
  };
  const auto look = [&](std::size_t i) {
    try {
      return writers.local().write(photos[i], i);
    } catch (const Error& fault) {
      fmt::print(stderr, "Left out: {}\n", fault.what());
      return Written{};
    }
  };
  const auto keep = [&](const Written& made) {
    lines.write(made.lines);
    pictures.write(made.pictures);
    patches.write(made.patches);
  };
  using enum tbb::filter_mode;
  tbb::parallel_pipeline(64, tbb::make_filter<void, std::size_t>(serial_in_order, deal) &
                                 tbb::make_filter<std::size_t, Written>(parallel, look) &
                                 tbb::make_filter<Written, void>(serial_in_order, keep));
  for (OutputFile* file : {&pictures, &patches, &lines}) file->commit();
  return 0;
}

}  // namespace
}  // namespace saccade

int main(int argc, char** argv) {
  try {
    return saccade::run(argc, argv);
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "saccade-views: %s\n", fault.what());
    return 2;
  }
}
