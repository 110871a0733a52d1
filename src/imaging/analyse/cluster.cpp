#include "imaging/analyse/cluster.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>

namespace saccade {

void analyse_on_cluster(std::span<const PhotoRequest> requests, int socket, const std::string& version,
                        const WorkerOptions& here,
                        const std::function<void(std::size_t, PhotoResult)>& deliver) {
  if (requests.empty()) return;
  const Channel channel(fcntl(socket, F_DUPFD_CLOEXEC, 0));
  const std::jthread sender([&] {
    channel.send_bytes(fmt::format("{} {}", version, requests.size()));
    for (PhotoRequest request : requests) {
      std::error_code ignored;
      request.path = absolute(request.path, ignored);
      channel.send(request);
    }
  });
  try {
    Worker worker(here);
    for (std::size_t i = 0; i < requests.size(); ++i) {
      std::optional<PhotoResult> result = channel.receive_result(Channel::Clock::time_point::max());
      if (!result) throw Error("the cluster stopped. The same command resumes from here.");
      deliver(
          i, result->summary.status == Status::unreadable ? worker.analyse(requests[i]) : std::move(*result));
    }
  } catch (...) {
    shutdown(socket, SHUT_RDWR);  // or the sender would wait for ever
    throw;
  }
}

void relay_photos(const WorkerOptions& options) {
  Worker worker(options);
  const Channel channel(STDIN_FILENO);
  while (const auto request = channel.receive_request()) channel.send(worker.analyse(*request));
}

}  // namespace saccade
