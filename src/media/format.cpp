#include "media/format.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <string>
#include <string_view>

#include "base/text.h"
#include "media/dicom_outline.h"

namespace saccade {

namespace {
namespace fs = std::filesystem;
using namespace std::string_view_literals;

std::string head_of(const fs::path& path) {
  std::string head(132, '\x7F');
  if (std::error_code ignored; is_regular_file(path, ignored))  // a pipe would block
    std::ifstream(path, std::ios::binary).read(head.data(), static_cast<std::streamsize>(head.size()));
  return head;
}

bool is_named(const fs::path& path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, lower_case(path.extension().string())) > 0;
}

}  // namespace

bool is_video(const fs::path& path) {
  if (const Format format = format_of(path); format != Format::unknown)
    return format == Format::dicom && outline_dicom(path).frames() > 1;
  const std::string head = head_of(path);
  const std::string brand = head.substr(4, 7);
  return is_named(path, {".mp4", ".m4v", ".mov", ".avi", ".mpg", ".mpeg", ".m2v", ".vob", ".ts", ".mts",
                         ".m2ts", ".mkv", ".webm", ".wmv"}) ||
         brand == "ftypiso" || brand == "ftypmp4" || brand == "ftypqt " || head.substr(8, 4) == "AVI " ||
         head.starts_with("\0\0\x01\xBA"sv) || head.starts_with("\x1A\x45\xDF\xA3");
}

std::vector<fs::path> frame_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.filename().string().starts_with('.')) continue;
    if (is_named(file, {".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".webp"}) ||
        (format_of(file) != Format::unknown && !is_video(file)))
      files.push_back(file);
  }
  std::ranges::sort(
      files, [](const fs::path& a, const fs::path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return files;
}

Format format_of(const fs::path& path) {
  const std::string head = head_of(path);
  // DICOM comes first, since its preamble may hold a TIFF header.
  if (head.ends_with("DICM")) return Format::dicom;
  if (head.starts_with("\xFF\xD8\xFF")) return Format::jpeg;
  if (head.starts_with("\x89PNG")) return Format::png;
  for (const auto magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (head.starts_with(magic)) return Format::tiff;
  }
  // A data set saved without the preamble starts with an element of group 2 or 8.
  const bool low_element = head[3] == '\0';
  if (low_element && (head.starts_with("\x02\0"sv) || head.starts_with("\x08\0"sv))) return Format::dicom;
  return Format::unknown;
}

}  // namespace saccade
