#include <opencv2/core.hpp>
#include <set>

#include "base/files.h"
#include "cases/frame_table.h"
#include "media/decode/encode.h"
#include "media/decode/encode_video.h"
#include "media/decode/photograph.h"
#include "research/draw/passage.h"
#include "tests/support/picture_files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

using enum Sighting::Kind;

/// A study that has learned from a.mp4. b.mp4 bleeds in frames 40 to 54, and frame 10 is black.
class VideoStudy : public StudyCommands {
 protected:
  void SetUp() override {
    const DrawnPassage first(1, {{bleeding, 20, 39}});
    scratch.write("a.mp4", encode_mp4(70, 10, [&](int number) { return first.frame(number); }));
    video = scratch.write("b.mp4", encode_mp4(70, 10, [&](int number) { return frame_of_second(number); }));
    run("set", {"--encoder", "texture"});  // it takes no neighbours, so an event's ends are exact
    run("add", {scratch.write("a.csv", "Video;Start;End;Grade\na.mp4;;;normal\na.mp4;20;39;suspect\n")});
  }

  [[nodiscard]] cv::Mat3b frame_of_second(int number) const {
    return number == 10 ? cv::Mat3b::zeros(192, 256) : second.frame(number);
  }

  fs::path convert(const std::string& name, std::vector<std::string> options) {
    options.insert(options.begin(), {"ffmpeg", "-v", "error", "-i", video});
    options.push_back("file:" + (scratch / name).string());
    const Finished finished = run_program(options);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return scratch / name;
  }

  Finished try_screen(const fs::path& input) {
    return run_saccade({"screen", input, "--study", study, "-o", scratch / "out"});
  }

  std::vector<std::string> events() {
    std::vector<std::string> found;
    for (const Record& row : read_records(scratch / "out/events.csv"))
      found.push_back(row.at("kind") + " " + row.at("start") + "-" + row.at("end"));
    return found;
  }

  DrawnPassage second{2, {{bleeding, 40, 54}}};
  fs::path video;
};

TEST_F(VideoStudy, FindsTheSameEventInEveryContainerWhateverItsTimesClaim) {
  EXPECT_EQ(status()["settings"]["learner"], "svm");
  EXPECT_EQ(status()["stop"], false);  // nothing is left to grade, but it is all of one video
  for (int i = 0; i < 70; ++i) scratch.write(fmt::format("frames/{}.png", i), encode_png(frame_of_second(i)));
  const std::vector<Record> scores = screen(scratch / "frames", {"--study", study, "--frames"});
  EXPECT_EQ(scores[10].at("case"), "frames#10");
  EXPECT_THAT(scores[10].at("reason"), StartsWith("ungradable: black"));
  EXPECT_THAT(events(), ElementsAre("ungradable 10-10", "suspect 40-54"));
  for (const fs::path& input :
       {convert("c.avi", {"-c:v", "mjpeg", "-q:v", "2"}),
        convert("c.mpg", {"-q:v", "2", "-bf", "2", "-vf", "setpts=N/25/TB", "-r", "25"}),
        convert("uneven.mkv", {"-vf", "setpts=(N+N*N/9)/10/TB", "-vsync", "vfr", "-c:v", "ffv1"}),
        scratch.write("http:%03d.mp4", read_file(video)), video}) {
    EXPECT_EQ(screen(input).size(), 70) << input;
    EXPECT_THAT(events(), ElementsAre("ungradable 10-10", "suspect 40-54")) << input;
  }
  EXPECT_EQ(read_records(scratch / "out/events.csv")[1].at("start_time"), "4.000");
}

TEST_F(VideoStudy, ShowsEachEventsOwnKeyFrameAlsoWhenItSeeks) {
  const DrawnPassage passage(2, {{bleeding, 230, 244}});
  video = scratch.write("long.mp4", encode_mp4(260, 10, [&](int number) { return passage.frame(number); }));
  for (const fs::path& input : {convert("<i>.mp4", {"-c:v", "libx264", "-crf", "14", "-g", "50"}),
                                convert("l.mpg", {"-q:v", "2", "-vf", "setpts=N/25/TB", "-r", "25"})}) {
    screen(input);
    const int peak = std::stoi(read_records(scratch / "out/events.csv").at(0).at("peak_frame"));
    const cv::Mat3b shown = read_photograph(scratch / "out/report-pictures/000001.jpg").pixels;
    for (const int other : {peak - 1, peak + 1})
      EXPECT_LT(cv::norm(shown, passage.frame(peak)), cv::norm(shown, passage.frame(other))) << input;
    EXPECT_THAT(read_file(scratch / "out/report.html"),
                AllOf(HasSubstr("report-pictures/000001.jpg"), Not(HasSubstr("<i>.mp4"))));
  }
}

TEST_F(VideoStudy, ACutVideoIsScoredAsFarAsItGoesAndIsNeverClean) {
  for (const fs::path& whole : {convert("f.mp4", {"-c", "copy", "-movflags", "faststart"}),
                                convert("c.avi", {"-c", "copy"}), convert("c.mkv", {"-c", "copy"}),
                                convert("c.mpg", {"-q:v", "2", "-vf", "setpts=N/25/TB", "-r", "25"})}) {
    fs::resize_file(whole, fs::file_size(whole) * 2 / 5);
    const Finished finished = try_screen(whole);
    EXPECT_EQ(finished.status, 1) << whole;
    EXPECT_THAT(finished.err, HasSubstr("is incomplete"));
    EXPECT_GT(read_records(scratch / "out/scores.csv").size(), 15);
    EXPECT_EQ(read_records(scratch / "out/videos.csv")[0].at("status"), "incomplete");
    EXPECT_THAT(events(), testing::Contains(StartsWith("unreadable")));
    EXPECT_THAT(read_file(scratch / "out/report.html"), HasSubstr("cannot be called clean"));
  }
}

TEST_F(VideoStudy, ACutOrAHoleIsSeenInEveryContainer) {
  for (const fs::path& file :
       {convert("live.mkv", {"-c", "copy", "-live", "1"}), convert("c.avi", {"-c:v", "mjpeg", "-q:v", "2"}),
        convert("piped.avi", {"-c:v", "mjpeg", "-q:v", "2", "-seekable", "0"}),
        convert("f.mp4", {"-g", "5", "-movflags", "frag_keyframe+empty_moov"}),
        convert("c.wmv", {"-q:v", "2"}), convert("c.flv", {"-q:v", "2"}), convert("c.ts", {"-q:v", "2"})}) {
    EXPECT_EQ(screen(file).size(), 70) << file;
    const std::string whole = read_file(file);
    const std::size_t part = whole.size() / 10;
    for (const std::string& bytes :
         {whole.substr(0, 5 * part), std::string(whole).replace(5 * part, part, part, '\0'),
          std::string(whole).erase(5 * part, part)}) {
      EXPECT_EQ(try_screen(scratch.write(file.filename(), bytes)).status, 1) << file << bytes.size();
      EXPECT_EQ(read_records(scratch / "out/videos.csv")[0].at("status"), "incomplete");
    }
  }
}

TEST_F(VideoStudy, AFurtherTrackOrTooFewFramesInDicomLeaveItIncomplete) {
  EXPECT_THAT(try_screen(convert("two.mkv", {"-map", "0", "-map", "0", "-c", "copy"})).err,
              HasSubstr("a further video track"));
  const fs::path cover = scratch.write("cover.jpg", encode_jpeg(second.frame(0), 90));
  EXPECT_EQ(screen(convert("cover.mp4", {"-i", cover, "-map", "0", "-map", "1", "-c", "copy",
                                         "-disposition:v:1", "attached_pic"}))
                .size(),
            70);
  const auto wrapped = [&](int frames) {
    return scratch.write(
        "v.dcm",
        dicom_of(second.frame(0), {.frames = frames, .process = 102, .fragments = {read_file(video)}}));
  };
  EXPECT_EQ(screen(wrapped(70)).size(), 70);
  EXPECT_THAT(try_screen(wrapped(71)).err, HasSubstr("states 71 frames"));
}

TEST_F(VideoStudy, ADamagedVideoGivesTheSameRowsOnAnyNumberOfThreads) {
  std::string bytes = read_file(
      convert("large.mp4", {"-s", "768x576", "-c:v", "libx264", "-preset", "veryfast", "-g", "20"}));
  const fs::path damaged = scratch.write("large.mp4", bytes.replace(bytes.size() / 2, 60, 60, '\0'));
  const auto rows = [&](const char* threads) {
    EXPECT_EQ(
        run_saccade({"screen", damaged, "--study", study, "-o", scratch / threads, "-j", threads}).status, 1);
    return read_file(scratch / threads / "scores.csv");
  };
  EXPECT_EQ(rows("1"), rows("4"));
}

TEST_F(VideoStudy, EveryVideoGetsARowWhateverItsContainer) {
  fs::create_directory(scratch / "in");
  convert("in/a.flv", {"-q:v", "2"});
  convert("in/b.rec", {"-f", "nut", "-c", "copy"});
  scratch.write("in/c.log", read_file(video));
  scratch.write("in/notes.txt", "notes");
  scratch.write("in/still.png", encode_png(second.frame(0)));
  EXPECT_EQ(
      run_saccade({"screen", scratch / "in", scratch / "gone.rec", "--study", study, "-o", scratch / "out"})
          .status,
      1);
  std::vector<std::string> rows;
  for (const Record& row : read_records(scratch / "out/videos.csv"))
    rows.push_back(row.at("video") + " " + row.at("status"));
  EXPECT_THAT(rows,
              ElementsAre("a.flv complete", "b.rec incomplete", "c.log complete", "gone.rec incomplete"));
}

TEST_F(VideoStudy, OpensNothingButTheFileItself) {
  for (const char* text : {"ffconcat version 1.0\nfile b.mp4\n",
                           "#EXTM3U\n#EXT-X-TARGETDURATION:7\n#EXTINF:7,\nb.mp4\n#EXT-X-ENDLIST\n"}) {
    EXPECT_EQ(try_screen(scratch.write("list.mp4", text)).status, 1);
    EXPECT_THAT(events(), ElementsAre("unreadable 0-0"));
  }
  EXPECT_THAT(try_screen(scratch.write("t.csv", "video\nfile://" + video.string())).err,
              HasSubstr("must be a local file"));
  EXPECT_THAT(try_screen(scratch.write("t.csv", "video\nconcat:b.mp4\n")).err,
              HasSubstr("the file is missing"));
}

TEST_F(VideoStudy, NamesTheCauseOfAMissingFrameAWrongKindOfInputAndNoModel) {
  EXPECT_THAT(attempt("add", {scratch.write("t.csv", "video,frame,label\nb.mp4,69,0\nb.mp4,70,1\n")}).err,
              HasSubstr("t.csv, line 3: b.mp4 has no frame 70. It has 70 frames"));
  EXPECT_THAT(attempt("teach", {scratch.write("g.csv", "video,start,end,grade\na.mp4,60,80,0\n")}).err,
              HasSubstr("line 2: there is no frame \"a.mp4#70\""));
  EXPECT_THAT(attempt("teach", {scratch.write("g.csv", "video,frame,grade\na.mp4,,0\n")}).err,
              HasSubstr("the grade has no frame"));
  EXPECT_EQ(status()["grades"], 70);
  EXPECT_THAT(try_screen(write_table("n.csv", 0, 5)).err,
              AllOf(HasSubstr("a table of numbers"), HasSubstr("is for video frames")));
  EXPECT_THAT(try_screen(scratch.write("p/1.png", encode_png(second.frame(0))).parent_path()).err,
              HasSubstr("--frames"));
  const Finished shipped = run_saccade({"screen", video, "-o", scratch / "out"});
  EXPECT_EQ(shipped.status, 2);
  EXPECT_THAT(shipped.err, HasSubstr("Only fundus exams have a shipped model"));
}

TEST_F(VideoStudy, AsksAboutFramesThatLieApartWithEveryStrategyAndLearner) {
  run("add", {video});
  for (const char* learner : {"svm", "svm-working-set"}) {
    for (const char* strategy : {"varied", "uncertainty", "bagging", "random"}) {
      run("set", {"--learner", learner, "--strategy", strategy});
      std::set<std::uint32_t> frames;
      for (const std::string& id : next(6)) frames.insert(Frame::parse(id).number);
      ASSERT_EQ(frames.size(), 6);
      EXPECT_EQ(std::ranges::adjacent_find(frames, [](auto a, auto b) { return b - a < 5; }), frames.end())
          << strategy;
    }
  }
  EXPECT_EQ(next(1000).size(), 69);  // the black one shows nothing to grade
  EXPECT_EQ(status()["stage"], "few groups");
}

TEST_F(VideoStudy, ItsOwnEventsTableCanCorrectItAndTheVideoCanBeForgotten) {
  run("add", {video});
  const auto before = status()["model"]["fit"];
  run("teach",
      {scratch.write("g.csv",
                     "video,start,end,start_time,kind,grade\nsomewhere/b.mp4,40,54,4.0,suspect,normal\n")});
  const auto after = status()["model"]["fit"];
  EXPECT_EQ(after["cases_kept"], 85);
  EXPECT_EQ(after["suspect_weight"], before["suspect_weight"]);
  EXPECT_EQ(screen(video)[45].at("decision"), "normal");

  fs::create_directory(scratch / "moved");
  fs::rename(video, scratch / "moved/b.mp4");
  EXPECT_THAT(run("add", {scratch / "moved"}).err, HasSubstr("Analysed 0 new videos"));
  EXPECT_THAT(run("next").out, HasSubstr("moved/b.mp4"));
  EXPECT_THAT(run("remove", {"b.mp4"}).err, HasSubstr("Erased 70 cases"));
  EXPECT_EQ(read_file(study).find("b.mp4"), std::string::npos);
}

TEST_F(VideoStudy, RowsOfFeaturesScoreAsTheirFramesDoAndCanBeEvaluated) {
  const fs::path table = scratch.write("b.csv", "video,start,end,label\nb.mp4,30,69,0\nb.mp4,40,54,1\n");
  ASSERT_EQ(run_saccade({"features", table, "--encoder", "texture", "-o", scratch / "f.csv"}).status, 0);
  const std::vector<Record> whole = screen(video);
  EXPECT_EQ(screen(scratch / "f.csv"), std::vector(whole.begin() + 30, whole.end()));
  const auto figures =
      nlohmann::json::parse(run_saccade({"evaluate", scratch / "out/scores.csv", table, "--json"}).out);
  EXPECT_EQ(figures["diseased"], 15);
  EXPECT_EQ(figures["auc"]["estimate"], 1);
}

}  // namespace
}  // namespace saccade
