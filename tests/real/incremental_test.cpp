// Floors under the figures in docs/video.md and docs/svm.md.

#include <opencv2/core.hpp>

#include "learn/learners/svm/svm.h"
#include "media/decode/photograph.h"
#include "media/decode/video.h"
#include "tests/support/libsvm_peer.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

using RealIncremental = WithRealData;

TEST_F(RealIncremental, AgreesWithLibsvmOnTheDenseTables) {
  for (const char* table : {"debrecen.csv", "annthyroid.csv", "mammography.csv", "shuttle.csv"}) {
    const Labelled cases = standardised_table(real_data() / "tables" / table);
    const Kernel kernel{1 / static_cast<float>(cases.features.width())};
    LibsvmPeer peer(cases, kernel);
    peer.train();
    IncrementalSvm svm(cases.features.width(), {kernel});
    for (std::size_t i = 0; i < cases.size(); ++i) svm.add(cases.features[i], cases.suspect[i], 1);
    svm.solve();
    EXPECT_NEAR(svm.dual_objective() / peer.dual_objective(), 1, 1e-3) << table;
    EXPECT_GE(share_of_equal_signs(svm.function()(cases.features), peer.decisions(cases.size())), 0.999)
        << table;
  }
}

TEST_F(RealIncremental, FindsFramesOfUnseenVideosAndTheWorkingSetKeepsUp) {
  for (const auto& [input, floor] :
       {std::pair("laparoscopy/frames.csv", 0.87), std::pair("capsule/frames.csv", 0.91),
        std::pair("tables/mammography.csv", 0.92)}) {
    const Scratch scratch;
    ASSERT_EQ(
        run_saccade({"experiment", "incremental", real_data() / input, "-o", scratch / "", "--runs", "20"})
            .status,
        0);
    const std::vector<Record> rows = read_records(scratch / "results.csv");
    const double full = std::stod(rows.at(11).at("auc"));
    EXPECT_GE(full, floor) << input;
    EXPECT_NEAR(std::stod(rows.at(10).at("auc")), full, 1e-3) << input;
    EXPECT_NEAR(std::stod(rows.at(9).at("auc")), full, 0.02) << input;
  }
}

using RealDicomVideo = WithRealData;

std::vector<cv::Mat3b> frames_in(const fs::path& path) {
  std::vector<cv::Mat3b> frames;
  const std::unique_ptr<FrameSource> source = open_video(path);
  while (const auto frame = source->next(true)) {
    EXPECT_EQ(frame->fault, "") << path;
    frames.push_back(frame->pixels);
  }
  return frames;
}

TEST_F(RealDicomVideo, EveryEncodingGivesAsAFrameWhatItGivesAsAPhotograph) {
  const fs::path folder = real_data() / "dicom";
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() != ".dcm" || file.stem() == "image_dfl") continue;
    const std::vector<cv::Mat3b> frames = frames_in(file);
    if (frames.size() > 1) continue;
    const cv::Mat3b photograph = read_photograph(file, {.as_displayed = false}).pixels;
    if (frames.at(0).size() != photograph.size()) continue;  // reduced
    EXPECT_EQ(cv::norm(frames[0], photograph, cv::NORM_INF), 0) << file;
  }
  const std::vector<cv::Mat3b> plain = frames_in(folder / "SC_rgb_2frame.dcm");
  EXPECT_EQ(cv::norm(plain.at(1), frames_in(folder / "SC_rgb_rle_2frame.dcm").at(1)), 0);
  EXPECT_GT(cv::norm(plain[0], plain[1]), 0);
  EXPECT_EQ(frames_in(folder / "examples_ybr_color.dcm").size(), 30);
}

}  // namespace
}  // namespace saccade
