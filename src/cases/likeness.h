#pragma once

#include "cases/case.h"

namespace saccade {

/// How a case that arrives stands to a known one of its id.
enum class Likeness {
  same,
  lesser,    ///< The same, but for photographs that can no longer be read.
  mended,    ///< It has all that was readable of the known one, which had a photograph that was not.
  extended,  ///< It has all that was readable of the known one, and more photographs.
  other
};

[[nodiscard]] Likeness likeness(const Case& known, const Case& arriving);

}  // namespace saccade
