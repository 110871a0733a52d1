#include "media/decode/overheard.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <mutex>

#include "base/error.h"

namespace saccade {

std::string overheard(const std::function<void()>& step) {
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  // The C library that conda-forge builds against has no memfd_create().
  const int heard = static_cast<int>(syscall(SYS_memfd_create, "overheard", 0));
  if (heard < 0) throw Error("the decoder's warnings cannot be heard ({})", std::strerror(errno));
  const auto restore = [heard](const int* saved) {
    dup2(*saved, STDERR_FILENO);
    close(*saved);
    close(heard);
  };
  const int before = dup(STDERR_FILENO);
  const std::unique_ptr<const int, decltype(restore)> restorer(&before, restore);
  dup2(heard, STDERR_FILENO);
  step();
  std::string text(4096, '\0');
  text.resize(std::max<ssize_t>(0, pread(heard, text.data(), text.size(), 0)));
  return text;
}

}  // namespace saccade
