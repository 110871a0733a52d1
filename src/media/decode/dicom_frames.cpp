#include <sstream>
#include "base/error.h"
#include "base/text.h"
#include "media/decode/decoders.h"
#include "media/dicom_outline.h"

namespace saccade {
namespace {

/// A frame's fragments run up to one that starts a new JPEG or JPEG 2000 stream.
std::vector<std::uint64_t> compressed_frame_sizes(const std::filesystem::path& path,
                                                  const DicomOutline& outline) {
  if (!outline.encapsulated) return {};
  const bool one_each = outline.text(dicom::kTransferSyntax) == dicom::kRunLength;
  ExtentReader bytes(path, outline.pixels);
  std::vector<std::uint64_t> sizes;
  std::uint64_t position = 0;
  for (const Extent& fragment : outline.pixels) {
    if (fragment.size == 0) continue;
    const std::string head = bytes.read(position, 3);
    if (sizes.empty() || one_each || head == "\xFF\xD8\xFF" || head == "\xFF\x4F\xFF") sizes.push_back(0);
    sizes.back() += fragment.size;
    position += fragment.size;
  }
  return sizes;
}

/// A multi-frame DICOM file, read a frame at a time.
class DicomFrames : public FrameSource {
 public:
  DicomFrames(const std::filesystem::path& path, DicomOutline outline)
      : outline_(std::move(outline)),
        decoder_(dicom_frame_decoder(path, outline_)),
        bytes_(path, outline_.pixels),
        sizes_(compressed_frame_sizes(path, outline_)),
        frames_(std::max(outline_.frames(), stored_frames(path, outline_))) {
    const auto milliseconds = parse_number(outline_.text(dicom::kFrameTime));
    frame_seconds_ =
        milliseconds ? *milliseconds / 1000 : 1 / parse_number(outline_.text(dicom::kCineRate)).value_or(NAN);
    // PS3.3 C.7.6.5.1.2: each value is the time since the frame before, and the first is 0.
    // Where a file has both, its Frame Increment Pointer names the one that counts.
    const bool by_vector = !milliseconds || outline_.bytes(dicom::kFrameIncrementPointer)
                                                .ends_with(outline_.big_endian ? "\x10\x65" : "\x65\x10");
    std::istringstream steps(!by_vector ? "" : outline_.text(dicom::kFrameTimeVector));
    for (std::string step; std::getline(steps, step, '\\');)
      times_.push_back(times_.empty() ? 0 : times_.back() + parse_number(trimmed(step)).value_or(NAN) / 1000);
    if (times_.size() < frames_) times_.clear();
  }

  std::optional<VideoFrame> next(bool want_pixels) override {
    if (number_ >= frames_) return std::nullopt;
    const std::uint64_t start = position_;
    const std::uint64_t size = !outline_.encapsulated    ? outline_.native_frame_bytes()
                               : number_ < sizes_.size() ? sizes_[number_]
                                                         : 0;
    if (size == 0 || start + size > bytes_.size()) throw Error("the file is cut short");
    position_ += size;
    VideoFrame frame{.seconds =
                         std::isfinite(frame_seconds_) ? frame_seconds_ * static_cast<double>(number_) : NAN};
    if (!times_.empty()) frame.seconds = times_[number_];
    ++number_;
    try {
      if (want_pixels) frame.pixels = as_frame(decoder_(bytes_.read(start, size)));
    } catch (const Error& fault) {
      frame.fault = fault.what();
    }
    return frame;
  }

 private:
  DicomOutline outline_;
  DicomFrameDecoder decoder_;
  ExtentReader bytes_;
  std::vector<std::uint64_t> sizes_;  ///< Of the frames, if they are compressed.
  std::size_t frames_;
  double frame_seconds_;
  std::vector<double> times_;  ///< Of each frame, if they are not evenly spaced.
  std::size_t number_ = 0;
  std::uint64_t position_ = 0;
};

/// MPEG in DICOM, whose container knows better than the stream whether all of it is there.
class WrappedStream : public FrameSource {
 public:
  WrappedStream(std::unique_ptr<FrameSource> stream, const DicomOutline& outline)
      : stream_(std::move(stream)), fault_(outline.fault), stated_(outline.frames()) {}

  std::optional<VideoFrame> next(bool want_pixels) override {
    std::optional<VideoFrame> frame = stream_->next(want_pixels);
    if (!frame && !fault_.empty()) throw Error("{}", fault_);
    if (!frame && read_ < stated_) throw Error("the DICOM file states {} frames, and holds fewer", stated_);
    ++read_;
    return frame;
  }

 private:
  std::unique_ptr<FrameSource> stream_;
  std::string fault_;
  std::size_t stated_;
  std::size_t read_ = 0;
};

}  // namespace

std::size_t stored_frames(const std::filesystem::path& path, const DicomOutline& outline) {
  if (outline.encapsulated) return compressed_frame_sizes(path, outline).size();
  return outline.native_frame_bytes() > 1 ? outline.pixels[0].size / outline.native_frame_bytes() : 0;
}

std::unique_ptr<FrameSource> open_dicom_frames(const std::filesystem::path& path, int threads) {
  DicomOutline outline = outline_dicom(path);
  if (outline.pixels.empty()) throw Error("{}", outline.fault);
  if (outline.text(dicom::kTransferSyntax) == dicom::kDeflated)
    throw Error("deflated DICOM video is not supported");
  if (outline.holds_mpeg())
    return std::make_unique<WrappedStream>(open_stream(path, outline.pixels, threads), outline);
  return std::make_unique<DicomFrames>(path, std::move(outline));
}

}  // namespace saccade
