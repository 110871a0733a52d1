#include <gdcmImageApplyLookupTable.h>
#include <gdcmImageReader.h>
#include <gdcmSequenceOfFragments.h>
#include <gdcmTrace.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "base/error.h"
#include "base/text.h"
#include "media/decode/decoders.h"
#include "media/decode/dicom_grey.h"
#include "media/decode/dicom_rle.h"
#include "media/decode/overheard.h"
#include "media/decode/row_reducer.h"
#include "media/dicom_outline.h"

namespace saccade {
namespace {

using namespace dicom;

using Photometric = gdcm::PhotometricInterpretation;

/// JPEG, JPEG-LS and JPEG 2000 all end with FF D9, before any padding.
void check_stream_ends(std::string_view stream) {
  constexpr std::size_t kMostPadding = 16;
  const std::size_t end = stream.rfind("\xFF\xD9");
  if (end == std::string_view::npos || end + kMostPadding < stream.size()) {
    throw Error("the DICOM file's compressed picture is cut short");
  }
}

void check_pixel_format(const DicomOutline& outline) {
  check_size(outline.number(kColumns), outline.number(kRows));
  const int bits = outline.number(kBitsAllocated);
  const int samples = outline.number(kSamplesPerPixel);
  if ((bits != 8 && bits != 16) || (samples != 1 && samples != 3)) {
    throw Error("DICOM pictures with {} samples of {} bits are not supported", samples, bits);
  }
}

Photometric::PIType photometric_of(const DicomOutline& outline) {
  const Photometric::PIType photometric = Photometric::GetPIType(outline.text(kPhotometric).c_str());
  if (photometric == Photometric::PI_END) throw Error("the DICOM file names no known colour model");
  return photometric;
}

/// One frame's bytes as GDCM would have read them from a file of their own.
gdcm::Image image_of(const DicomOutline& outline, const std::string& bytes, gdcm::TransferSyntax syntax) {
  gdcm::DataElement pixels(gdcm::Tag(0x7FE0, 0x0010));
  if (outline.encapsulated) {
    gdcm::Fragment fragment;
    fragment.SetByteValue(bytes.data(), static_cast<std::uint32_t>(bytes.size()));
    auto* fragments = new gdcm::SequenceOfFragments;  // SetValue takes it over, by counting references
    fragments->AddFragment(fragment);
    pixels.SetValue(*fragments);
  } else {
    pixels.SetByteValue(bytes.data(), static_cast<std::uint32_t>(bytes.size()));
  }
  gdcm::Image image;
  image.SetNumberOfDimensions(2);
  image.SetDimension(0, outline.number(kColumns));
  image.SetDimension(1, outline.number(kRows));
  const int stored = outline.number(kBitsStored);
  const int samples = outline.number(kSamplesPerPixel);
  image.SetPixelFormat(gdcm::PixelFormat(samples, outline.number(kBitsAllocated), stored, stored - 1,
                                         outline.number(kPixelRepresentation)));
  image.SetPhotometricInterpretation(photometric_of(outline));
  image.SetTransferSyntax(syntax);
  if (!outline.encapsulated && samples == 3)
    image.SetPlanarConfiguration(outline.number(kPlanarConfiguration));
  image.SetDataElement(pixels);
  return image;
}

/// The decoded samples, interleaved. GDCM has undone JPEG 2000's own colour transforms and 4:2:2 sampling.
cv::Mat samples_of(const gdcm::Image& image) {
  const gdcm::PixelFormat& format = image.GetPixelFormat();
  check_size(image.GetColumns(), image.GetRows());  // the compressed stream may disagree with the header
  const int rows = static_cast<int>(image.GetRows());
  const int channels = format.GetSamplesPerPixel();
  const int deep = format.GetPixelRepresentation() == 0 ? CV_16U : CV_16S;
  cv::Mat samples(rows, static_cast<int>(image.GetColumns()),
                  CV_MAKETYPE(format.GetBitsAllocated() == 8 ? CV_8U : deep, channels));
  bool whole = image.GetBufferLength() == samples.total() * samples.elemSize();
  const std::string warnings = overheard([&] { whole = whole && image.GetBuffer(samples.ptr<char>()); });
  if (!whole || tells_of_lost_jpeg_data(warnings)) throw Error("the DICOM file's picture is damaged");
  if (channels == 1 || image.GetPlanarConfiguration() == 0) return samples;
  const cv::Mat planes = samples.reshape(1, 3 * rows);
  cv::Mat interleaved;
  cv::merge(std::vector{planes.rowRange(0, rows), planes.rowRange(rows, 2 * rows),
                        planes.rowRange(2 * rows, 3 * rows)},
            interleaved);
  return interleaved;
}

/// The affine map from stored samples to RGB (PS3.3 C.7.6.3.1.2).
cv::Matx34d to_rgb(Photometric::PIType photometric, int bits) {
  if (photometric == Photometric::YBR_FULL || photometric == Photometric::YBR_FULL_422) {
    const double half = 1 << (bits - 1);
    return {1, 0, 1.402, -1.402 * half, 1, -0.344136, -0.714136, 1.058272 * half, 1, 1.772, 0, -1.772 * half};
  }
  if (photometric == Photometric::RGB || photometric == Photometric::YBR_RCT ||
      photometric == Photometric::YBR_ICT) {
    return cv::Matx34d::eye();
  }
  throw Error("the DICOM colour model {} is not supported", trimmed(Photometric::GetPIString(photometric)));
}

Photograph to_photograph(cv::Mat samples, Photometric::PIType photometric, int bits,
                         const DicomOutline& outline, ReadOptions options) {
  bits = std::clamp(bits, 1, 16);
  cv::Matx34d colour = cv::Matx34d::eye();
  if (samples.channels() == 1) {
    if (options.as_displayed) {
      samples = displayed_grey(samples, outline);
    } else {
      cv::normalize(samples, samples, 0, 255, cv::NORM_MINMAX, CV_8U);
    }
    cv::merge(std::vector<cv::Mat>(3, samples), samples);
    bits = 8;
  } else {
    colour = to_rgb(photometric, bits);
  }
  RowReducer reducer(samples.cols, samples.rows, options);
  cv::Mat row;
  for (int y = 0; y < samples.rows; ++y) {
    samples.row(y).convertTo(row, CV_32F);
    cv::transform(row, row, colour);
    cv::Mat(cv::min(row.reshape(1), (1 << bits) - 1)).convertTo(row, CV_16U);
    reducer.add({row.ptr<std::uint16_t>(), row.total()});
  }
  return reducer.finish(bits, outline.bytes(kIccProfile));
}

Photograph to_photograph(const gdcm::Image& image, const DicomOutline& outline, ReadOptions options) {
  const Photometric::PIType photometric = image.GetPhotometricInterpretation();
  if (photometric != Photometric::PALETTE_COLOR) {
    return to_photograph(samples_of(image), photometric, image.GetPixelFormat().GetBitsStored(), outline,
                         options);
  }
  gdcm::ImageApplyLookupTable palette;
  const gdcm::SmartPointer<gdcm::Image> counted =
      new gdcm::Image(image);  // the filter deletes what it last held
  palette.SetInput(*counted);
  if (!palette.Apply()) throw Error("the DICOM file's palette is damaged");
  const gdcm::Image& coloured = palette.GetOutput();
  return to_photograph(samples_of(coloured), Photometric::RGB, coloured.GetPixelFormat().GetBitsAllocated(),
                       outline, options);
}

/// Nothing for the encodings that are left to GDCM as they are.
std::optional<Photograph> decode_specially(const DicomOutline& outline, const std::string& frame,
                                           ReadOptions options) {
  const std::string syntax = outline.text(kTransferSyntax);
  if (syntax == kRunLength && outline.number(kSamplesPerPixel) == 3) {
    const cv::Size size(outline.number(kColumns), outline.number(kRows));
    return to_photograph(unpack_colour_rle(frame, size, outline.number(kBitsAllocated)),
                         photometric_of(outline), outline.number(kBitsStored), outline, options);
  }
  if (!syntax.starts_with(kJpegFamily)) return std::nullopt;
  const std::string process = syntax.substr(kJpegFamily.size());
  // Lossy JPEG of 8 bits: libjpeg reduces as it decodes, and notices missing data.
  if (process == "50" || ((process == "51" || process == "55") && outline.number(kBitsAllocated) == 8)) {
    Photograph decoded = decode_jpeg(
        frame, options, outline.text(kPhotometric) == "RGB" ? UnmarkedJpeg::rgb : UnmarkedJpeg::ycbcr,
        outline.bytes(kIccProfile));
    if (options.as_displayed && outline.number(kSamplesPerPixel) == 1) {
      cv::Mat grey;
      cv::extractChannel(decoded.pixels, grey, 0);
      cv::merge(std::vector<cv::Mat>(3, displayed_grey(grey, outline)), decoded.pixels);
    }
    return decoded;
  }
  check_stream_ends(frame);
  // GDCM 3.0 does not know the transfer syntaxes of high-throughput JPEG 2000, but its decoder reads them.
  if (process != "201" && process != "202" && process != "203") return std::nullopt;
  return to_photograph(image_of(outline, frame, gdcm::TransferSyntax::JPEG2000), outline, options);
}

gdcm::Image image_of_frame(const DicomOutline& outline, std::string bytes) {
  const bool swapped = outline.big_endian && outline.number(kBitsAllocated) == 16;
  for (std::size_t i = 0; swapped && i + 1 < bytes.size(); i += 2) std::swap(bytes[i], bytes[i + 1]);
  return image_of(outline, bytes,
                  outline.encapsulated
                      ? gdcm::TransferSyntax::GetTSType(outline.text(kTransferSyntax).c_str())
                      : gdcm::TransferSyntax::ExplicitVRLittleEndian);
}

/// GDCM's reader refuses the SOP classes that it does not list, such as wide-field and private ones.
bool is_of_unlisted_class(const DicomOutline& outline) {
  const std::string sop_class = outline.text(kSopClass);
  return !sop_class.empty() &&
         gdcm::MediaStorage::GetMSType(sop_class.c_str()) == gdcm::MediaStorage::MS_END &&
         outline.text(kTransferSyntax) != kDeflated && photometric_of(outline) != Photometric::PALETTE_COLOR;
}

std::shared_ptr<gdcm::ImageReader> read_whole(const std::filesystem::path& path) {
  auto reader = std::make_shared<gdcm::ImageReader>();
  reader->SetFileName(path.c_str());
  if (!reader->Read()) throw Error("the DICOM file is damaged, or its encoding is not supported");
  return reader;
}

void quieten_gdcm() {
  gdcm::Trace::WarningOff();
  gdcm::Trace::ErrorOff();
}

}  // namespace

Photograph decode_dicom(const std::filesystem::path& path, ReadOptions options) {
  const DicomOutline outline = outline_dicom(path);
  if (!outline.pixels.empty()) check_size(outline.number(kColumns), outline.number(kRows));
  if (!outline.fault.empty()) throw Error("{}", outline.fault);
  if (const std::size_t frames = std::max(outline.frames(), stored_frames(path, outline)); frames > 1)
    throw Error("the DICOM file holds {} frames; save each photograph as its own file", frames);
  check_pixel_format(outline);
  quieten_gdcm();
  if (outline.encapsulated) {
    ExtentReader fragments(path, outline.pixels);
    if (auto photograph = decode_specially(outline, fragments.read(0, fragments.size()), options))
      return *photograph;
  } else if (outline.pixels[0].size < outline.native_frame_bytes()) {
    throw Error("the DICOM file's picture is cut short");
  }
  if (!is_of_unlisted_class(outline)) return to_photograph(read_whole(path)->GetImage(), outline, options);
  ExtentReader pixels(path, outline.pixels);
  return to_photograph(
      image_of_frame(outline,
                     pixels.read(0, outline.encapsulated ? pixels.size() : outline.native_frame_bytes())),
      outline, options);
}

DicomFrameDecoder dicom_frame_decoder(const std::filesystem::path& path, const DicomOutline& outline) {
  check_pixel_format(outline);
  quieten_gdcm();
  const bool has_palette = photometric_of(outline) == Photometric::PALETTE_COLOR;
  if (has_palette && !outline.fault.empty()) throw Error("{}", outline.fault);
  return [&outline, whole = has_palette ? read_whole(path) : nullptr](std::string bytes) {
    if (auto photograph = decode_specially(outline, bytes, kFrameReading)) return *photograph;
    gdcm::Image image = image_of_frame(outline, std::move(bytes));
    if (whole) image.SetLUT(whole->GetImage().GetLUT());
    return to_photograph(image, outline, kFrameReading);
  };
}

}  // namespace saccade
