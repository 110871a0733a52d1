#pragma once

#include "cases/case.h"
#include "learn/model/task.h"

namespace saccade {

/// What there is to tell a person of one picture.
struct Remarks {
  float quality = 0;                 ///< The probability that it can be graded.
  std::string summary;               ///< For the report.
  std::vector<std::string> details;  ///< Lines for `inspect`.
};

/// How pictures become numbers. This half links no image library; the other is a Describer. As it stands
/// here, it suits a describer whose evidence is the bytes of its features.
class Extractor {
 public:
  explicit Extractor(std::vector<Profile> by_source) : profiles(std::move(by_source)) {}
  virtual ~Extractor() = default;

  /// A case's features from the evidence of its pictures, of which there is one at least. Here, each column's
  /// highest.
  [[nodiscard]] virtual std::vector<float> combine(std::span<const std::string_view> evidence) const;
  [[nodiscard]] virtual std::shared_ptr<const Correction> correction() const {
    return std::make_shared<Correction>();
  }
  /// Gives the task a shipped model to start from.
  virtual void add_start(Task& /*task*/) const {}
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
