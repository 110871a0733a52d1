#include "learn/kernels/rescale.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/kernels/rescale.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace saccade::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Does whole vectors of `d` from `i` on, and returns where it stopped.
template <typename D>
HWY_INLINE std::size_t rescale_from(D d, std::size_t i, std::span<const std::uint8_t> bytes, AffineRow first,
                                    AffineRow second, float t, std::span<std::uint8_t> result) {
  const hn::Rebind<std::uint8_t, D> narrow;
  const hn::Rebind<std::int32_t, D> whole;
  for (; i + hn::Lanes(d) <= bytes.size(); i += hn::Lanes(d)) {
    const auto x = hn::ConvertTo(d, hn::PromoteTo(whole, hn::LoadU(narrow, &bytes[i])));
    const auto from = hn::MulAdd(x, hn::LoadU(d, &first.gain[i]), hn::LoadU(d, &first.offset[i]));
    const auto to = hn::MulAdd(x, hn::LoadU(d, &second.gain[i]), hn::LoadU(d, &second.offset[i]));
    const auto mixed = hn::Min(hn::MulAdd(hn::Sub(to, from), hn::Set(d, t), from), hn::Set(d, 255.F));
    hn::StoreU(hn::DemoteTo(narrow, hn::ConvertTo(whole, mixed)), narrow, &result[i]);
  }
  return i;
}

void rescale_row(std::span<const std::uint8_t> bytes, AffineRow first, AffineRow second, float t,
                 std::span<std::uint8_t> result) {
  const std::size_t done = rescale_from(hn::ScalableTag<float>(), 0, bytes, first, second, t, result);
  rescale_from(hn::CappedTag<float, 1>(), done, bytes, first, second, t, result);
}

}  // namespace saccade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace saccade {

HWY_EXPORT(rescale_row);

void rescale_between(std::span<const std::uint8_t> bytes, AffineRow first, AffineRow second, float t,
                     std::span<std::uint8_t> result) {
  HWY_DYNAMIC_DISPATCH(rescale_row)(bytes, first, second, t, result);
}

}  // namespace saccade
#endif
