#include "imaging/analyse/worker_process.h"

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

#include "imaging/analyse/process_setup.h"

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

WorkerProcess::WorkerProcess(const std::vector<std::string>& command) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error("cannot start a worker process: {}.", std::strerror(errno));
  }
  channel_ = std::make_unique<Channel>(ends[0]);
  const int fault = spawn(command, ends[1], process_);
  close(ends[1]);
  if (fault != 0) throw Error("cannot start a worker process: {}.", std::strerror(fault));
  // A worker that never says it is ready must not pass for a folder of unreadable files.
  if (channel_->receive_bytes(Channel::Clock::now() + kStartLimit)) return;
  stop();
  throw Error("cannot start a worker process: it ended at once.");
}

void WorkerProcess::stop() const {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

void become_worker() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // a hung decoder must not outlive the program
  const rlimit no_core{0, 0};        // a core dump would hold a patient's picture
  setrlimit(RLIMIT_CORE, &no_core);
  prepare_for_pictures();
}

}  // namespace saccade
