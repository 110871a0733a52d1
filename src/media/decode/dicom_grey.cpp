#include "media/decode/dicom_grey.h"

#include "base/text.h"

namespace saccade {

cv::Mat1b displayed_grey(const cv::Mat& samples, const DicomOutline& outline) {
  const auto first_number = [&](std::uint32_t tag) {
    const std::string text = outline.text(tag);
    return parse_number(trimmed(std::string_view(text).substr(0, text.find('\\'))));
  };
  cv::Mat values;
  samples.convertTo(values, CV_32F, first_number(dicom::kRescaleSlope).value_or(1),
                    first_number(dicom::kRescaleIntercept).value_or(0));
  const std::optional<double> centre = first_number(dicom::kWindowCentre);
  const double width = first_number(dicom::kWindowWidth).value_or(0);
  const std::string function = outline.text(dicom::kWindowFunction);
  cv::Mat1b grey;
  // PS3.3 C.11.2.1.2 and C.11.2.1.3.
  if (!centre || width <= 0) {
    cv::normalize(values, grey, 0, 255, cv::NORM_MINMAX, CV_8U);
  } else if (function == "SIGMOID") {
    cv::exp(-4 * (values - *centre) / width, values);
    cv::Mat(255 / (1 + values)).convertTo(grey, CV_8U);
  } else {
    const double step = function == "LINEAR_EXACT" ? 0 : 1;
    const double gain = 255 / std::max(width - step, 1e-3);
    values.convertTo(grey, CV_8U, gain, 127.5 - gain * (*centre - step / 2));
  }
  return outline.text(dicom::kPhotometric) == "MONOCHROME1" ? cv::Mat1b(255 - grey) : grey;
}

}  // namespace saccade
