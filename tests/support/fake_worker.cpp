// A worker that does what the name of each file says, and answers with that name.
#include <unistd.h>

#include <csignal>
#include <thread>

#include "imaging/analyse/channel.h"

int main() {  // NOLINT(bugprone-exception-escape): the test sees that as a crash
  using namespace saccade;
  const Channel channel(STDIN_FILENO);
  channel.send_bytes("");
  bool doomed = false;
  while (const auto request = channel.receive_request()) {
    if (doomed || request->path == "crash") std::raise(SIGKILL);
    if (request->path == "hang") pause();
    if (request->path == "slow") std::this_thread::sleep_for(std::chrono::milliseconds(200));
    doomed = request->path == "poison";
    channel.send(PhotoResult{{.status = Status::ok, .reason = request->path}, {}, {}});
  }
}
