#include "media/decode/encode_video.h"

#include "base/error.h"
#include "media/decode/ffmpeg.h"

namespace saccade {
namespace {

void check(int status) {
  if (status < 0) throw Error("FFmpeg could not encode the video (error {}).", status);
}

Owned<AVCodecContext> open_encoder(cv::Size size, double frames_a_second, Codec wanted) {
  const AVCodec* x264 = wanted == Codec::h264 ? avcodec_find_encoder_by_name("libx264") : nullptr;
  const AVCodec* encoder = x264 != nullptr ? x264 : avcodec_find_encoder(AV_CODEC_ID_MPEG4);
  Owned<AVCodecContext> codec(avcodec_alloc_context3(encoder));
  std::tie(codec->width, codec->height, codec->pix_fmt) =
      std::tuple(size.width, size.height, AV_PIX_FMT_YUV420P);
  codec->time_base = av_d2q(1 / frames_a_second, 30'000);
  codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  if (x264 == nullptr) codec->qmin = codec->qmax = 3;
  AVDictionary* options = nullptr;
  av_dict_parse_string(&options, "preset=veryfast,crf=18", "=", ",", 0);  // others pass these over
  const int status = avcodec_open2(codec.get(), encoder, &options);
  av_dict_free(&options);
  check(status);
  return codec;
}

}  // namespace

std::string encode_mp4(int frames, double frames_a_second, const std::function<cv::Mat3b(int)>& frame_at,
                       Codec wanted) {
  const cv::Mat3b first = frame_at(0);
  const cv::Size size = first.size();
  const Owned<AVCodecContext> codec = open_encoder(size, frames_a_second, wanted);
  AVFormatContext* made = nullptr;
  check(avformat_alloc_output_context2(&made, nullptr, "mp4", nullptr));
  const Owned<AVFormatContext> format(made);
  AVStream* stream = avformat_new_stream(made, nullptr);
  check(avcodec_parameters_from_context(stream->codecpar, codec.get()));
  check(avio_open_dyn_buf(&format->pb));
  format->pb->seekable = AVIO_SEEKABLE_NORMAL;  // a buffer in memory is, though it does not say so
  check(avformat_write_header(made, nullptr));

  const Owned<AVFrame> frame(av_frame_alloc());
  std::tie(frame->width, frame->height, frame->format) =
      std::tuple(size.width, size.height, AV_PIX_FMT_YUV420P);
  check(av_frame_get_buffer(frame.get(), 0));
  const Owned<AVPacket> packet(av_packet_alloc());
  const Owned<SwsContext> scaler(sws_getContext(size.width, size.height, AV_PIX_FMT_RGB24, size.width,
                                                size.height, AV_PIX_FMT_YUV420P, SWS_AREA, nullptr, nullptr,
                                                nullptr));
  for (int number = 0; number <= frames; ++number) {
    if (number < frames) {
      const cv::Mat3b pixels = number == 0 ? first : frame_at(number);
      const std::array<const std::uint8_t*, 4> planes{pixels.data};
      const std::array<int, 4> strides{static_cast<int>(pixels.step)};
      check(av_frame_make_writable(frame.get()));
      sws_scale(scaler.get(), planes.data(), strides.data(), 0, size.height, frame->data, frame->linesize);
      frame->pts = number;
    }
    check(avcodec_send_frame(codec.get(), number < frames ? frame.get() : nullptr));
    while (avcodec_receive_packet(codec.get(), packet.get()) == 0) {
      packet->duration = 1;
      av_packet_rescale_ts(packet.get(), codec->time_base, stream->time_base);
      check(av_interleaved_write_frame(made, packet.get()));
    }
  }
  check(av_write_trailer(made));
  std::uint8_t* bytes = nullptr;
  const int length = avio_close_dyn_buf(format->pb, &bytes);
  std::string file(reinterpret_cast<char*>(bytes), length);
  av_freep(&bytes);
  return file;
}

}  // namespace saccade
