#include "imaging/decode/ffmpeg.h"

#include <dlfcn.h>

#include <array>

#include "core/error.h"

namespace saccade {
namespace {

Ffmpeg load() {
  // The first brings libavcodec and libavutil along.
  const std::array names{"libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR),
                         "libswscale.so." AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR)};
  for (const char* name : names) {
    if (dlopen(name, RTLD_LAZY | RTLD_GLOBAL) == nullptr)
      throw Error("video needs FFmpeg's libraries: {}", dlerror());
  }
  const auto find = [](const char* name) {
    if (void* const function = dlsym(RTLD_DEFAULT, name)) return function;
    throw Error("the installed FFmpeg lacks {}", name);
  };
  Ffmpeg functions;
#define SACCADE_FIND(name) functions.name = reinterpret_cast<decltype(functions.name)>(find(#name));
  SACCADE_FFMPEG_FUNCTIONS(SACCADE_FIND)
  functions.av_log_set_level(AV_LOG_QUIET);
  return functions;
}

}  // namespace

const Ffmpeg& ffmpeg() {
  static const Ffmpeg functions = load();
  return functions;
}

}  // namespace saccade
