// saccade-worker: the only program that links image libraries. jobs/worker_process.h says how it is run.

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <vector>

#include "app/worker/demo_pictures.h"
#include "app/worker/serve.h"
#include "extract/encoder/pixels/embedding_network.h"
#include "media/decode/process_setup.h"

int main(int argc, char** argv) {
  using namespace saccade;
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // a hung decoder must not outlive the program
  const rlimit no_core{0, 0};        // a core dump would hold a patient's picture
  setrlimit(RLIMIT_CORE, &no_core);
  prepare_for_pictures();

  const std::vector<std::string> words(argv + 1, argv + argc);
  const Channel channel(STDIN_FILENO);
  try {
    if (words.size() == 3 && words[0] == "serve") {
      serve_jobs(words[1], std::stoi(words[2]), channel);
      return 0;
    }
    if (words.size() == 2 && words[0] == "probe") {
      channel.send("");
      channel.send(std::to_string(EmbeddingNetwork(words[1]).probe()));
      return 0;
    }
    if (words.size() == 5 && words[0] == "draw") {
      draw_demo(words[1], std::stoi(words[2]), std::stoull(words[3]), std::stoi(words[4]), channel);
      return 0;
    }
    std::fputs("saccade starts this program to read pictures. Run saccade instead.\n", stderr);
  } catch (const std::exception& fault) {
    channel.send(fault.what());
  }
  return 2;
}
