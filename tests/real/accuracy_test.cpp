// Floors under the figures in docs/accuracy.md. Each test prints what it measured.

#include <nlohmann/json.hpp>
#include <set>

#include "base/files.h"
#include "extract/retina/detectors/outline.h"
#include "learn/measure/calibration.h"
#include "media/decode/photograph.h"
#include "tests/real/features.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "train/data.h"

namespace saccade {
namespace {

class RealPhotographs : public WithRealData, public testing::WithParamInterface<DetectorSet> {
 protected:
  void screen(const fs::path& input) {
    const Finished run =
        run_saccade({"screen", real_data() / input, "-o", scratch / "", "--findings", "--detectors", set});
    ASSERT_EQ(run.status, 0) << run.err;
  }

  void expect_at_least(std::string_view figure, double measured, double default_floor,
                       double classic_floor) const {
    fmt::print("figure: {}, {}: {:.3f}\n", set, figure, measured);
    EXPECT_GE(measured, GetParam() == DetectorSet::classic ? classic_floor : default_floor) << figure;
  }

  /// Of these photographs of the last run, the share on which not even a possible lesion is drawn.
  [[nodiscard]] double share_unmarked(const std::set<std::string>& images) const {
    std::set<std::string> unmarked = images;
    for (const Record& row : read_records(scratch / "findings.csv")) {
      if (!row.at("type").empty() && std::stof(row.at("probability")) >= kPossible)
        unmarked.erase(row.at("image"));
    }
    return static_cast<double>(unmarked.size()) / static_cast<double>(images.size());
  }

  Scratch scratch;
  std::string set{name_of(GetParam())};
};

INSTANTIATE_TEST_SUITE_P(Both, RealPhotographs, testing::Values(DetectorSet::standard, DetectorSet::classic),
                         [](const auto& set) { return std::string(name_of(set.param)); });

TEST_P(RealPhotographs, VesselsOfDrive) {
  const fs::path drive = real_data() / "drive-test";
  std::vector<Scored> pixels;
  for (const auto& photo : fs::directory_iterator(drive / "photos")) {
    ASSERT_EQ(run_saccade({"inspect", photo.path(), "-o", scratch / "a.png", "--masks", scratch / "",
                           "--detectors", set})
                  .status,
              0);
    const cv::Mat3b found = read_photograph(scratch / "vessels.png").pixels;
    const cv::Mat3b truth = read_photograph(drive / "vessels" / photo.path().filename()).pixels;
    const cv::Mat3b field = read_photograph(drive / "field" / photo.path().filename()).pixels;
    for (int i = 0; i < field.rows * field.cols; ++i) {
      if (field(i)[0] != 0) pixels.push_back({1.0 * found(i)[0], truth(i)[0] != 0});
    }
  }
  expect_at_least("drive-test vessel AUC", auc(pixels).value(), 0.94, 0.93);
}

/// None of these eyes taught a landmark. Their grades did help to adapt the lesion networks.
TEST_P(RealPhotographs, LandmarksAndMarksOfIdridEyes) {
  screen("idrid-graded/exams.csv");
  std::map<std::string, Record> truth;
  for (const Record& row : read_records(real_data() / "idrid-graded/landmarks.csv"))
    truth[row.at("image")] = row;
  int healthy_before = 0;
  std::array<int, 2> alike_before{};
  std::array<std::set<std::string>, 2> held_out;  // healthy, then diseased
  for (const Record& row : read_records(real_data() / "idrid-graded/exams.csv")) {
    const int grade = std::stoi(row.at("grade"));
    const std::size_t side = grade == 0 ? 0 : 1;
    if (trains_detectors(row.at("in_lesion_train") == "1", grade, healthy_before)) {
      truth.erase(row.at("image"));
    } else if (is_held_out(grade, alike_before[side]++)) {
      held_out[side].insert(row.at("image"));
    }
    healthy_before += grade == 0 ? 1 : 0;
  }
  std::map<std::string, double> shares;
  for (const Record& row : read_records(scratch / "findings.csv")) {
    const std::string& kind = row.at("kind");
    if ((kind != "disc" && kind != "fovea") || !truth.contains(row.at("image"))) continue;
    const auto gap = [&](const std::string& axis) {
      return std::stod(row.at(axis)) - std::stod(truth[row.at("image")].at(fmt::format("{}_{}", kind, axis)));
    };
    shares[kind] += std::hypot(gap("x"), gap("y")) <= 100 ? 1 / static_cast<double>(truth.size()) : 0;
  }
  expect_at_least("idrid-graded disc within one radius", shares["disc"], 0.98, 0.95);
  if (GetParam() == DetectorSet::classic) return;
  expect_at_least("idrid-graded fovea within one radius", shares["fovea"], 0.95, 0);
  expect_at_least("idrid-graded healthy eyes with no mark", share_unmarked(held_out[0]), 0.75, 0);
  expect_at_least("idrid-graded diseased eyes with a mark", 1 - share_unmarked(held_out[1]), 0.95, 0);

  screen("hrf/exams.csv");
  std::set<std::string> healthy;
  for (const Record& row : read_records(real_data() / "hrf/exams.csv")) {
    if (row.at("label") == "0" && is_held_out_of_hrf(std::stoi(row.at("exam"))))
      healthy.insert(row.at("image"));
  }
  expect_at_least("hrf healthy eyes with no mark", share_unmarked(healthy), 0.5, 0);
}

TEST_P(RealPhotographs, QualityOfDrimdb) {
  screen("drimdb");
  std::array<double, 2> right{}, all{};
  for (const Record& photo : read_records(scratch / "photos.csv")) {
    const bool good = photo.at("image").starts_with("good");
    all[good ? 1 : 0] += 1;
    right[good ? 1 : 0] += photo.at("status") == (good ? "ok" : "ungradable") ? 1 : 0;
  }
  expect_at_least("drimdb bad and outlier called ungradable", right[0] / all[0], 0.9, 0.9);
  expect_at_least("drimdb good passed", right[1] / all[1], 0.9, 0.9);
}

using LesionNames = WithRealData;

TEST_F(LesionNames, AgreeWithIdridMasks) {
  const Scratch scratch;
  const fs::path test = real_data() / "idrid-lesions/test";
  ASSERT_EQ(run_saccade({"screen", test / "photos", "-o", scratch / "", "--findings"}).status, 0);
  std::map<std::string, std::vector<Record>> likely;
  for (const Record& row : read_records(scratch / "findings.csv")) {
    if (std::stof(row.at("probability")) >= kLikely) likely[row.at("image")].push_back(row);
  }
  for (const auto& [suffix, kind, type] : {std::array{"MA", "red", "microaneurysm"},
                                           {"HE", "red", "haemorrhage"},
                                           {"EX", "bright", "hard exudate"},
                                           {"SE", "bright", "soft exudate"}}) {
    int marks = 0, named = 0;
    for (const auto& [image, rows] : likely) {
      const fs::path file =
          test / "masks" / fmt::format("{}_{}.png", fs::path(image).stem().string(), suffix);
      if (!fs::exists(file)) continue;
      const cv::Mat3b mask = read_photograph(file, {.least_side = kMaxSide}).pixels;
      for (const Record& row : rows) {
        if (row.at("kind") != kind || mask(std::stoi(row.at("y")), std::stoi(row.at("x")))[0] == 0) continue;
        ++marks;
        named += row.at("type") == type ? 1 : 0;
      }
    }
    fmt::print("figure: marks on a {} that are named so: {} of {}\n", type, named, marks);
    EXPECT_GT(named, 0.65 * marks) << type;
  }
}

using DustyCamera = WithRealData;

TEST_F(DustyCamera, RefersFewerOnceAStudyHasSeenItsPhotographs) {
  const Scratch scratch;
  const fs::path rows = scratch / "rows.csv";
  ASSERT_EQ(run_saccade({"features", real_data() / "drimdb/good", "-o", rows}).status, 0);
  ASSERT_EQ(run_saccade({"add", scratch / "site.study", rows}).status, 0);
  ASSERT_EQ(run_saccade({"screen", rows, "-o", scratch / "shipped"}).status, 0);
  ASSERT_EQ(run_saccade({"screen", rows, "-o", scratch / "site", "--study", scratch / "site.study"}).status,
            0);
  const auto record = [&](const char* run) {
    return nlohmann::json::parse(read_file(scratch / run / "run.json"));
  };
  const int before = record("shipped")["exams"]["normal"], after = record("site")["exams"]["normal"];
  const int specks = record("site")["dust_specks"];
  fmt::print("figure: drimdb good: {} specks; {} exams passed, against {} with no study\n", specks, after,
             before);
  EXPECT_GE(specks, 5);
  EXPECT_GT(after, before);
}

using NewClinic = WithRealData;

TEST_F(NewClinic, IsScreenedWellWithNoLocalGrades) {
  const Scratch scratch;
  const fs::path manifest = real_data() / "odir/exams.csv";
  ASSERT_EQ(run_saccade({"screen", real_features("odir/exams.csv"), "-o", scratch / ""}).status, 0);
  const auto at = [&](const char* line) {
    return nlohmann::json::parse(
        run_saccade({"evaluate", scratch / "scores.csv", manifest, "--json", "--refer-at", line}).out);
  };
  EXPECT_GE(at("any")["auc"]["estimate"], 0.895);
  EXPECT_GE(at("any")["specificity"]["estimate"], 0.72);
  EXPECT_GE(at("moderate")["auc"]["estimate"], 0.92);
  EXPECT_GE(at("moderate")["sensitivity"]["estimate"], 0.89);

  std::map<std::string, bool> diseased;
  for (const Record& row : read_records(manifest)) diseased[row.at("exam")] |= row.at("grade") != "0";
  std::vector<Scored> scored;
  for (const Record& row : read_records(scratch / "scores.csv")) {
    if (!row.at("score").empty()) scored.push_back({std::stod(row.at("score")), diseased.at(row.at("case"))});
  }
  fmt::print("figure: default, odir calibration error: {:.3f}\n", calibration_error(scored));
  EXPECT_LE(calibration_error(scored), 0.15);
}

}  // namespace
}  // namespace saccade
