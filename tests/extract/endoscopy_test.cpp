#include <opencv2/imgproc.hpp>

#include "cases/events.h"
#include "cases/frame_table.h"
#include "extract/texture/columns.h"
#include "extract/texture/pixels/descriptor.h"
#include "learn/kernels/distances.h"
#include "research/draw/passage.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

class Descriptor : public testing::Test {
 protected:
  /// As a share of the change that a bleeding makes.
  [[nodiscard]] float change_to(const cv::Mat3b& other) const {
    const std::vector<float> plain = describe_frame(frame).features;
    const cv::Mat3b bleeding = DrawnPassage(1, {{Sighting::Kind::bleeding, 0, 20}}).frame(10);
    return std::sqrt(squared_distance(plain, describe_frame(other).features) /
                     squared_distance(plain, describe_frame(bleeding).features));
  }

  cv::Mat3b frame = DrawnPassage(1, {}).frame(10);
};

TEST_F(Descriptor, IsBlindToBordersOfAnyPlainColourAndTheirText) {
  ASSERT_EQ(describe_frame(frame).features.size(), texture_columns().size());
  for (const cv::Scalar& colour :
       {cv::Scalar::all(0), cv::Scalar::all(90), cv::Scalar::all(255), cv::Scalar(0, 0, 120)}) {
    cv::Mat3b framed;
    cv::copyMakeBorder(frame, framed, 20, 30, 110, 10, cv::BORDER_CONSTANT, colour);
    cv::putText(framed, "ID 12345", {12, 100}, cv::FONT_HERSHEY_PLAIN, 1.2, {255, 160, 60});
    EXPECT_LT(change_to(framed), 0.15) << colour;
  }
}

TEST_F(Descriptor, IsBlindToTextAndGlareWithinTheField) {
  for (const cv::Scalar& colour : {cv::Scalar::all(255), cv::Scalar(255, 255, 0), cv::Scalar(0, 255, 0)}) {
    cv::Mat3b marked = frame.clone();
    cv::putText(marked, "12:30:01", {70, 150}, cv::FONT_HERSHEY_PLAIN, 1.2, colour);
    cv::circle(marked, {150, 60}, 9, cv::Scalar::all(255), cv::FILLED);
    EXPECT_LT(change_to(marked), 0.15) << colour;
  }
}

TEST_F(Descriptor, MarksBlackDarkAndBlurredFrames) {
  cv::Mat3b blurred;
  cv::GaussianBlur(frame, blurred, {0, 0}, 9);
  EXPECT_EQ(describe_frame(frame).flaw, "");
  EXPECT_EQ(describe_frame(blurred).flaw, "blurred");
  EXPECT_EQ(describe_frame(frame / 14).flaw, "too dark");
  EXPECT_EQ(describe_frame(cv::Mat3b::zeros(90, 160)).flaw, "black or blank");
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(640, 2), cv::Size(5, 640), cv::Size(17, 17)}) {
    cv::Mat3b noise(size);
    cv::randu(noise, 20, 160);
    const FrameDescription found = describe_frame(noise);
    EXPECT_TRUE(!found.features.empty() || !found.flaw.empty());
  }
}

TEST(Events, JoinAcrossShortGapsWithinOneVideoAndKeepTroubleApart) {
  std::vector<Verdict> verdicts;
  std::vector<Case> cases;
  for (const auto& [video, frames] :
       {std::pair("a", std::string(".12..3...1uu1")), std::pair("b", std::string("1.x"))}) {
    for (std::uint32_t i = 0; i < frames.size(); ++i) {
      const char c = frames[i];
      const Status status = c == 'u' ? Status::ungradable : c == 'x' ? Status::unreadable : Status::ok;
      verdicts.push_back({"", c > '9' ? 0 : c, c != '.', status});
      cases.push_back({.frame = Frame{video, i, i / 2.0}});
    }
  }
  const std::vector<Timeline> timelines = timelines_of(cases, verdicts, 2);
  std::vector<std::string> found;
  for (const Timeline& timeline : timelines) {
    for (const VideoEvent& event : timeline.events)
      found.push_back(fmt::format("{} {}-{} {} {}", timeline.video, event.start.number, event.end.number,
                                  event.peak.seconds, name_of(event.status)));
  }
  EXPECT_THAT(found, ElementsAre("a 1-5 2.5 ok", "a 9-12 4.5 ok", "a 10-11 5 ungradable", "b 0-0 0 ok",
                                 "b 2-2 1 unreadable"));
  EXPECT_TRUE(timelines[0].complete());
  EXPECT_FALSE(timelines[1].complete());
}

}  // namespace
}  // namespace saccade
