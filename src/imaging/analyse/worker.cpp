#include "imaging/analyse/worker.h"

#include <unistd.h>

#include "imaging/analyse/analyse_photo.h"
#include "imaging/retina/shipped.h"

namespace saccade {

PhotoResult Worker::analyse(const PhotoRequest& request) {
  // A process that has served other files may have been harmed by one of them or killed from outside, so
  // only a fresh one's death is blamed on this file.
  for (;;) {
    const bool fresh = !process_;
    if (fresh) process_.emplace(options_.command);
    const auto deadline = Channel::Clock::now() + options_.time_limit;
    process_->channel().send(request);
    if (auto result = process_->channel().receive_result(deadline)) return std::move(*result);
    process_.reset();
    if (Channel::Clock::now() >= deadline) return {{.reason = "reading the file took too long"}, {}, {}};
    if (fresh) return {{.reason = "the file is damaged and crashed the decoder"}, {}, {}};
  }
}

void serve_photos(DetectorSet set) {
  become_worker();
  Detectors detectors(set, shipped_weights);
  const Channel channel(STDIN_FILENO);
  channel.send_bytes("");
  while (const auto request = channel.receive_request()) channel.send(analyse_photo(*request, detectors));
}

}  // namespace saccade
