#include "media/tags.h"

#include "media/dicom_outline.h"
#include "media/format.h"

namespace saccade {

Tags read_tags(const std::filesystem::path& path) {
  if (format_of(path) != Format::dicom) return {};
  const DicomOutline outline = outline_dicom(path);
  Tags tags{outline.text(dicom::kPatientId), outline.text(dicom::kStudyInstanceUid)};
  for (const std::uint32_t tag : {dicom::kSeriesLaterality, dicom::kImageLaterality}) {
    if (outline.text(tag) == "L") tags.eye = Eye::left;
    if (outline.text(tag) == "R") tags.eye = Eye::right;
  }
  return tags;
}

}  // namespace saccade
