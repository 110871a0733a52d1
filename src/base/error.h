#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace saccade {

/// A fault in what the user gave us. The message names the place, the cause and, if there is one, the way
/// out.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Several faults in one input, and what came of them.
class Errors : public Error {
 public:
  Errors(std::vector<std::string> each, std::string_view outcome)
      : Error("{}", outcome), faults(std::move(each)) {}

  std::vector<std::string> faults;
};

}  // namespace saccade
