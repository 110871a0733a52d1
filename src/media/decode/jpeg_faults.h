#pragma once

#include <array>
#include <cstdio>

// jpeglib.h needs FILE first, and jerror.h needs jpeglib.h.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "base/error.h"
#include "media/decode/long_jump.h"

namespace saccade {

/// Cameras pad between header segments, and by a few bytes before the end. More than that after the pixels
/// means that the decoder lost step with corrupt data.
constexpr int kMostJpegPadding = 16;

/// Turns libjpeg's faults into Error. libjpeg only warns of missing or corrupt data and paints the gap
/// grey, so those warnings are faults too.
class JpegFaults : public jpeg_error_mgr {
 public:
  JpegFaults() : jpeg_error_mgr() {
    jpeg_std_error(this);
    error_exit = give_up;
    emit_message = [](j_common_ptr codec, int level) {
      if (level < 0 && !is_harmless(codec)) give_up(codec);
    };
  }

  template <typename Step>
  void run(Step step) {
    if (finishes(landing_, step)) return;
    if (msg_code == JWRN_JPEG_EOF || msg_code == JWRN_HIT_MARKER) throw Error("the JPEG data is cut short");
    throw Error("the JPEG data is damaged ({})", message_.data());
  }

 private:
  /// Zeros before the end marker, of which the decoder used none. It would have, had they replaced lost data.
  static bool is_filler(j_common_ptr codec) {
    const int skipped = codec->err->msg_parm.i[0];
    if (codec->err->msg_parm.i[1] != JPEG_EOI) return false;
    // The source is in memory, stands at the marker, and begins with bytes that are not zero.
    const JOCTET* marker = reinterpret_cast<j_decompress_ptr>(codec)->src->next_input_byte;
    int zeros = 0;
    while (marker[-1 - zeros] == 0) ++zeros;
    return zeros >= skipped && zeros <= skipped + kMostJpegPadding;
  }

  static bool is_harmless(j_common_ptr codec) {
    const int code = codec->err->msg_code;
    if (code == JWRN_EXTRANEOUS_DATA) {
      return reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number == 0 ||
             codec->err->msg_parm.i[0] <= kMostJpegPadding || is_filler(codec);
    }
    return code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
  }

  [[noreturn]] static void give_up(j_common_ptr codec) {
    auto* self = static_cast<JpegFaults*>(codec->err);
    self->format_message(codec, self->message_.data());
    std::longjmp(self->landing_, 1);
  }

  std::jmp_buf landing_{};
  std::array<char, JMSG_LENGTH_MAX> message_{};
};

}  // namespace saccade
