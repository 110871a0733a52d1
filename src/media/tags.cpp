#include "media/tags.h"

#include <fmt/format.h>
#include <algorithm>
#include "base/text.h"
#include "base/times.h"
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

static std::string other_kind_of(const DicomOutline& outline) {
  constexpr std::uint32_t kImageType = 0x0008'0008;
  constexpr std::string_view kStorage = "1.2.840.10008.5.1.4.1.1.";
  // PS3.4 table B.5-1. Each stands for the classes under it too.
  constexpr std::array<std::pair<const char*, const char*>, 13> kKinds{{{"104.", "a document"},
                                                                        {"88.", "a report"},
                                                                        {"78.", "a measurement"},
                                                                        {"79.", "a report"},
                                                                        {"80.", "a visual field"},
                                                                        {"81.", "a thickness map"},
                                                                        {"82.", "a corneal map"},
                                                                        {"66.", "raw data"},
                                                                        {"11.", "a presentation state"},
                                                                        {"77.1.5.3.", "a stereo pairing"},
                                                                        {"77.1.5.4.", "an OCT scan"},
                                                                        {"77.1.5.7.", "an OCT scan"},
                                                                        {"77.1.5.8.", "an OCT scan"}}};
  const std::string sop_class = outline.text(dicom::kSopClass) + '.';
  for (const auto& [number, kind] : kKinds) {
    if (sop_class.starts_with(kStorage) && sop_class.substr(kStorage.size()).starts_with(number)) return kind;
  }
  // PS3.3 C.8.17.2.1.4 has the fourth value of an ophthalmic photograph's type.
  const std::string type = outline.text(kImageType) + '\\';
  for (const char* light : {"REDFREE", "RED", "BLUE", "FA", "ICG", "INFRARED", "IR", "FAF"}) {
    if (type.find(fmt::format("\\{}\\", light)) != std::string::npos) return "a picture in other light";
  }
  return "";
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
  const auto date = [&](std::uint32_t tag) { return plain_date(outline.text(tag)).value_or(""); };
  const auto either = [](const std::string& one, const std::string& other) {
    return one.empty() ? other : one;
  };
  constexpr std::uint32_t kStudyDate = 0x0008'0020, kContentDate = 0x0008'0023, kAccession = 0x0008'0050,
                          kInstitution = 0x0008'0080, kStation = 0x0008'1010, kModelName = 0x0008'1090,
                          kName = 0x0010'0010, kBirthDate = 0x0010'0030, kSex = 0x0010'0040;
  tags.visit = {.patient = tags.patient,
                .date = either(date(kStudyDate), date(kContentDate)),
                .site = outline.text(kInstitution),
                .camera = either(outline.text(kStation), outline.text(kModelName)),
                .accession = outline.text(kAccession),
                .name = outline.text(kName),
                .birth_date = date(kBirthDate),
                .sex = outline.text(kSex),
                .study_uid = tags.study};
  tags.other_kind = other_kind_of(outline);
  tags.grey = outline.text(dicom::kPhotometric).starts_with("MONOCHROME");
  constexpr std::uint32_t kManufacturer = 0x0008'0070;
  const std::string sop_class = outline.text(dicom::kSopClass);
  tags.wide_field = sop_class.ends_with(".77.1.5.5") || sop_class.ends_with(".77.1.5.6") ||
                    lower_case(outline.text(kManufacturer)).starts_with("optos");
  tags.whole = outline.fault.empty() || (outline.fault == dicom::kNoPicture && !tags.other_kind.empty() &&
                                         outline.number(dicom::kRows) == 0);
  return tags;
}

}  // namespace saccade
