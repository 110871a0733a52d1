#include <libexif/exif-data.h>

#include <cstring>
#include <memory>
#include <opencv2/core.hpp>
#include <vector>

#include "media/decode/decoders.h"

namespace saccade {

Exif read_exif(std::span<const std::uint8_t> block) {
  std::vector<std::uint8_t> prefixed{'E', 'x', 'i', 'f', 0, 0};  // libexif wants JPEG's prefix
  std::copy(block.begin(), block.end(), std::back_inserter(prefixed));
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(prefixed.data(), prefixed.size()), exif_data_unref);
  if (!data) return {};
  const auto number = [&](ExifIfd directory, ExifTag tag) -> int {
    const ExifEntry* entry = exif_content_get_entry(data->ifd[directory], tag);
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  };
  // By the DCF standard, Adobe RGB is a colour space other than 1 (sRGB) with the index "R03".
  const ExifEntry* index =
      exif_content_get_entry(data->ifd[EXIF_IFD_INTEROPERABILITY], EXIF_TAG_INTEROPERABILITY_INDEX);
  return {number(EXIF_IFD_0, EXIF_TAG_ORIENTATION), number(EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE) != 1 &&
                                                        index != nullptr && index->size >= 3 &&
                                                        std::memcmp(index->data, "R03", 3) == 0};
}

Photograph upright(Photograph stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  if (orientation >= 5) {
    stored.pixels = stored.pixels.t();
    std::swap(stored.own_size.width, stored.own_size.height);
  }
  // After the transposition, 5 to 8 are like 1 to 4: as is, mirrored, turned half round, upside down.
  switch ((orientation - 1) % 4) {
    case 1:
      cv::flip(stored.pixels, stored.pixels, 1);
      break;
    case 2:
      cv::flip(stored.pixels, stored.pixels, -1);
      break;
    case 3:
      cv::flip(stored.pixels, stored.pixels, 0);
      break;
    default:
      break;
  }
  return stored;
}

}  // namespace saccade
