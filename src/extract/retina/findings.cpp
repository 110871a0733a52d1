#include "extract/retina/findings.h"

#include <fmt/format.h>

namespace saccade {

std::string in_words(Flaw flaw) {
  if (flaw == Flaw::small) return fmt::format("the field is under {} pixels wide", kLeastFieldWidth);
  if (flaw == Flaw::several) return "several fields on one picture; save each as its own file";
  return std::array{"",
                    "blurred",
                    "hazy",
                    "too dark",
                    "glare",
                    "too little of the retina is in view",
                    "does not look like a retina",
                    "a grey-scale picture",
                    "not the colours of a retina (ultra-wide-field is not supported)"}
      .at(static_cast<std::size_t>(flaw));
}

}  // namespace saccade
