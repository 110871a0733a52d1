#include "imaging/analyse/worker.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "imaging/analyse/analyse_photo.h"
#include "imaging/analyse/process_setup.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {

constexpr std::chrono::seconds kStartLimit(120);

/// Returns 0 or an errno. The child's output is discarded, since decoders write to it as they please.
int spawn(std::vector<std::string> command, int socket, pid_t& process) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  const int fault = posix_spawn(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return fault;
}

}  // namespace

void Worker::start() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error("cannot start a worker process: {}.", std::strerror(errno));
  }
  channel_ = std::make_unique<Channel>(ends[0]);
  const int fault = spawn(options_.command, ends[1], process_);
  close(ends[1]);
  if (fault != 0) process_ = 0;
  // A worker that never says it is ready must not pass for a folder of unreadable files.
  if (fault != 0 || !channel_->receive_result(Channel::Clock::now() + kStartLimit)) {
    stop();
    throw Error("cannot start a worker process: {}.", fault != 0 ? std::strerror(fault) : "it ended at once");
  }
}

void Worker::stop() {
  channel_.reset();
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  waitpid(std::exchange(process_, 0), nullptr, 0);
}

PhotoResult Worker::analyse(const PhotoRequest& request) {
  // A process that has served other files may have been harmed by one of them or killed from outside, so
  // only a fresh one's death is blamed on this file.
  for (;;) {
    const bool fresh = !channel_;
    if (fresh) start();
    const auto deadline = Channel::Clock::now() + options_.time_limit;
    channel_->send(request);
    if (auto result = channel_->receive_result(deadline)) return std::move(*result);
    stop();
    if (Channel::Clock::now() >= deadline) return {{.reason = "reading the file took too long"}, {}, {}};
    if (fresh) return {{.reason = "the file is damaged and crashed the decoder"}, {}, {}};
  }
}

void serve_photos(DetectorSet set) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // a hung decoder must not outlive the program
  const rlimit no_core{0, 0};        // a core dump would hold a patient's picture
  setrlimit(RLIMIT_CORE, &no_core);
  prepare_for_pictures();
  Detectors detectors(set, shipped_weights);
  const Channel channel(STDIN_FILENO);
  channel.send(PhotoResult{});
  while (const auto request = channel.receive_request()) channel.send(analyse_photo(*request, detectors));
}

}  // namespace saccade
