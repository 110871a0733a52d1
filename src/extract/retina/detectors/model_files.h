#pragma once

#include <functional>
#include <string_view>

#include "learn/learners/weights.h"

namespace saccade {

/// Gives the bytes of a file of models/ by its name. They last as long as it does.
using ModelFiles = std::function<std::string_view(std::string_view name)>;

[[nodiscard]] inline Weights weights_in(const ModelFiles& models, const std::string& stage) {
  return Weights::parse(models(stage + ".cbor"));
}

}  // namespace saccade
