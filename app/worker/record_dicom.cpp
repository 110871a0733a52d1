#include "app/worker/record_dicom.h"

#include <gdcmSequenceOfItems.h>
#include <gdcmWriter.h>
#include <boost/multiprecision/cpp_int.hpp>
#include <sstream>

#include "base/error.h"
#include "base/hash.h"
#include "base/times.h"

namespace saccade {
namespace {

/// A UUID of version 8, as PS3.5 B.2 writes one.
std::string uid_from(const std::string& seed) {
  const boost::multiprecision::uint128_t high = (hash_of(seed, 1) & ~0xF000ULL) | 0x8000U;
  const boost::multiprecision::uint128_t uuid = (high << 64U) | (hash_of(seed, 2) >> 2U) | (1ULL << 63U);
  return "2.25." + uuid.str();
}

/// One value of at most so many bytes, cut between characters.
std::string one_value(std::string text, std::size_t most) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c == '\\' || c < ' '; }, ' ');
  while (text.size() > most && (static_cast<unsigned char>(text[most]) & 0xC0U) == 0x80) --most;
  return text.substr(0, most);
}

std::string digits_of(std::string text) {
  std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
  return text;
}

}  // namespace

std::string encapsulated_pdf(const Json& record, const std::string& pdf) {
  using VR = gdcm::VR;
  gdcm::Writer writer;
  gdcm::DataSet& set = writer.GetFile().GetDataSet();
  const auto put = [&](std::uint32_t tag, VR::VRType type, std::string value) {
    if (value.size() % 2 == 1) value.push_back(type == VR::UI || type == VR::OB ? '\0' : ' ');
    gdcm::DataElement element{gdcm::Tag(tag), 0, type};
    if (type != VR::SQ) element.SetByteValue(value.data(), static_cast<std::uint32_t>(value.size()));
    set.Replace(element);
  };
  const auto field = [&](const char* name) { return record.at(name).get<std::string>(); };
  const auto date = [&](const char* name) { return digits_of(plain_date(field(name)).value_or("")); };
  const std::string exam = field("uid_seed"), result = exam + record.at("result").dump(),
                    issued = digits_of(field("issued"));
  const std::string patient = field("patient").empty() ? field("id") : field("patient"), sex = field("sex");
  const std::size_t at = patient.rfind('@');
  const auto length = static_cast<std::uint32_t>(pdf.size());

  put(0x0008'0005, VR::CS, "ISO_IR 192");
  put(0x0008'0016, VR::UI, "1.2.840.10008.5.1.4.1.1.104.1");
  put(0x0008'0018, VR::UI, uid_from("instance " + result));
  put(0x0008'0020, VR::DA, date("date"));
  put(0x0008'0023, VR::DA, issued.substr(0, 8));
  put(0x0008'002A, VR::DT, "");
  put(0x0008'0030, VR::TM, "");
  put(0x0008'0033, VR::TM, issued.substr(8));
  put(0x0008'0050, VR::SH, field("accession").size() <= 16 ? one_value(field("accession"), 16) : "");
  put(0x0008'0060, VR::CS, "DOC");
  put(0x0008'0064, VR::CS, "WSD");
  put(0x0008'0070, VR::LO, "Saccade");
  put(0x0008'0090, VR::PN, "");
  put(0x0008'0201, VR::SH, "+0000");
  put(0x0008'103E, VR::LO, "Diabetic eye screening result");
  put(0x0010'0010, VR::PN, one_value(field("name"), 64));
  put(0x0010'0020, VR::LO, one_value(patient.substr(0, at), 64));
  if (at != std::string::npos) put(0x0010'0021, VR::LO, one_value(patient.substr(at + 1), 64));
  put(0x0010'0030, VR::DA, date("birth_date"));
  put(0x0010'0040, VR::CS, sex == "M" || sex == "F" || sex == "O" ? sex : "");
  put(0x0018'1020, VR::LO, SACCADE_VERSION);
  put(0x0020'000D, VR::UI, field("study_uid").empty() ? uid_from("study " + exam) : field("study_uid"));
  put(0x0020'000E, VR::UI, uid_from("series " + exam));
  put(0x0020'0010, VR::SH, "");
  put(0x0020'0011, VR::IS, "900");
  put(0x0020'0013, VR::IS, record.at("result").dump());
  put(0x0028'0301, VR::CS, "YES");
  put(0x0040'A043, VR::SQ, "");
  put(0x0042'0010, VR::ST, field("title"));
  put(0x0042'0011, VR::OB, pdf);
  put(0x0042'0012, VR::LO, "application/pdf");
  put(0x0042'0015, VR::UL, {reinterpret_cast<const char*>(&length), sizeof length});

  std::ostringstream bytes;
  writer.GetFile().GetHeader().SetDataSetTransferSyntax(gdcm::TransferSyntax::ExplicitVRLittleEndian);
  writer.SetStream(bytes);
  if (!writer.Write()) throw Error("the DICOM file could not be made");
  return bytes.str();
}

}  // namespace saccade
