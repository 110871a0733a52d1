#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

#include <memory>
#include <string>

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define SACCADE_FFMPEG_FUNCTIONS(EACH) \
  EACH(av_dict_free) EACH(av_dict_set) EACH(av_find_best_stream) EACH(av_frame_alloc) EACH(av_frame_free) \
  EACH(av_frame_get_buffer) EACH(av_frame_make_writable) EACH(av_freep) EACH(av_interleaved_write_frame) \
  EACH(av_log_set_level) EACH(av_malloc) EACH(av_packet_alloc) EACH(av_packet_free) \
  EACH(av_packet_rescale_ts) EACH(av_packet_unref) EACH(av_read_frame) EACH(av_seek_frame) \
  EACH(av_write_trailer) EACH(avcodec_alloc_context3) EACH(avcodec_find_encoder) \
  EACH(avcodec_flush_buffers) EACH(avcodec_free_context) EACH(avcodec_open2) \
  EACH(avcodec_parameters_from_context) EACH(avcodec_parameters_to_context) EACH(avcodec_receive_frame) \
  EACH(avcodec_receive_packet) EACH(avcodec_send_frame) EACH(avcodec_send_packet) \
  EACH(avformat_alloc_context) EACH(avformat_alloc_output_context2) EACH(avformat_close_input) \
  EACH(avformat_find_stream_info) EACH(avformat_free_context) EACH(avformat_index_get_entries_count) \
  EACH(avformat_index_get_entry) EACH(avformat_new_stream) EACH(avformat_open_input) \
  EACH(avformat_write_header) EACH(avio_alloc_context) EACH(avio_close_dyn_buf) EACH(avio_context_free) \
  EACH(avio_open_dyn_buf) EACH(sws_freeContext) EACH(sws_getCoefficients) EACH(sws_getContext) \
  EACH(sws_scale) EACH(sws_setColorspaceDetails)
// clang-format on

namespace saccade {

/// FFmpeg's functions, found when a video first needs them. Linking to them would load over a hundred
/// libraries at the start of every command.
struct Ffmpeg {
#define SACCADE_DECLARE(name) decltype(&::name) name = nullptr;
  SACCADE_FFMPEG_FUNCTIONS(SACCADE_DECLARE)
#undef SACCADE_DECLARE
};
// NOLINTEND(bugprone-macro-parentheses)

/// Throws Error if the libraries are not installed.
[[nodiscard]] const Ffmpeg& ffmpeg();

struct FreeWithFfmpeg {
  void operator()(AVFrame* frame) const { ffmpeg().av_frame_free(&frame); }
  void operator()(AVPacket* packet) const { ffmpeg().av_packet_free(&packet); }
  void operator()(AVCodecContext* codec) const { ffmpeg().avcodec_free_context(&codec); }
  void operator()(SwsContext* scaler) const { ffmpeg().sws_freeContext(scaler); }
  void operator()(AVIOContext* io) const {
    ffmpeg().av_freep(&io->buffer);
    ffmpeg().avio_context_free(&io);
  }
  void operator()(AVFormatContext* format) const {
    format->iformat != nullptr ? ffmpeg().avformat_close_input(&format)
                               : ffmpeg().avformat_free_context(format);
  }
};

template <typename T>
using Owned = std::unique_ptr<T, FreeWithFfmpeg>;

}  // namespace saccade
