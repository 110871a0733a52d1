#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace saccade {

constexpr std::int64_t kMaxPixels = 100'000'000;
constexpr std::int64_t kMaxSide = 32'768;
constexpr std::uintmax_t kMaxPhotographBytes = std::uintmax_t{1} << 30U;

enum class Format { unknown, jpeg, png, tiff, dicom, bmp, ppm, webp };

/// Judged by the file's first bytes. `unknown` also if it cannot be opened.
[[nodiscard]] Format format_of(const std::filesystem::path& path);

/// Whether it is DICOM of several frames or MPEG, or no picture and starts or is named like a video.
[[nodiscard]] bool is_video(const std::filesystem::path& path);

[[nodiscard]] bool is_named_as_picture(const std::filesystem::path& path);

/// Whether it is a picture or is named so, and is no video.
[[nodiscard]] bool is_picture(const std::filesystem::path& path);

/// The pictures in this folder, in natural order: 2 before 10.
[[nodiscard]] std::vector<std::filesystem::path> frame_files(const std::filesystem::path& folder);

}  // namespace saccade
