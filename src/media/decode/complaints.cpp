#include "media/decode/complaints.h"

#include <algorithm>
#include <cstring>
#include <mutex>

#include "media/decode/ffmpeg.h"

namespace saccade {
namespace {

bool is_complaint(int level, const char* message) {
  const auto says = [&](std::initializer_list<const char*> phrases) {
    return std::ranges::any_of(phrases,
                               [&](const char* phrase) { return std::strstr(message, phrase) != nullptr; });
  };
  // Of these errors, the first two are about notes beside the picture, and the last follows any lossless
  // edit.
  if (level <= AV_LOG_ERROR) return !says({"APP fields", "SEI", "mmco: unref short"});
  return level <= AV_LOG_INFO && says({"concealing", "corrupt", "damaged"});
}

void hear(void* context, int level, const char* message, va_list /*arguments*/) {
  if (context == nullptr || !is_complaint(level, message)) return;
  const AVClass* kind = *static_cast<const AVClass**>(context);
  void* complaints = kind == avformat_get_class()  ? static_cast<AVFormatContext*>(context)->opaque
                     : kind == avcodec_get_class() ? static_cast<AVCodecContext*>(context)->opaque
                                                   : nullptr;
  if (complaints != nullptr) ++*static_cast<Complaints*>(complaints);
}

}  // namespace

void listen_to_ffmpeg() {
  static std::once_flag once;
  std::call_once(once, av_log_set_callback, hear);
}

}  // namespace saccade
