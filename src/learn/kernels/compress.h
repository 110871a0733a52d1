#pragma once

#include <span>

namespace saccade {

/// x -> asinh(x), in place. A value's result does not depend on where it stands.
void apply_asinh(std::span<float> values);

}  // namespace saccade
