#pragma once

#include <string>
#include <string_view>

namespace saccade {

/// `bytes` compressed by Zstandard with `base` as what came before them, so that what the two share costs
/// nothing.
[[nodiscard]] std::string delta_of(std::string_view bytes, std::string_view base);
/// Throws std::runtime_error unless the delta is whole, and of this base.
[[nodiscard]] std::string with_delta(std::string_view base, std::string_view delta);

}  // namespace saccade
