#include "media/decode/photograph.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.h"
#include "base/files.h"
#include "media/decode/decoders.h"
#include "media/format.h"

namespace saccade {
namespace fs = std::filesystem;

void check_size(std::int64_t width, std::int64_t height) {
  if (width <= 0 || height <= 0) throw Error("the picture has no pixels");
  if (width > kMaxSide || height > kMaxSide || width * height > kMaxPixels) {
    throw Error("the picture is too large at {} x {} pixels (the limit is {} megapixels and {} a side)",
                width, height, kMaxPixels / 1'000'000, kMaxSide);
  }
}

std::uintmax_t checked_size(const fs::path& path) {
  std::error_code fault;
  const auto status = fs::status(path, fault);
  if (status.type() == fs::file_type::not_found) throw Error("the file is missing");
  if (fault) throw Error("the file cannot be opened ({})", fault.message());
  if (!fs::is_regular_file(status)) throw Error("this is not an ordinary file");
  if (access(path.c_str(), R_OK) != 0) throw Error("the file cannot be opened ({})", std::strerror(errno));
  const auto size = fs::file_size(path);
  if (size == 0) throw Error("the file is empty");
  return size;
}

Photograph read_photograph(const fs::path& path, ReadOptions options) {
  const auto size = checked_size(path);
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw Error("the file cannot be opened ({})", std::strerror(errno));
  if (size > kMaxPhotographBytes) throw Error("the file is too large (the limit is 1 GiB)");

  switch (format_of(path)) {
    case Format::jpeg: {
      std::string bytes(size, '\0');
      bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
      return decode_jpeg(bytes, options);
    }
    case Format::png:
      return decode_png(file.get(), options);
    case Format::tiff:
      return decode_tiff(path, options);
    case Format::dicom:
      return decode_dicom(path, options);
    case Format::bmp:
    case Format::ppm:
    case Format::webp:
      return decode_by_ffmpeg(read_file(path), format_of(path), options);
    case Format::unknown:
      break;
  }
  if (is_video(path)) throw Error("this is a video, and photographs are needed here");
  throw Error("this is not a JPEG, PNG, TIFF or DICOM picture, nor BMP, PPM or WebP");
}

}  // namespace saccade
