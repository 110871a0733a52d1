#include "imaging/decode/tags.h"

#include "imaging/decode/dicom_outline.h"
#include "imaging/decode/format.h"

namespace saccade {

Tags read_tags(const std::filesystem::path& path) {
  constexpr std::uint32_t kPatientId = 0x0010'0020;
  constexpr std::uint32_t kStudyInstanceUid = 0x0020'000D;
  constexpr std::uint32_t kSeriesLaterality = 0x0020'0060;
  constexpr std::uint32_t kImageLaterality = 0x0020'0062;

  if (format_of(path) != Format::dicom) return {};
  const DicomOutline outline = outline_dicom(path);
  Tags tags{outline.text(kPatientId), outline.text(kStudyInstanceUid)};
  for (const std::uint32_t tag : {kSeriesLaterality, kImageLaterality}) {
    if (outline.text(tag) == "L") tags.eye = Eye::left;
    if (outline.text(tag) == "R") tags.eye = Eye::right;
  }
  return tags;
}

}  // namespace saccade
