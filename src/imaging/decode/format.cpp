#include "imaging/decode/format.h"

#include <fstream>
#include <string>
#include <string_view>

namespace saccade {

Format format_of(const std::filesystem::path& path) {
  using namespace std::string_view_literals;
  if (std::error_code ignored; !is_regular_file(path, ignored)) return Format::unknown;  // a pipe would block
  std::string head(132, '\x7F');
  std::ifstream(path, std::ios::binary).read(head.data(), static_cast<std::streamsize>(head.size()));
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
