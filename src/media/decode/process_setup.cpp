#include "media/decode/process_setup.h"
#include "media/decode/ffmpeg.h"

#include <malloc.h>

#include <opencv2/core/utility.hpp>

namespace saccade {

void prepare_for_pictures() {
  av_log_set_level(AV_LOG_QUIET);
  cv::setNumThreads(0);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // the most that glibc allows
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

}  // namespace saccade
