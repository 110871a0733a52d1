#pragma once

#include <string>
#include <vector>

namespace saccade {

struct Finished {
  int status = -1;
  std::string out;
  std::string err;
};

/// Runs a program from the PATH, with no shell in between.
Finished run_program(std::vector<std::string> command);

inline Finished run_saccade(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), SACCADE_PROGRAM);
  return run_program(std::move(arguments));
}

}  // namespace saccade
