#include "jobs/worker.h"

namespace saccade {

Replies Worker::run(const PictureJob& job, const std::function<void(const Reply&)>& on_reply) {
  // A process that has served other files may have been harmed by one of them or killed from outside, so only
  // a fresh one's death is blamed on this file.
  for (;;) {
    const bool fresh = !process_;
    // Unless it answers in full, it ends with this turn.
    std::unique_ptr<WorkerProcess> process =
        fresh ? std::make_unique<WorkerProcess>(command_) : std::move(process_);
    process->channel().send(job.serialise());
    Replies replies;
    auto deadline = Channel::Clock::now() + time_limit_;
    while (const std::optional<std::string> bytes = process->channel().receive(deadline)) {
      replies.push_back(Reply::parse(*bytes));
      if (replies.back().fatal) throw Error("{}", replies.back().fault);
      if (on_reply) on_reply(replies.back());
      if (replies.back().last) {
        process_ = std::move(process);
        return replies;
      }
      deadline = Channel::Clock::now() + time_limit_;
    }
    const bool late = Channel::Clock::now() >= deadline;
    if (!late && !fresh) continue;
    replies.push_back(
        {.read = replies.empty() ? 0 : replies.back().read,
         .fault = late ? "reading the file took too long" : "the file is damaged and crashed the decoder"});
    return replies;
  }
}

Described photograph_in(Replies replies) {
  Reply& reply = replies.back();
  return reply.items.empty() ? Described{{.reason = reply.fault}} : std::move(reply.items.front());
}

std::map<std::uint32_t, std::string> views_in(Replies replies) {
  std::map<std::uint32_t, std::string> views;
  for (Reply& reply : replies) {
    for (Described& item : reply.items) {
      if (item.pictures.contains("view")) views[item.frame] = std::move(item.pictures["view"]);
    }
  }
  return views;
}

}  // namespace saccade
