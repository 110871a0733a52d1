#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace saccade {

/// A fault in what the user gave us. The message names the place, the cause and, if there is one, the way
/// out.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace saccade
