#include "media/tags.h"

#include <algorithm>
#include "base/text.h"
#include "media/dicom_outline.h"
#include "media/format.h"

namespace saccade {

bool is_dummy_patient(std::string_view id) {
  constexpr std::array kDummies{
      "anon",      "anonymous",  "anonymized", "anonymised", "anonym", "deidentified", "de identified",
      "unknown",   "unk",        "removed",    "redacted",   "dummy",  "test",         "patient",
      "patientid", "patient id", "id",         "no id",      "noid"};
  const std::string word = keyword(id);
  return is_missing(word) || std::ranges::count(kDummies, word) > 0 ||
         word.find_first_not_of("x*?- ") == std::string::npos;
}

Tags read_tags(const std::filesystem::path& path) {
  if (format_of(path) != Format::dicom) return {};
  const DicomOutline outline = outline_dicom(path);
  Tags tags{outline.text(dicom::kPatientId), outline.text(dicom::kStudyInstanceUid)};
  constexpr std::uint32_t kIssuerOfPatientId = 0x0010'0021;
  if (is_dummy_patient(tags.patient) || tags.patient.find_first_not_of('0') == std::string::npos)
    tags.patient.clear();
  if (const std::string issuer = outline.text(kIssuerOfPatientId); !issuer.empty() && !tags.patient.empty())
    tags.patient += '@' + issuer;
  for (const std::uint32_t tag : {dicom::kSeriesLaterality, dicom::kImageLaterality}) {
    if (outline.text(tag) == "L") tags.eye = Eye::left;
    if (outline.text(tag) == "R") tags.eye = Eye::right;
  }
  return tags;
}

}  // namespace saccade
