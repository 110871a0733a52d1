#pragma once

#include <array>
#include <string>
#include <vector>

namespace saccade {

constexpr std::array<std::size_t, 5> kColourPercentiles{2, 10, 50, 90, 98};
constexpr std::array<std::size_t, 4> kTexturePercentiles{25, 50, 90, 98};

[[nodiscard]] std::vector<std::string> texture_columns();

}  // namespace saccade
