#include "jobs/worker_process.h"
#include "base/error.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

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
  const int fault = posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return fault;
}

}  // namespace

WorkerProcess::WorkerProcess(const std::vector<std::string>& command) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error("cannot start a worker process: {}.", std::strerror(errno));
  }
  channel_ = std::make_unique<Channel>(ends[0]);
  const int fault = spawn(command, ends[1], process_);
  close(ends[1]);
  if (fault != 0)
    throw Error("cannot start a worker process, {}: {}.", command.front(), std::strerror(fault));
  // A worker that never says it is ready must not pass for a folder of unreadable files.
  const std::string refusal =
      channel_->receive(Channel::Clock::now() + kStartLimit).value_or("it ended at once.");
  if (refusal.empty()) return;
  stop();
  throw Error("cannot start a worker process: {}", refusal);
}

void WorkerProcess::stop() const {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

}  // namespace saccade
