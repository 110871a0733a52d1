#pragma once

#include "cases/case.h"
#include "learn/model/task.h"

namespace saccade {

/// What there is to tell a person of one picture.
struct Remarks {
  float quality = 0;                 ///< The probability that it can be graded.
  std::string summary;               ///< For the report.
  std::vector<std::string> details;  ///< Lines for `inspect`.
  std::string part;                  ///< What it shows, if the picture itself tells.
  bool side_view = false;            ///< It is good, and of another place than a case needs.
  bool foreign = false;              ///< It is no picture of the kind that the extractor knows.
};

/// How pictures become numbers. This half links no image library; the other is a Describer. As it stands
/// here, it suits a describer whose evidence is the bytes of its features.
class Extractor {
 public:
  explicit Extractor(std::vector<Profile> by_source) : profiles(std::move(by_source)) {}
  virtual ~Extractor() = default;

  /// A case's features from its pictures, of which one at least has evidence. Here, each column's highest.
  [[nodiscard]] virtual std::vector<float> combine(std::span<const Photo> photos) const;
  /// The pictures of one case, with those made ungradable that are good in themselves but fall short
  /// together.
  [[nodiscard]] virtual std::vector<Photo> judged_together(std::vector<Photo> photos) const { return photos; }
  [[nodiscard]] virtual std::shared_ptr<const Correction> correction() const {
    return std::make_shared<Correction>();
  }
  /// Sets Task::assess, if the extractor grades its cases.
  virtual void add_severity(Task& /*task*/) const {}
  /// Gives the task a shipped model to start from.
  virtual void add_start(Task& /*task*/) const {}
  /// The profile of this name, if the extractor can make one that it does not list.
  [[nodiscard]] virtual std::optional<Profile> unlisted_profile(std::string_view /*extractor*/) const {
    return std::nullopt;
  }
  /// Of all weights that the shipped model rests on.
  [[nodiscard]] virtual std::string shipped_hash() const { return ""; }
  [[nodiscard]] virtual Remarks remarks(const Description& description) const {
    return {description.status == Status::ok ? 1.F : 0.F};
  }

  /// Sets a case's status, trouble and features from its photographs' descriptions.
  void summarise(Case& exam) const;

  std::vector<Profile> profiles;  ///< One for each source that it serves, each with a family of its own.
};

/// cmake/Extractors.cmake writes this from the list in src/CMakeLists.txt.
[[nodiscard]] std::vector<const Extractor*> listed_extractors();

}  // namespace saccade
