// FFmpeg's demuxers and decoders. They are handed bytes and never a name, so nothing can be taken for an
// address or a pattern, and formats that refer to other files are not allowed.

#include <map>
#include <set>

#include "base/error.h"
#include "media/decode/complaints.h"
#include "media/decode/container_check.h"
#include "media/decode/decoders.h"
#include "media/decode/ffmpeg.h"
#include "media/decode/joined_streams.h"

namespace saccade {
namespace {

bool is_key(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_KEY  // since FFmpeg 6.1
  return (frame.flags & AV_FRAME_FLAG_KEY) != 0;
#else
  return frame.key_frame != 0;
#endif
}

/// How the track says that its frames are to be turned, as an EXIF orientation.
int orientation_of(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 102)
  const AVPacketSideData* data = av_packet_side_data_get(
      stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  const std::uint8_t* matrix = data == nullptr ? nullptr : data->data;
#else
  const std::uint8_t* matrix = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#endif
  const double anticlockwise =
      matrix == nullptr ? 0 : av_display_rotation_get(reinterpret_cast<const std::int32_t*>(matrix));
  return std::isnan(anticlockwise) ? 1 : std::array{1, 8, 3, 6}[(std::lround(anticlockwise / 90) + 4) % 4];
}

constexpr const char* kFormats = "mov,avi,mpeg,mpegts,mpegvideo,matroska,asf,flv,mxf,m4v,h264,hevc";
constexpr int kBufferBytes = 1 << 16;
constexpr std::int64_t kMostFramePixels = 40'000'000;

class StreamFrames : public FrameSource {
 public:
  StreamFrames(const std::filesystem::path& path, std::span<const Extent> extents, int threads)
      : bytes_(path, extents) {
    listen_to_ffmpeg();
    open_container();
    const AVCodec* decoder = nullptr;
    const int index = av_find_best_stream(format_.get(), AVMEDIA_TYPE_VIDEO, -1, -1, &decoder, 0);
    if (index < 0) throw Error("the file holds no video that can be decoded");
    stream_ = format_->streams[index];
    codec_.reset(avcodec_alloc_context3(decoder));
    avcodec_parameters_to_context(codec_.get(), stream_->codecpar);
    codec_->pkt_timebase = stream_->time_base;
    codec_->opaque = &of_decoder_;
    codec_->thread_type = FF_THREAD_FRAME;  // with threads for slices, H.264 does not look for missing ones
    codec_->max_pixels = kMostFramePixels;
    // Small frames decode faster than they are described, and need no threads of their own. Other decoders
    // than these may leave part of a damaged frame unwritten without a word, so threads would change it.
    const bool tells_of_gaps = decoder->id == AV_CODEC_ID_H264 || decoder->id == AV_CODEC_ID_MPEG4;
    const bool large = std::max(codec_->width, codec_->height) > kMostFrameSide;
    codec_->thread_count = large && tells_of_gaps ? std::min(threads, 8) : 1;
    if (avcodec_open2(codec_.get(), decoder, nullptr) < 0)
      throw Error("the video is too large, or its encoding is not supported");
    of_decoder_ = 0;  // no frame has been read yet
  }

  std::optional<VideoFrame> next(bool want_pixels) override {
    std::optional<VideoFrame> frame = decode(want_pixels);
    if (codec_->thread_count > 1 && (of_decoder_ > 0 || (frame && !frame->fault.empty())))
      throw NeedsOneThread();
    if (frame) return frame;
    if (is_cut_short()) throw Error("the file is cut short");
    if ((of_container_ > 0 &&
         !joined_.has_gaps_only_at_seams(bytes_, transport_packet_size(), stream_->id)) ||
        of_decoder_ > 0 || !damaged_stamps_.empty() || has_holes())
      throw Error("the file is damaged or cut short, and frames were lost");
    // A single picture is a cover.
    if (std::ranges::any_of(other_tracks_, [](const auto& track) { return track.second > 1; }))
      throw Error("the file holds a further video track, which was not read; save each as its own file");
    return std::nullopt;
  }

  std::optional<VideoFrame> seek(double seconds) override {
    if (!first_stamp_ && (!decode(false) || !first_stamp_)) return std::nullopt;
    constexpr double kFramesWorthASeek = 100;
    if (seconds < seconds_ || (seconds - seconds_) * av_q2d(stream_->avg_frame_rate) > kFramesWorthASeek) {
      if (is_transport_stream() && !one_clock_) {
        if (JoinedStreams::clock_restarts(*format_, stream_->index, static_cast<std::int64_t>(bytes_.size())))
          return std::nullopt;
        one_clock_ = true;
      }
      const std::int64_t stamp = *first_stamp_ + std::llround(seconds / av_q2d(stream_->time_base));
      if (av_seek_frame(format_.get(), stream_->index, stamp, AVSEEK_FLAG_BACKWARD) < 0) return std::nullopt;
      avcodec_flush_buffers(codec_.get());
      // Pictures that lean on ones before the key frame would come out wrong.
      if (!decode(false) || !is_key(*frame_)) return std::nullopt;
    }
    while (seconds_ < seconds) {
      if (!decode(false)) return std::nullopt;
    }
    if (seconds_ != seconds) return std::nullopt;
    return VideoFrame{to_rgb(), seconds};
  }

 private:
  static constexpr int kMostFaults = 100'000;

  [[nodiscard]] bool is_transport_stream() const {
    return format_->iformat->name == std::string_view("mpegts");
  }

  /// 188, or 192 with a time stamp, or 204 with parity bytes.
  [[nodiscard]] std::int64_t transport_packet_size() const {
    std::int64_t size = 0;
    av_opt_get_int(format_.get(), "ts_packetsize", AV_OPT_SEARCH_CHILDREN, &size);
    return std::max<std::int64_t>(188, size);
  }

  static int read_bytes(void* self, std::uint8_t* buffer, int size) {
    StreamFrames& frames = *static_cast<StreamFrames*>(self);
    const std::size_t count =
        frames.bytes_.read(frames.position_, std::span(reinterpret_cast<char*>(buffer), size));
    frames.position_ += count;
    if (count > 0) return static_cast<int>(count);
    return frames.position_ < frames.bytes_.size() ? AVERROR(EIO) : AVERROR_EOF;
  }

  static std::int64_t seek_bytes(void* self, std::int64_t offset, int whence) {
    StreamFrames& frames = *static_cast<StreamFrames*>(self);
    if (whence == AVSEEK_SIZE) return static_cast<std::int64_t>(frames.bytes_.size());
    if (whence != SEEK_SET || offset < 0) return AVERROR(EINVAL);
    frames.position_ = offset;
    return offset;
  }

  void open_container() {
    io_.reset(avio_alloc_context(static_cast<unsigned char*>(av_malloc(kBufferBytes)), kBufferBytes, 0, this,
                                 read_bytes, nullptr, seek_bytes));
    AVFormatContext* format = avformat_alloc_context();
    format->pb = io_.get();
    AVDictionary* options = nullptr;
    av_dict_set(&options, "format_whitelist", kFormats, 0);
    av_dict_set(&options, "protocol_whitelist", "none", 0);
    const int status = avformat_open_input(&format, "", nullptr, &options);  // frees the context if it fails
    av_dict_free(&options);
    if (status < 0)
      throw Error(
          "this is not an MP4, AVI, MPEG, Matroska, WMV, FLV, MXF or DICOM video, or it is cut short before "
          "its index");
    format_.reset(format);
    format->opaque = &of_container_;  // only now, since what is said of the header is mostly about tags
    avformat_find_stream_info(format, nullptr);
  }

  std::optional<VideoFrame> decode(bool want_pixels) {
    for (int status = 0; (status = avcodec_receive_frame(codec_.get(), frame_.get())) != AVERROR_EOF;) {
      if (status == 0) return take_frame(want_pixels);
      status == AVERROR(EAGAIN) ? feed() : void(++of_decoder_);
      if (of_decoder_ > kMostFaults) break;
    }
    return std::nullopt;
  }

  /// Gives the decoder the next packet of the stream, or tells it that there are no more.
  void feed() {
    for (;; av_packet_unref(packet_.get())) {
      if (const int status = av_read_frame(format_.get(), packet_.get()); status < 0) {
        of_container_ += status == AVERROR_EOF ? 0 : 1;
        avcodec_send_packet(codec_.get(), nullptr);
        return;
      }
      if (const std::int64_t stamp = packet_->pts != AV_NOPTS_VALUE ? packet_->pts : packet_->dts;
          stamp != AV_NOPTS_VALUE) {
        const AVRational base = format_->streams[packet_->stream_index]->time_base;
        latest_ = std::max(
            latest_, (static_cast<double>(stamp) + static_cast<double>(packet_->duration)) * av_q2d(base));
      }
      if (packet_->size == 0) continue;
      if (packet_->stream_index == stream_->index) return send_packet();
      if (const AVStream& other = *format_->streams[packet_->stream_index];
          other.codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
          (other.disposition & AV_DISPOSITION_ATTACHED_PIC) == 0)
        ++other_tracks_[other.index];
    }
  }

  void send_packet() {
    of_container_ += (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0 ? 1 : 0;
    if (is_transport_stream() && !one_clock_) joined_.follow(*packet_);
    const int before = of_decoder_;
    if (avcodec_send_packet(codec_.get(), packet_.get()) < 0) ++of_decoder_;
    // One thread decodes the packet at once, so the blame can pass to its frame.
    if (codec_->thread_count == 1 && packet_->pts != AV_NOPTS_VALUE && of_decoder_.exchange(before) > before)
      damaged_stamps_.insert(packet_->pts);
    av_packet_unref(packet_.get());
  }

  /// Whether the container promised more than the file holds. A count of frames that is merely wrong, as
  /// when frames were dropped in recording, is no such sign.
  [[nodiscard]] bool is_cut_short() {
    const std::string_view name = format_->iformat->name;
    // FLV does not say how long its last frame lasts.
    const double slack = 0.25 + (name == "flv" ? av_q2d(av_inv_q(stream_->r_frame_rate)) : 0);
    if (name.starts_with("matroska") || name == "flv" || name == "mxf")
      return format_->duration > 0 && latest_ + slack < static_cast<double>(format_->duration) / AV_TIME_BASE;
    if (is_transport_stream()) return bytes_.size() % transport_packet_size() != 0;
    for (int i = 0; name.starts_with("mov") && i < avformat_index_get_entries_count(stream_); ++i) {
      const AVIndexEntry* entry = avformat_index_get_entry(stream_, i);
      if (static_cast<std::uint64_t>(entry->pos + entry->size) > bytes_.size()) return true;
    }
    return false;
  }

  [[nodiscard]] bool has_holes() {
    const std::string_view name = format_->iformat->name;
    if (name == "avi") return !avi_is_whole(bytes_);
    if (name == "asf") return !asf_is_whole(bytes_, format_->packet_size);
    return name.starts_with("mov") && !mp4_fragments_are_whole(bytes_);
  }

  VideoFrame take_frame(bool want_pixels) {
    VideoFrame taken;
    if (const std::int64_t stamp = frame_->best_effort_timestamp; stamp != AV_NOPTS_VALUE) {
      if (!first_stamp_) first_stamp_ = stamp;
      seconds_ =
          (static_cast<double>(stamp) - static_cast<double>(*first_stamp_)) * av_q2d(stream_->time_base);
    } else if (first_stamp_ && stream_->avg_frame_rate.num > 0) {
      seconds_ += 1 / av_q2d(stream_->avg_frame_rate);
    }
    taken.seconds = seconds_;
    if (damaged_stamps_.erase(frame_->pts) > 0 || frame_->decode_error_flags != 0 ||
        (frame_->flags & AV_FRAME_FLAG_CORRUPT) != 0)
      taken.fault = "the frame is damaged or cut short";
    if (want_pixels) taken.pixels = to_rgb();
    return taken;
  }

  cv::Mat3b to_rgb() {
    const cv::Size size = reduced_frame_size({frame_->width, frame_->height}, most_side);
    const std::array<int, 5> layout{frame_->width, frame_->height, frame_->format, frame_->colorspace,
                                    frame_->color_range};
    if (std::exchange(layout_, layout) != layout) {
      scaler_.reset(sws_getContext(frame_->width, frame_->height, static_cast<AVPixelFormat>(frame_->format),
                                   size.width, size.height, AV_PIX_FMT_RGB24, SWS_AREA, nullptr, nullptr,
                                   nullptr));
      if (!scaler_) throw Error("the video's kind of pixel is not supported");
      const int* matrix = sws_getCoefficients(frame_->colorspace);
      sws_setColorspaceDetails(scaler_.get(), matrix, frame_->color_range == AVCOL_RANGE_JPEG ? 1 : 0, matrix,
                               1, 0, 1 << 16, 1 << 16);
    }
    // The scaler writes whole vectors, so rows are padded.
    cv::Mat3b padded(size.height + 1, (size.width + 63) / 32 * 32);
    const std::array<std::uint8_t*, 4> planes{padded.data};
    const std::array<int, 4> strides{static_cast<int>(padded.step)};
    sws_scale(scaler_.get(), frame_->data, frame_->linesize, 0, frame_->height, planes.data(),
              strides.data());
    return upright({padded({{}, size}), size}, orientation_of(*stream_)).pixels;
  }

  Complaints of_container_ = 0;
  Complaints of_decoder_ = 0;  ///< Its threads may complain until it is freed, so this comes before it.
  ExtentReader bytes_;
  std::uint64_t position_ = 0;
  Owned<AVIOContext> io_;
  Owned<AVFormatContext> format_;
  AVStream* stream_ = nullptr;
  Owned<AVCodecContext> codec_;
  Owned<AVPacket> packet_{av_packet_alloc()};
  Owned<AVFrame> frame_{av_frame_alloc()};
  Owned<SwsContext> scaler_;
  std::array<int, 5> layout_{};
  std::set<std::int64_t> damaged_stamps_;    ///< Of frames that have not come out yet.
  std::map<int, std::size_t> other_tracks_;  ///< How many packets each has had.
  double latest_ = 0;                        ///< The end of the last packet of any stream, in seconds.
  JoinedStreams joined_;
  bool one_clock_ = false;  ///< It is known to be one recording, so times can be sought.
  std::optional<std::int64_t> first_stamp_;
  double seconds_ = NAN;
};

}  // namespace

std::unique_ptr<FrameSource> open_stream(const std::filesystem::path& path, std::span<const Extent> extents,
                                         int threads) {
  return std::make_unique<StreamFrames>(path, extents, threads);
}

}  // namespace saccade
