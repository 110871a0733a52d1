#include "media/decode/joined_streams.h"

#include <algorithm>
#include <utility>

namespace saccade {

/// FFmpeg takes a long step back for the wrapping of the 33-bit clock, which makes it a day forward.
static bool restarts(std::int64_t step) {
  constexpr std::int64_t kSixHours = std::int64_t{6} * 3600 * 90'000;
  return step < 0 || step > kSixHours;
}

void JoinedStreams::follow(AVPacket& packet) {
  if (packet.dts != AV_NOPTS_VALUE) {
    const std::int64_t step = last_stamp_ ? packet.dts + shift_ - *last_stamp_ : step_;
    if (restarts(step) && (packet.flags & AV_PKT_FLAG_KEY) != 0) {
      shift_ += step_ - step;
      seams_.push_back(packet.pos);
    } else if (step > 0) {
      step_ = step;
    }
    last_stamp_ = packet.dts += shift_;
  }
  if (packet.pts != AV_NOPTS_VALUE) packet.pts += shift_;
}

bool JoinedStreams::has_gaps_only_at_seams(ExtentReader& bytes, std::int64_t packet_size, int track) const {
  constexpr std::int64_t kAtOnce = 4096;
  const std::int64_t prefix = packet_size == 192 ? 4 : 0;
  std::string block;
  int counter = -1;
  for (std::int64_t at = 0; !seams_.empty() && std::cmp_less_equal(at + packet_size, bytes.size());
       at += packet_size) {
    const std::int64_t within = at % (kAtOnce * packet_size);
    if (within == 0) block = bytes.read(at, kAtOnce * packet_size);
    const auto byte = [&](int i) -> int { return static_cast<unsigned char>(block.at(within + prefix + i)); };
    if (byte(0) != 0x47 || byte(1) >= 0x80) return false;
    const bool has_payload = byte(3) / 16 % 2 == 1;
    if (byte(1) % 32 * 256 + byte(2) != track || !has_payload) continue;
    const auto seam = std::ranges::lower_bound(seams_, at - packet_size);
    const bool may_jump = counter < 0 || (seam != seams_.end() && *seam <= at + packet_size);
    if ((std::exchange(counter, byte(3) % 16) + 1) % 16 != byte(3) % 16 && !may_jump) return false;
  }
  return !seams_.empty();
}

bool JoinedStreams::clock_restarts(AVFormatContext& format, int stream, std::int64_t file_size) {
  constexpr std::int64_t kStep = 1 << 13;
  const Owned<AVPacket> packet(av_packet_alloc());
  std::int64_t latest = AV_NOPTS_VALUE;
  // Each sample is so near the one before that a second recording cannot have caught up with the first.
  for (std::int64_t at = 0; at < file_size; at += kStep + std::min(at / 4, (file_size - at) / 2)) {
    if (av_seek_frame(&format, -1, at, AVSEEK_FLAG_BYTE) < 0) return true;
    std::int64_t stamp = AV_NOPTS_VALUE;
    for (; stamp == AV_NOPTS_VALUE && av_read_frame(&format, packet.get()) >= 0;
         av_packet_unref(packet.get())) {
      if (packet->stream_index == stream) stamp = packet->dts;
    }
    if (stamp == AV_NOPTS_VALUE) continue;
    if (latest != AV_NOPTS_VALUE && restarts(stamp - latest)) return true;
    latest = stamp;
  }
  return false;
}

}  // namespace saccade
