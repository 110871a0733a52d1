#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "media/decode/photograph.h"
#include "media/decode/video.h"
#include "media/extents.h"
#include "media/format.h"

// The decoder of each format, and what they share. Callers use read_photograph() and open_video().
namespace saccade {

/// How to take a JPEG whose own markers do not say what its three components are.
enum class UnmarkedJpeg { guess, rgb, ycbcr };

/// A container's ICC `profile` goes before the JPEG's own.
[[nodiscard]] Photograph decode_jpeg(std::string_view bytes, ReadOptions options,
                                     UnmarkedJpeg unmarked = UnmarkedJpeg::guess,
                                     std::string_view profile = {});
[[nodiscard]] Photograph decode_png(std::FILE* file, ReadOptions options);
[[nodiscard]] Photograph decode_tiff(const std::filesystem::path& path, ReadOptions options);
/// BMP, PPM or WebP.
[[nodiscard]] Photograph decode_by_ffmpeg(std::string_view bytes, Format format, ReadOptions options);
[[nodiscard]] Photograph decode_dicom(const std::filesystem::path& path, ReadOptions options);

[[nodiscard]] std::unique_ptr<FrameSource> open_stream(const std::filesystem::path& path,
                                                       std::span<const Extent> extents, int threads);
[[nodiscard]] std::unique_ptr<FrameSource> open_dicom_frames(const std::filesystem::path& path, int threads);

struct DicomOutline;
/// How many frames the pixel data holds, whatever the header says.
[[nodiscard]] std::size_t stored_frames(const std::filesystem::path& path, const DicomOutline& outline);
using DicomFrameDecoder = std::function<Photograph(std::string frame_bytes)>;
/// `outline` must outlive it.
[[nodiscard]] DicomFrameDecoder dicom_frame_decoder(const std::filesystem::path& path,
                                                    const DicomOutline& outline);

constexpr ReadOptions kFrameReading{kMostFrameSide, false};
[[nodiscard]] cv::Mat3b as_frame(const Photograph& picture);

/// The file's size. Throws Error unless it is an ordinary file that can be read and is not empty.
std::uintmax_t checked_size(const std::filesystem::path& path);

/// Throws Error for a size past the limits. Called on the header, before any pixel is allocated.
void check_size(std::int64_t width, std::int64_t height);

/// Whether `other` adds nothing to `main`: it is smaller, and shows the same or is too small to show
/// anything. Both are as stored, not turned upright.
[[nodiscard]] bool is_preview(const Photograph& other, const Photograph& main);

constexpr std::string_view kSeveralPictures =
    "the file holds several pictures; save each photograph as its own file";

/// Throws Error if the bytes that follow `main` in its file hold a picture that is no preview.
void check_trailer(std::string_view trailer, const Photograph& main);

/// Whether a warning of libjpeg, passed on as text by another library, means that pixels were lost.
[[nodiscard]] bool tells_of_lost_jpeg_data(std::string_view warning);

struct Exif {
  int orientation = 1;     ///< 1 to 8.
  bool adobe_rgb = false;  ///< Cameras say so here, and embed no profile.
};
/// `block` starts with its TIFF header.
[[nodiscard]] Exif read_exif(std::span<const std::uint8_t> block);

[[nodiscard]] Photograph upright(Photograph stored, int orientation);

}  // namespace saccade
