#include "base/files.h"
#include "media/decode/photograph.h"
#include "tests/support/picture_files.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

using RealDicom = WithRealData;

std::vector<fs::path> dicom_files() {
  std::vector<fs::path> files(fs::directory_iterator(real_data() / "dicom"), {});
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".dcm"; });
  EXPECT_THAT(files, Not(IsEmpty()));
  return files;
}

cv::Mat3b pixels_of(const std::string& name) {
  return read_photograph(real_data() / "dicom" / (name + ".dcm")).pixels;
}

TEST_F(RealDicom, EveryEncodingMatchesItsDecodedTwin) {
  const std::map<std::string, std::vector<std::string>> twins{
      {"SC_rgb",
       {"SC_rgb_16bit", "SC_rgb_expb", "SC_rgb_rle", "SC_rgb_rle_16bit", "SC_rgb_jpeg_gdcm",
        "SC_rgb_jls_lossy_line", "SC_rgb_jls_lossy_sample"}},
      {"SC_rgb_dcmtk_ebcr_dcmd", {"SC_rgb_dcmtk_+eb+cr"}},
      {"SC_rgb_dcmtk_ebcyn1_dcmd", {"SC_rgb_dcmtk_+eb+cy+n1"}},
      {"SC_rgb_dcmtk_ebcynp_dcmd", {"SC_rgb_dcmtk_+eb+cy+np"}},
      {"SC_rgb_dcmtk_ebcys2_dcmd", {"SC_rgb_dcmtk_+eb+cy+s2", "SC_ybr_full_422_uncompressed"}},
      {"SC_rgb_dcmtk_ebcys4_dcmd",
       {"SC_rgb_dcmtk_+eb+cy+s4", "SC_rgb_jpeg_dcmtk", "SC_ybr_full_uncompressed"}},
      {"SC_rgb_gdcm2k_uncompressed", {"SC_rgb_gdcm_KY"}},
      {"US1_UNCR", {"US1_J2KR"}},
      {"JLSL_RGB_ILV2", {"JLSL_RGB_ILV0", "JLSL_RGB_ILV1"}},
      {"color-px", {"color-pl"}},
      {"MR_small", {"MR_small_implicit"}}};
  for (const auto& [plain, encoded] : twins) {
    for (const std::string& name : encoded)
      EXPECT_LT(mean_difference(pixels_of(name), pixels_of(plain)), 1) << name;
  }
  EXPECT_EQ(pixels_of("SC_rgb")(0, 0), cv::Vec3b(255, 0, 0));
}

TEST_F(RealDicom, EveryFileOfOneFrameIsReadAndNoneIsGradable) {
  const Scratch scratch;
  run_saccade({"screen", real_data() / "dicom", "-o", scratch / ""});
  const std::vector<Record> photos = read_records(scratch / "photos.csv");
  EXPECT_EQ(photos.size(), dicom_files().size());
  for (const Record& photo : photos) {
    EXPECT_THAT(photo.at("reason"), testing::AnyOf(StartsWith("ungradable"), HasSubstr(" frames;")))
        << photo.at("image");
  }
}

TEST_F(RealDicom, EveryFileCutAtFiveLengthsIsUnreadable) {
  Scratch scratch;
  for (const fs::path& file : dicom_files()) {
    const std::string whole = read_file(file);
    const std::size_t size = whole.size();
    for (const std::size_t length : {size / 10, size / 2, size * 9 / 10, size * 99 / 100, size - 1}) {
      const std::string fault =
          error_of([&] { return read_photograph(scratch.write("cut", whole.substr(0, length))); });
      EXPECT_NE(fault, "no error") << file << " cut to " << length;
    }
  }
}

}  // namespace
}  // namespace saccade
