#include "learn/kernels/rbf.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/kernels/rbf.cpp"
#include <hwy/foreach_target.h>
// Each of these is read again for each instruction set.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace saccade::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void exponentiate(std::span<float> values, float gamma) {
  const hn::CappedTag<float, 16> d;
  const auto least = hn::Set(d, -40.F);  // as good as zero, and its products are not denormal
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(d)) {
    const auto power = hn::Mul(hn::LoadU(d, &values[i]), hn::Set(d, -gamma));
    hn::StoreU(hn::Exp(d, hn::Max(power, least)), d, &values[i]);
  }
}

}  // namespace saccade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace saccade {

HWY_EXPORT(exponentiate);

void apply_rbf(std::span<float> squared_distances, float gamma) {
  HWY_DYNAMIC_DISPATCH(exponentiate)(squared_distances, gamma);
}

}  // namespace saccade
#endif
