#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace saccade {

/// How bad a case looks to an extractor's shipped model. A site's grades do not change it.
struct Severity {
  struct Part {
    std::string name;              ///< Such as "left"; empty if that is not known.
    std::array<float, 5> chances;  ///< Of each level of the scale.
    float complication;            ///< The probability of a sign that is urgent at any level.

    [[nodiscard]] int likeliest_level() const {
      return static_cast<int>(std::ranges::max_element(chances) - chances.begin());
    }
  };

  std::vector<Part> parts;
  int level = 0;        ///< The likeliest of the worst part.
  float urgency = 0;    ///< The probability that the case cannot wait.
  bool grave = false;   ///< That is too likely for any model to clear the case.
  std::string alarm;    ///< Why it is urgent; empty if it is not.
  std::string missing;  ///< Which part was not photographed; empty if none is known to be missing.
};

}  // namespace saccade
