#include "imaging/analyse/video.h"

#include <algorithm>

#include "core/hash.h"
#include "core/table/frame_table.h"
#include "core/table/text.h"
#include "imaging/decode/format.h"

namespace saccade {
namespace {

Exam exam_of(const Video& video, FrameResult frame) {
  Exam exam{{.id = frame_id(video.name, frame.number),
             .group = video.group,
             .status = frame.status,
             .features = std::move(frame.features),
             .grade = video.grade_of(frame.number)}};
  if (frame.status != Status::ok)
    exam.record.trouble = fmt::format("{}: {}", name_of(frame.status), frame.reason);
  exam.seconds = frame.seconds;
  return exam;
}

}  // namespace

std::optional<Grade> Video::grade_of(std::uint32_t frame) const {
  const auto found = std::ranges::lower_bound(listed, frame, {}, &Listed::frame);
  return found != listed.end() && found->frame == frame && found->grade ? found->grade : grade;
}

VideoWorker::Ending VideoWorker::run(VideoRequest request, const std::function<void(FrameBatch&)>& take) {
  if (!process_) process_ = std::make_unique<WorkerProcess>(options_.command);
  request.threads = threads_;
  process_->channel().send_bytes(serialise(request));
  Ending ending;
  try {
    for (FrameBatch batch; !batch.last; ending = {batch.read, batch.fault}) {
      const auto deadline = Channel::Clock::now() + options_.time_limit;
      const std::optional<std::string> bytes = process_->channel().receive_bytes(deadline);
      if (!bytes) {
        process_.reset();
        return {ending.frames, Channel::Clock::now() >= deadline
                                   ? "reading the file took too long"
                                   : "the file is damaged and crashed the decoder"};
      }
      take(batch = parse_frame_batch(*bytes));
    }
  } catch (...) {
    process_.reset();  // it is in the middle of an answer
    throw;
  }
  return ending;
}

std::string hash_of_video(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_directory(path, ignored))
    return hash_of_file(path, UINTMAX_MAX);
  std::uint64_t hash = 0;
  for (const std::filesystem::path& file : frame_files(path)) hash = hash_of(hash_of_file(file), hash);
  return fmt::format("{:016x}", hash);
}

VideoWorker::Ending VideoWorker::run_or_recall(VideoRequest request,
                                               const std::function<void(FrameBatch&)>& take) {
  if (journal_ == nullptr) return run(std::move(request), take);
  const std::string video = fmt::format("{} {:x}", hash_of_video(request.path), hash_of(serialise(request)));
  std::size_t part = 0;
  const auto next_key = [&] { return fmt::format("{} {}", video, part++); };
  if (journal_->has(video)) {
    journal_->count_resumed();
    FrameBatch batch;
    while (!batch.last) take(batch = parse_frame_batch(journal_->recall(next_key())));
    return {batch.read, ""};
  }
  Ending ending = run(std::move(request), [&](FrameBatch& batch) {
    journal_->keep(next_key(), serialise(batch));
    take(batch);
  });
  if (ending.fault.empty()) journal_->keep(video, "");
  return ending;
}

std::vector<Exam> VideoWorker::analyse(const Video& video, const std::function<void(std::size_t)>& progress) {
  VideoRequest request{video.path, video.whole};
  for (const Video::Listed& one : video.listed) request.frames.push_back(one.frame);
  std::vector<Exam> exams;
  std::uint32_t read = 0;
  const Ending ending = run_or_recall(std::move(request), [&](FrameBatch& batch) {
    for (FrameResult& frame : batch.frames) exams.push_back(exam_of(video, std::move(frame)));
    if (progress) progress(batch.read - std::exchange(read, batch.read));
  });

  const auto beyond = std::ranges::lower_bound(video.listed, ending.frames, {}, &Video::Listed::frame);
  if (ending.fault.empty()) {
    if (beyond == video.listed.end()) return exams;
    throw Error("{}, line {}: {} has no frame {}. It has {}, counted from 0.", video.table.string(),
                beyond->line, video.name, beyond->frame, counted(ending.frames, "frame"));
  }
  const std::string reason =
      fmt::format("the video is incomplete after {}: {}", counted(ending.frames, "frame"), ending.fault);
  const auto lose = [&](std::uint32_t frame) {
    exams.push_back(exam_of(video, {frame, NAN, Status::unreadable, reason}));
  };
  if (beyond == video.listed.end() || beyond->frame != ending.frames) {
    lose(ending.frames);
    exams.back().record.grade.reset();
  }
  for (auto one = beyond; one != video.listed.end(); ++one) lose(one->frame);
  return exams;
}

std::map<std::uint32_t, std::string> VideoWorker::pictures(const std::filesystem::path& path,
                                                           std::vector<std::uint32_t> frames,
                                                           std::vector<double> times) {
  std::map<std::uint32_t, std::string> found;
  if (frames.empty()) return found;
  run({path, false, std::move(frames), true, std::move(times)}, [&](FrameBatch& batch) {
    for (FrameResult& frame : batch.frames) {
      if (!frame.picture.empty()) found[frame.number] = std::move(frame.picture);
    }
  });
  return found;
}

}  // namespace saccade
