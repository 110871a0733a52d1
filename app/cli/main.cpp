#include <fmt/ranges.h>
#include <csignal>
#include <span>

#include "app/cli/commands.h"
#include "app/cli/terminal.h"

int main(int argc, char** argv) {
  using namespace saccade;
  std::signal(SIGXFSZ, SIG_IGN);  // a file past its quota is then an error like a full disk
  Terminal terminal;
  try {
    const Invocation invocation = parse_command_line({argv + 1, argv + argc});
    Context context{terminal,
                    std::filesystem::read_symlink("/proc/self/exe").parent_path() / "saccade-worker",
                    invocation.threads};
    if (const char* socket = std::getenv("SACCADE_CLUSTER_SOCKET"))
      context.cluster = std::stoi(socket);  // from saccade-cluster
    const ExitStatus status =
        std::visit([&](const auto& command) { return run(command, context); }, invocation.command);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("cannot write to standard output.");
    return status;
  } catch (const Errors& errors) {
    for (const std::string& fault : errors.faults) terminal.step(fault);
    terminal.step(std::string("saccade: ") + errors.what());
  } catch (const std::bad_alloc&) {
    constexpr int kMostWords = 6;
    terminal.step(fmt::format(
        R"(saccade: there is not enough memory for "{}". Split the input, or give fewer --threads.)",
        fmt::join(std::span(argv + 1, std::min(argc - 1, kMostWords)), " ")));
  } catch (const std::exception& fault) {
    terminal.step(std::string("saccade: ") + fault.what());
  }
  return kNothingDone;
}
