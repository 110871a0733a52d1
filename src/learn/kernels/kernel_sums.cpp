#include "learn/kernels/kernel_sums.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/kernels/kernel_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef SACCADE_KERNEL_FORMS
#define SACCADE_KERNEL_FORMS
namespace saccade {

/// With g = gamma log2(e), the kernel is 2^t.
///   near: t = (2 g z).x - g |z|^2 - g |x|^2, one multiply-add for each dimension.
///   far:  t = -g |x - z|^2, which takes two, but does not cancel when |z| is large.
enum class Form { linear, near, far };

/// A tile is width + 2 rows of kTile floats: the centres' coordinates, their biases and their heights.
struct Tiles {
  Form form;
  float g;
  std::span<const float> values;
};

}  // namespace saccade
#endif

HWY_BEFORE_NAMESPACE();
namespace saccade::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<float, 16>;
using Vec = hn::Vec<Lanes>;
using Block = std::span<const PointSet::Column>;
using Line = PointSet::Column;  ///< One value for each point of a block.

/// 2^t for t under about 1, to a relative 2e-7. Below -60 it stays there, so that no product is denormal.
HWY_INLINE Vec power_of_two(Vec t) {
  const Lanes d;
  const hn::RebindToSigned<Lanes> whole;
  const Vec rounder = hn::Set(d, 0x1.8p23F);  // adding this leaves round(t) in the low bits
  t = hn::Max(t, hn::Set(d, -60.F));
  const Vec shifted = hn::Add(t, rounder);
  const Vec r = hn::Sub(t, hn::Sub(shifted, rounder));
  Vec p = hn::MulAdd(hn::Set(d, 1.32647272e-3F), r, hn::Set(d, 9.67151265e-3F));
  p = hn::MulAdd(p, r, hn::Set(d, 5.55073374e-2F));
  p = hn::MulAdd(p, r, hn::Set(d, 2.40222421e-1F));
  p = hn::MulAdd(p, r, hn::Set(d, 6.93146978e-1F));
  p = hn::MulAdd(p, r, hn::Set(d, 1.F));
  return hn::BitCast(d, hn::Add(hn::BitCast(whole, p), hn::ShiftLeft<23>(hn::BitCast(whole, shifted))));
}

template <Form form>
HWY_INLINE void accumulate(Vec x0, Vec x1, float coordinate, Vec& t0, Vec& t1) {
  const Vec z = hn::Set(Lanes(), coordinate);
  if constexpr (form == Form::far) {
    t0 = hn::MulAdd(hn::Sub(x0, z), hn::Sub(x0, z), t0);
    t1 = hn::MulAdd(hn::Sub(x1, z), hn::Sub(x1, z), t1);
  } else {
    t0 = hn::MulAdd(x0, z, t0);
    t1 = hn::MulAdd(x1, z, t1);
  }
}

template <Form form>
HWY_INLINE Vec finish(Vec t, const float* point_bias, float centre_bias, float g) {
  const Lanes d;
  if constexpr (form == Form::linear) return t;
  if constexpr (form == Form::far) return power_of_two(hn::Mul(t, hn::Set(d, -g)));
  return power_of_two(hn::Add(hn::Add(t, hn::Set(d, centre_bias)), hn::Load(d, point_bias)));
}

/// Kernel values of two vectors of a block's points, from `part` on, with one tile. They go to
/// sink(centre, first vector, second vector).
template <Form form, typename Sink>
HWY_INLINE void meet(Block block, std::size_t part, const Line& biases, const float* tile, float g,
                     Sink& sink) {
  const Lanes d;
  const std::size_t lanes = hn::Lanes(d);
  Vec a0 = hn::Zero(d), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0;
  Vec d0 = a0, d1 = a0, e0 = a0, e1 = a0, f0 = a0, f1 = a0;
  for (const Line& column : block) {
    const Vec x0 = hn::Load(d, &column.values[part]);
    const Vec x1 = hn::Load(d, &column.values[part + lanes]);
    accumulate<form>(x0, x1, tile[0], a0, a1);
    accumulate<form>(x0, x1, tile[1], b0, b1);
    accumulate<form>(x0, x1, tile[2], c0, c1);
    accumulate<form>(x0, x1, tile[3], d0, d1);
    accumulate<form>(x0, x1, tile[4], e0, e1);
    accumulate<form>(x0, x1, tile[5], f0, f1);
    tile += kTile;
  }
  const float* bias0 = &biases.values[part];
  const float* bias1 = bias0 + lanes;
  sink.take(0, finish<form>(a0, bias0, tile[0], g), finish<form>(a1, bias1, tile[0], g));
  sink.take(1, finish<form>(b0, bias0, tile[1], g), finish<form>(b1, bias1, tile[1], g));
  sink.take(2, finish<form>(c0, bias0, tile[2], g), finish<form>(c1, bias1, tile[2], g));
  sink.take(3, finish<form>(d0, bias0, tile[3], g), finish<form>(d1, bias1, tile[3], g));
  sink.take(4, finish<form>(e0, bias0, tile[4], g), finish<form>(e1, bias1, tile[4], g));
  sink.take(5, finish<form>(f0, bias0, tile[5], g), finish<form>(f1, bias1, tile[5], g));
}

/// -g |x|^2.
HWY_INLINE Line biases_of(Block block, float g) {
  const Lanes d;
  Line biases{};
  for (const Line& column : block) {
    for (std::size_t i = 0; i < PointSet::kBlock; i += hn::Lanes(d)) {
      const Vec x = hn::Load(d, &column.values[i]);
      hn::Store(hn::MulAdd(x, x, hn::Load(d, &biases.values[i])), d, &biases.values[i]);
    }
  }
  for (float& bias : biases.values) bias *= -g;
  return biases;
}

struct Adder {
  const float* heights;
  float* sums;

  HWY_INLINE void take(std::size_t centre, Vec k0, Vec k1) const {
    const Lanes d;
    const Vec height = hn::Set(d, heights[centre]);
    hn::Store(hn::MulAdd(k0, height, hn::Load(d, sums)), d, sums);
    hn::Store(hn::MulAdd(k1, height, hn::Load(d, sums + hn::Lanes(d))), d, sums + hn::Lanes(d));
  }
};

struct Storer {
  float* rows;
  std::size_t stride;

  HWY_INLINE void take(std::size_t centre, Vec k0, Vec k1) const {
    const Lanes d;
    hn::StoreU(k0, d, rows + centre * stride);
    hn::StoreU(k1, d, rows + centre * stride + hn::Lanes(d));
  }
};

template <Form form>
void add_tiles(Block block, const Tiles& tiles, std::span<double> sums) {
  constexpr std::size_t kTilesInFloat = 32;  // then the sums move to doubles
  const Line biases = biases_of(block, tiles.g);
  const std::size_t size = (block.size() + 2) * kTile;
  for (std::size_t first = 0; first < tiles.values.size(); first += kTilesInFloat * size) {
    Line partial{};
    for (std::size_t at = first; at < std::min(first + kTilesInFloat * size, tiles.values.size());
         at += size) {
      for (std::size_t part = 0; part < PointSet::kBlock; part += 2 * hn::Lanes(Lanes())) {
        Adder adder{&tiles.values[at + size - kTile], &partial.values[part]};
        meet<form>(block, part, biases, &tiles.values[at], tiles.g, adder);
      }
    }
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += partial.values[i];
  }
}

/// -g |x - usual|^2.
HWY_INLINE Line biases_about(Block block, std::span<const float> usual, float g) {
  const Lanes d;
  Line biases{};
  for (std::size_t j = 0; j < block.size(); ++j) {
    for (std::size_t i = 0; i < PointSet::kBlock; i += hn::Lanes(d)) {
      const Vec gap = hn::Sub(hn::Load(d, &block[j].values[i]), hn::Set(d, usual[j]));
      hn::Store(hn::MulAdd(gap, gap, hn::Load(d, &biases.values[i])), d, &biases.values[i]);
    }
  }
  for (float& bias : biases.values) bias *= -g;
  return biases;
}

/// Adds one centre to four vectors of a block's points, from `part` on.
HWY_INLINE void meet_sparse(Block block, std::size_t part, const Line& biases,
                            std::span<const SparseEntry> slopes, float centre_bias, float height,
                            Line& sums) {
  const Lanes d;
  const std::size_t lanes = hn::Lanes(d);
  Vec t0 = hn::Zero(d), t1 = t0, t2 = t0, t3 = t0;
  for (const auto& [column, value] : slopes) {
    const float* x = &block[column].values[part];
    const Vec slope = hn::Set(d, value);
    t0 = hn::MulAdd(hn::Load(d, x), slope, t0);
    t1 = hn::MulAdd(hn::Load(d, x + lanes), slope, t1);
    t2 = hn::MulAdd(hn::Load(d, x + 2 * lanes), slope, t2);
    t3 = hn::MulAdd(hn::Load(d, x + 3 * lanes), slope, t3);
  }
  const float* bias = &biases.values[part];
  Adder{&height, &sums.values[part]}.take(0, finish<Form::near>(t0, bias, centre_bias, 0),
                                          finish<Form::near>(t1, bias + lanes, centre_bias, 0));
  Adder{&height, &sums.values[part + 2 * lanes]}.take(
      0, finish<Form::near>(t2, bias + 2 * lanes, centre_bias, 0),
      finish<Form::near>(t3, bias + 3 * lanes, centre_bias, 0));
}

void add_sparse(Block block, const KernelSum::SparseCentres& centres, float g, std::span<double> sums) {
  constexpr std::size_t kCentresInFloat = 192;  // then the sums move to doubles
  const Line biases = biases_about(block, centres.slopes.usual(), g);
  for (std::size_t first = 0; first < centres.heights.size(); first += kCentresInFloat) {
    Line partial{};
    for (std::size_t j = first; j < std::min(first + kCentresInFloat, centres.heights.size()); ++j) {
      for (std::size_t part = 0; part < PointSet::kBlock; part += 4 * hn::Lanes(Lanes()))
        meet_sparse(block, part, biases, centres.slopes[j], centres.biases[j], centres.heights[j], partial);
    }
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += partial.values[i];
  }
}

template <Form form>
void store_tile(const PointSet& points, const Tiles& tile, std::span<float> out) {
  const std::size_t stride = points.blocks() * PointSet::kBlock;
  for (std::size_t number = 0; number < points.blocks(); ++number) {
    const Line biases = biases_of(points.block(number), tile.g);
    for (std::size_t part = 0; part < PointSet::kBlock; part += 2 * hn::Lanes(Lanes())) {
      Storer storer{&out[number * PointSet::kBlock + part], stride};
      meet<form>(points.block(number), part, biases, tile.values.data(), tile.g, storer);
    }
  }
}

void add_block(Block block, const Tiles& tiles, std::span<double> sums) {
  constexpr std::array kForms{add_tiles<Form::linear>, add_tiles<Form::near>, add_tiles<Form::far>};
  if (!tiles.values.empty()) kForms[static_cast<std::size_t>(tiles.form)](block, tiles, sums);
}

void store_rows(const PointSet& points, const Tiles& tile, std::span<float> out) {
  constexpr std::array kForms{store_tile<Form::linear>, store_tile<Form::near>, store_tile<Form::far>};
  kForms[static_cast<std::size_t>(tile.form)](points, tile, out);
}

}  // namespace saccade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace saccade {
namespace {

HWY_EXPORT(add_block);
HWY_EXPORT(add_sparse);
HWY_EXPORT(store_rows);

/// Past this exponent, the terms of a near form cancel too much.
constexpr float kFarthestNear = 12;

float g_of(Kernel kernel) { return kernel.gamma * std::numbers::log2e_v<float>; }

float squared_norm(std::span<const float> point) { return dot(point, point); }

Form form_for(Kernel kernel, std::span<const float> centre) {
  if (kernel.is_linear()) return Form::linear;
  return kernel.gamma * squared_norm(centre) < kFarthestNear ? Form::near : Form::far;
}

/// Puts the centre in slot `count` of the tiles, which grow as need be. Empty slots have no height.
void place(std::span<const float> centre, float height, Form form, float g, std::size_t count,
           std::vector<float>& tiles) {
  const std::size_t size = (centre.size() + 2) * kTile;
  if (count % kTile == 0) tiles.resize(tiles.size() + size);
  float* slot = &tiles[count / kTile * size + count % kTile];
  const float scale = form == Form::near ? 2 * g : 1;
  for (std::size_t j = 0; j < centre.size(); ++j) slot[j * kTile] = scale * centre[j];
  slot[centre.size() * kTile] = -g * squared_norm(centre);
  slot[(centre.size() + 1) * kTile] = height;
}

}  // namespace

float Kernel::on_diagonal(std::span<const float> point) const {
  return is_linear() ? squared_norm(point) : 1;
}

KernelSum::KernelSum(Kernel kernel, const Rows& rows, std::span<const std::uint32_t> places,
                     std::span<const double> heights)
    : kernel_(kernel) {
  if (kernel.is_linear()) {
    std::vector<double> w(rows.width());
    for (std::size_t j = 0; j < places.size(); ++j) {
      for (std::size_t column = 0; column < w.size(); ++column)
        w[column] += heights[j] * rows[places[j]][column];
    }
    place(std::vector<float>(w.begin(), w.end()), 1, Form::linear, 0, 0, near_);
    return;
  }
  const std::optional<SparseRows> sparse = SparseRows::of(rows, places);
  if (sparse) sparse_.slopes = sparse->at({});
  std::array<std::size_t, 2> counts{};
  for (std::size_t j = 0; j < places.size(); ++j) {
    if (sparse && take_sparse((*sparse)[j], static_cast<float>(heights[j]))) continue;
    const Form form = form_for(kernel, rows[places[j]]);
    place(rows[places[j]], static_cast<float>(heights[j]), form, g_of(kernel),
          counts[form == Form::near ? 0 : 1]++, form == Form::near ? near_ : far_);
  }
}

bool KernelSum::take_sparse(std::span<const SparseEntry> centre, float height) {
  std::vector<SparseEntry> slopes;
  double bias = 0;
  double largest_terms = 0;
  for (const auto& [column, value] : centre) {
    const double usual = sparse_.slopes.usual()[column];
    const double shift = value - usual;
    slopes.push_back({column, static_cast<float>(2 * g_of(kernel_) * shift)});
    bias -= g_of(kernel_) * shift * (shift + 2 * usual);
    largest_terms += shift * shift + 2 * std::abs(shift * usual);
  }
  if (!(kernel_.gamma * largest_terms < kFarthestNear)) return false;
  sparse_.slopes.append(slopes);
  sparse_.biases.push_back(static_cast<float>(bias));
  sparse_.heights.push_back(height);
  return true;
}

void KernelSum::add_to(const PointSet& points, std::span<double> sums) const {
  constexpr std::size_t kFloatsWorthATask = 20'000;
  const Tiles near{kernel_.is_linear() ? Form::linear : Form::near, g_of(kernel_), near_};
  const Tiles far{Form::far, g_of(kernel_), far_};
  const std::size_t grain =
      1 + kFloatsWorthATask / (1 + near_.size() + far_.size() + 32 * sparse_.heights.size());
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, points.blocks(), grain), [&](const auto& range) {
    for (std::size_t number = range.begin(); number < range.end(); ++number) {
      const std::size_t first = number * PointSet::kBlock;
      const std::span<double> part = sums.subspan(first, std::min(PointSet::kBlock, points.size() - first));
      if (!sparse_.heights.empty())
        HWY_DYNAMIC_DISPATCH(add_sparse)(points.block(number), sparse_, near.g, part);
      HWY_DYNAMIC_DISPATCH(add_block)(points.block(number), near, part);
      HWY_DYNAMIC_DISPATCH(add_block)(points.block(number), far, part);
    }
  });
}

void kernel_rows(Kernel kernel, const PointSet& points, const Rows& rows,
                 std::span<const std::uint32_t> centres, std::span<float> out) {
  Form form = Form::linear;
  for (const std::uint32_t centre : centres) form = std::max(form, form_for(kernel, rows[centre]));
  std::vector<float> tile;
  for (std::size_t j = 0; j < centres.size(); ++j) place(rows[centres[j]], 1, form, g_of(kernel), j, tile);
  HWY_DYNAMIC_DISPATCH(store_rows)(points, {form, g_of(kernel), tile}, out);
}

}  // namespace saccade
#endif
