#include "tests/support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "tests/support/scratch.h"

namespace saccade {

Finished run_program(std::vector<std::string> command) {
  Scratch scratch;
  const fs::path out = scratch.write("out", "");
  const fs::path err = scratch.write("err", "");
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t redirections;
  posix_spawn_file_actions_init(&redirections);
  posix_spawn_file_actions_addopen(&redirections, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&redirections, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
  pid_t process = 0;
  const int fault = posix_spawnp(&process, words[0], &redirections, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&redirections);
  if (fault != 0) return {.err = "cannot start " + command[0]};
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out), read_file(err)};
}

}  // namespace saccade
