#pragma once

#include "core/study/study.h"

namespace saccade {

/// What a study keeps of a photograph. The picture itself stays where it is.
struct StoredPhoto {
  std::filesystem::path path;  ///< Absolute.
  std::string name;
  int eye = 0;
  std::string file_hash;
  std::uint64_t pixel_hash = 0;  ///< 0 if it could not be read.
  bool shows_retina = false;     ///< Blank frames are all alike, so only these count as repeats.
  std::string extractor;
  std::string analysis;  ///< What that extractor found, in its own form.
};

struct StoredCase {
  Case record;  ///< Its grade is the one that holds.
  std::vector<StoredPhoto> photos;
  std::int64_t number = 0;
  double seconds = NAN;         ///< A frame's time in its video.
  std::int64_t last_entry = 0;  ///< In the log of grades, if it has one.
};

[[nodiscard]] std::optional<std::int64_t> case_number(Study& study, const std::string& id);

class NoSuchCase : public Error {
  using Error::Error;
};
/// These two throw NoSuchCase if the study has none with this number.
void require_case(Study& study, std::int64_t number);
[[nodiscard]] StoredCase load_case(Study& study, std::int64_t number);
[[nodiscard]] std::optional<StoredCase> find_case(Study& study, const std::string& id);

/// Up to `count` cases from this number on, without their photographs.
[[nodiscard]] std::vector<StoredCase> cases_from(Study& study, std::int64_t number, std::size_t count);

/// In the order in which they came.
void for_each_case(Study& study, const std::function<void(StoredCase)>& visit);

/// The numbers of the cases that hold this file.
[[nodiscard]] std::vector<std::int64_t> cases_with_file(Study& study, const std::string& file_hash);

/// Replace what is stored for the case with this number.
void store_photos(Study& study, const StoredCase& one);
void store_features(Study& study, const StoredCase& one);

/// How a case that arrives stands to the stored one of its id.
enum class Likeness {
  same,
  lesser,  ///< The same, but for photographs that can no longer be read.
  mended,  ///< It has all that was readable of the stored one, which had a photograph that was not.
  other
};
[[nodiscard]] Likeness likeness(const StoredCase& stored, const StoredCase& arriving);

/// The refusal of a case whose likeness is `other`.
[[nodiscard]] Error id_taken(const Study& study, const std::string& id);

}  // namespace saccade
