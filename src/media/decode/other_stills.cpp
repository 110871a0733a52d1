#include <cstring>
#include <opencv2/imgproc.hpp>

#include "base/error.h"
#include "base/text.h"
#include "media/decode/complaints.h"
#include "media/decode/decoders.h"
#include "media/decode/ffmpeg.h"
#include "media/decode/row_reducer.h"

namespace saccade {

// BMP, PPM and WebP, which FFmpeg's decoders read.
namespace {

std::uint32_t length_at(std::string_view bytes, std::size_t at) {
  std::uint32_t length = 0;
  for (std::size_t i = std::min(at + 4, bytes.size()); i-- > at;)
    length = length << 8U | static_cast<unsigned char>(bytes[i]);
  return length;
}

Owned<AVFrame> decoded_still(std::string_view bytes, AVCodecID id) {
  listen_to_ffmpeg();
  Complaints complaints = 0;
  const AVCodec* decoder = avcodec_find_decoder(id);
  const Owned<AVCodecContext> codec(avcodec_alloc_context3(decoder));
  const Owned<AVPacket> packet(av_packet_alloc());
  Owned<AVFrame> frame(av_frame_alloc());
  codec->opaque = &complaints;
  codec->max_pixels = kMaxPixels;
  if (avcodec_open2(codec.get(), decoder, nullptr) < 0 ||
      av_new_packet(packet.get(), static_cast<int>(bytes.size())) < 0)
    throw Error("the picture could not be decoded");
  std::memcpy(packet->data, bytes.data(), bytes.size());
  if (avcodec_send_packet(codec.get(), packet.get()) < 0 ||
      avcodec_receive_frame(codec.get(), frame.get()) < 0 || complaints > 0)
    throw Error("the picture is damaged, cut short, animated, or over {} megapixels", kMaxPixels / 1'000'000);
  return frame;
}

/// RGBA of 8 bits, or RGB of 16.
cv::Mat samples_in(const AVFrame& frame) {
  const auto format = static_cast<AVPixelFormat>(frame.format);
  const bool deep = format == AV_PIX_FMT_RGB48BE || format == AV_PIX_FMT_RGB48LE;
  const Owned<SwsContext> scaler(sws_getContext(
      frame.width, frame.height, format, frame.width, frame.height, deep ? AV_PIX_FMT_RGB48 : AV_PIX_FMT_RGBA,
      SWS_BILINEAR | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND, nullptr, nullptr, nullptr));
  if (!scaler) throw Error("the picture's kind of pixel is not supported");
  // The scaler writes whole vectors, so rows are padded.
  const cv::Mat padded(frame.height + 1, (frame.width + 63) / 32 * 32, deep ? CV_16UC3 : CV_8UC4);
  const std::array<std::uint8_t*, 4> planes{padded.data};
  const std::array<int, 4> strides{static_cast<int>(padded.step)};
  sws_scale(scaler.get(), frame.data, frame.linesize, 0, frame.height, planes.data(), strides.data());
  return padded({0, 0, frame.width, frame.height});
}

}  // namespace

Photograph decode_by_ffmpeg(std::string_view bytes, Format format, ReadOptions options) {
  // Their decoders make up what is missing.
  if ((format == Format::webp && length_at(bytes, 4) > bytes.size() - 8) ||
      (format == Format::bmp && length_at(bytes, 2) > bytes.size()))
    throw Error("the picture is cut short");
  const Owned<AVFrame> frame = decoded_still(bytes, format == Format::bmp   ? AV_CODEC_ID_BMP
                                                    : format == Format::ppm ? AV_CODEC_ID_PPM
                                                                            : AV_CODEC_ID_WEBP);
  RowReducer reducer(frame->width, frame->height, options);
  const cv::Mat samples = samples_in(*frame);
  if (format == Format::ppm && bytes[1] == '6' && bytes.size() >= 6 * samples.total() * samples.elemSize1() &&
      bytes.size() > 4096)
    throw Error("{}", kSeveralPictures);
  cv::Mat row;
  for (int y = 0; y < samples.rows; ++y) {
    samples.row(y).copyTo(row);
    if (samples.channels() == 4) {
      cv::cvtColor(row, row, cv::COLOR_RGBA2mRGBA);
      cv::cvtColor(row, row, cv::COLOR_RGBA2RGB);
      row.convertTo(row, CV_16U);
    }
    reducer.add({row.ptr<std::uint16_t>(), 3 * row.total()});
  }
  const AVFrameSideData* profile = av_frame_get_side_data(frame.get(), AV_FRAME_DATA_ICC_PROFILE);
  const AVDictionaryEntry* orientation = av_dict_get(frame->metadata, "Orientation", nullptr, 0);
  return upright(
      reducer.finish(8 * static_cast<int>(samples.elemSize1()),
                     profile == nullptr
                         ? ""
                         : std::string_view(reinterpret_cast<const char*>(profile->data), profile->size)),
      orientation == nullptr ? 1 : static_cast<int>(parse_number(trimmed(orientation->value)).value_or(1)));
}

}  // namespace saccade
