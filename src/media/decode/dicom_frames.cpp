#include "base/error.h"
#include "base/text.h"
#include "media/decode/decoders.h"
#include "media/dicom_outline.h"

namespace saccade {
namespace {

/// A multi-frame DICOM file, read a frame at a time.
class DicomFrames : public FrameSource {
 public:
  DicomFrames(const std::filesystem::path& path, DicomOutline outline)
      : outline_(std::move(outline)),
        decoder_(dicom_frame_decoder(path, outline_)),
        bytes_(path, outline_.pixels) {
    const auto milliseconds = parse_number(outline_.text(dicom::kFrameTime));
    frame_seconds_ =
        milliseconds ? *milliseconds / 1000 : 1 / parse_number(outline_.text(dicom::kCineRate)).value_or(NAN);
  }

  std::optional<VideoFrame> next(bool want_pixels) override {
    if (number_ >= outline_.frames()) return std::nullopt;
    const std::uint64_t start = position_;
    const std::uint64_t size = outline_.encapsulated ? next_fragments() : outline_.native_frame_bytes();
    if (size == 0 || start + size > bytes_.size()) throw Error("the file is cut short");
    position_ += size;
    VideoFrame frame{.seconds =
                         std::isfinite(frame_seconds_) ? frame_seconds_ * static_cast<double>(number_) : NAN};
    ++number_;
    try {
      if (want_pixels) frame.pixels = as_frame(decoder_(bytes_.read(start, size)));
    } catch (const Error& fault) {
      frame.fault = fault.what();
    }
    return frame;
  }

 private:
  /// The size of the next frame: its fragments run up to one that starts a new JPEG or JPEG 2000 stream.
  std::uint64_t next_fragments() {
    const bool one_each = outline_.text(dicom::kTransferSyntax) == dicom::kRunLength;
    std::uint64_t size = 0;
    for (; fragment_ < outline_.pixels.size(); size += outline_.pixels[fragment_++].size) {
      const std::string head = bytes_.read(position_ + size, 3);
      if (size > 0 && (one_each || head == "\xFF\xD8\xFF" || head == "\xFF\x4F\xFF")) break;
    }
    return size;
  }

  DicomOutline outline_;
  DicomFrameDecoder decoder_;
  ExtentReader bytes_;
  double frame_seconds_;
  std::size_t number_ = 0;
  std::size_t fragment_ = 0;
  std::uint64_t position_ = 0;
};

/// MPEG in DICOM, whose container knows better than the stream whether all of it is there.
class WrappedStream : public FrameSource {
 public:
  WrappedStream(std::unique_ptr<FrameSource> stream, std::string fault)
      : stream_(std::move(stream)), fault_(std::move(fault)) {}

  std::optional<VideoFrame> next(bool want_pixels) override {
    std::optional<VideoFrame> frame = stream_->next(want_pixels);
    if (!frame && !fault_.empty()) throw Error("{}", fault_);
    return frame;
  }

 private:
  std::unique_ptr<FrameSource> stream_;
  std::string fault_;
};

}  // namespace

std::unique_ptr<FrameSource> open_dicom_frames(const std::filesystem::path& path, int threads) {
  DicomOutline outline = outline_dicom(path);
  if (outline.pixels.empty()) throw Error("{}", outline.fault);
  const std::string syntax = outline.text(dicom::kTransferSyntax);
  if (syntax == dicom::kDeflated) throw Error("deflated DICOM video is not supported");
  constexpr std::string_view kMpegFamily = "1.2.840.10008.1.2.4.10";  // 100 to 108: MPEG-2, H.264 and HEVC
  if (syntax.starts_with(kMpegFamily))
    return std::make_unique<WrappedStream>(open_stream(path, outline.pixels, threads), outline.fault);
  return std::make_unique<DicomFrames>(path, std::move(outline));
}

}  // namespace saccade
