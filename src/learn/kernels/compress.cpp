#include "learn/kernels/compress.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/kernels/compress.cpp"
#include <hwy/foreach_target.h>
// Each of these is read again for each instruction set.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace saccade::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void compress(std::span<float> values) {
  const hn::CappedTag<float, 16> d;
  const std::size_t lanes = hn::Lanes(d);
  for (; values.size() >= lanes; values = values.subspan(lanes))
    hn::StoreU(hn::Asinh(d, hn::LoadU(d, values.data())), d, values.data());
  std::array<float, 16> last{};
  std::ranges::copy(values, last.begin());
  hn::StoreU(hn::Asinh(d, hn::LoadU(d, last.data())), d, last.data());
  std::copy_n(last.begin(), values.size(), values.begin());
}

}  // namespace saccade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace saccade {

HWY_EXPORT(compress);

void apply_asinh(std::span<float> values) { HWY_DYNAMIC_DISPATCH(compress)(values); }

}  // namespace saccade
#endif
