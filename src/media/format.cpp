#include "media/format.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <regex>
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
  const Format format = format_of(path);
  if (format == Format::dicom) {
    const DicomOutline outline = outline_dicom(path);
    return outline.frames() > 1 || outline.holds_mpeg();
  }
  if (format != Format::unknown) return is_named(path, {".mjpeg", ".mjpg"});
  const std::string head = head_of(path);
  const auto is_brand = [&](std::string_view brand) { return head.substr(4).starts_with(brand); };
  const auto is_start = [&](std::string_view magic) { return head.starts_with(magic); };
  return is_named(path, {".264", ".265",  ".3g2",  ".3gp",  ".asf", ".avi",  ".divx", ".dv",  ".f4v",
                         ".flv", ".h264", ".h265", ".hevc", ".ivf", ".m2t",  ".m2ts", ".m2v", ".m4v",
                         ".mkv", ".mov",  ".mp4",  ".mpeg", ".mpg", ".mts",  ".mxf",  ".nut", ".ogv",
                         ".qt",  ".rm",   ".rmvb", ".ts",   ".vob", ".webm", ".wmv",  ".wtv", ".y4m"}) ||
         std::ranges::any_of(std::array{"ftypiso", "ftypmp4", "ftypqt ", "ftyp3g", "ftypM4V", "ftypavc1"},
                             is_brand) ||
         std::ranges::any_of(std::array{"\0\0\x01\xBA"sv, "\x1A\x45\xDF\xA3"sv, "FLV\x01"sv,
                                        "\x30\x26\xB2\x75"sv, "\x06\x0E\x2B\x34"sv},
                             is_start) ||
         head.substr(8, 4) == "AVI ";
}

bool is_named_as_picture(const fs::path& path) {
  return is_named(path,
                  {".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".ppm", ".webp", ".dcm", ".dicom"});
}

bool is_picture(const fs::path& path) {
  // A damaged DICOM file may have been a video.
  return (format_of(path) != Format::unknown ||
          (is_named_as_picture(path) && !is_named(path, {".dcm", ".dicom"}))) &&
         !is_video(path);
}

std::vector<fs::path> frame_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (!file.filename().string().starts_with('.') && is_picture(file)) files.push_back(file);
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
  if (head.starts_with("RIFF") && head.substr(8, 4) == "WEBP") return Format::webp;
  if (head.starts_with("BM") && head.substr(15, 3) == "\0\0\0"sv) return Format::bmp;  // its header's size
  static const std::regex netpbm(R"(^P[2356]\s+(#[^\n]*(\n\s*|$))*(\d+\s+\d+\s+\d+\s|$))");
  if (head.starts_with('P') && std::regex_search(head, netpbm)) return Format::ppm;
  // A data set saved without the preamble starts with an element of group 2 or 8.
  const bool low_element = head[3] == '\0';
  if (low_element && (head.starts_with("\x02\0"sv) || head.starts_with("\x08\0"sv))) return Format::dicom;
  return Format::unknown;
}

}  // namespace saccade
