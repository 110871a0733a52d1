#include "jobs/cluster.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <thread>

namespace saccade {

void run_on_cluster(std::span<const PictureJob> jobs, const std::string& service, const Context& context,
                    const Deliver& deliver) {
  if (jobs.empty()) return;
  const Channel channel(fcntl(context.cluster.value(), F_DUPFD_CLOEXEC, 0));
  const std::jthread sender([&] {
    channel.send(fmt::format("{} {}", service, jobs.size()));
    for (PictureJob job : jobs) {
      std::error_code ignored;
      job.path = std::filesystem::absolute(job.path, ignored);
      channel.send(job.serialise());
    }
  });
  try {
    Worker here(context, service, context.threads);
    for (const PictureJob& job : jobs) {
      Replies replies;
      while (replies.empty() || !replies.back().last) {
        const std::optional<std::string> bytes = channel.receive();
        if (!bytes) throw Error("the cluster stopped. The same command resumes from here.");
        replies.push_back(Reply::parse(*bytes));
      }
      deliver(replies.back().fault.empty() ? std::move(replies) : here.run(job));
    }
  } catch (...) {
    shutdown(*context.cluster, SHUT_RDWR);  // or the sender would wait for ever
    throw;
  }
}

void relay_jobs(const std::string& service, const Context& context) {
  std::ignore = extractor_served(service);
  const Channel channel(STDIN_FILENO);
  std::vector<PictureJob> jobs;
  while (const auto bytes = channel.receive()) jobs.push_back(PictureJob::parse(*bytes));
  Worker worker(context, service);
  for (const PictureJob& job : jobs) {
    for (const Reply& reply : worker.run(job)) channel.send(reply.serialise());
  }
}

}  // namespace saccade
