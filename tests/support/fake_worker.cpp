// A worker that does what the name of each file says, and answers with that name.
#include <unistd.h>

#include <csignal>
#include <thread>
#include "jobs/worker.h"

int main() {  // NOLINT(bugprone-exception-escape): the test sees that as a crash
  using namespace saccade;
  const Channel channel(STDIN_FILENO);
  channel.send("");
  bool doomed = false;
  while (const auto bytes = channel.receive()) {
    const std::string name = PictureJob::parse(*bytes).path;
    if (name == "torn") channel.send(Reply{{Described{{Status::ok}}}, 1, false}.serialise());
    if (doomed || name == "crash" || name == "torn") std::raise(SIGKILL);
    if (name == "hang") pause();
    if (name == "slow") std::this_thread::sleep_for(std::chrono::milliseconds(200));
    doomed = name == "poison";
    channel.send(Reply{{Described{{Status::ok, name}}}, 1}.serialise());
  }
}
