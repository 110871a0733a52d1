#pragma once

#include <functional>
#include <string_view>

#include "learn/learners/weights.h"

namespace saccade {

/// Gives the weights of one stage by its name, such as "vessels" for models/vessels.cbor.
using ModelFiles = std::function<Weights(std::string_view stage)>;

}  // namespace saccade
