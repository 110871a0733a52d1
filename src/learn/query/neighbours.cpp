#include "learn/query/neighbours.h"

#include "learn/kernels/distances.h"

namespace saccade {

AskedFrames::AskedFrames(const Pool& pool) : pool_(pool), alike_(0.02F * pool.usual_squared_distance()) {}

bool AskedFrames::shadow(std::uint32_t place) const {
  constexpr std::int64_t kNear = 4;
  const FramePlace own = pool_.frames[place];
  const auto is_twin = [&](const std::pair<const FramePlace, std::uint32_t>& other) {
    return other.first.video == own.video &&
           (std::abs(std::int64_t{other.first.frame} - own.frame) <= kNear ||
            pool_.cases.rows.squared_distance_between(place, other.second) <= alike_);
  };
  const auto after = asked_.lower_bound(own);
  return (after != asked_.end() && is_twin(*after)) ||
         (after != asked_.begin() && is_twin(*std::prev(after)));
}

}  // namespace saccade
