#pragma once

#include <csetjmp>

namespace saccade {

/// libjpeg and libpng report a fault by a long jump to `landing`. Returns false if `step` ended that way.
/// The jump runs no destructors, so `step` must own nothing that has one.
template <typename Step>
[[nodiscard]] bool finishes(std::jmp_buf& landing, Step step) {
  if (setjmp(landing) != 0) return false;
  step();
  return true;
}

}  // namespace saccade
