#pragma once

#include <span>
#include <vector>

#include "base/sparse_rows.h"
#include "learn/kernels/distances.h"

namespace saccade {

/// exp(-gamma |x - z|^2), or x.z if gamma is zero.
struct Kernel {
  float gamma = 0;

  [[nodiscard]] bool is_linear() const { return gamma == 0; }
  [[nodiscard]] float on_diagonal(std::span<const float> point) const;
};

/// Six centres at a time meet sixteen points or more in the registers, as in a matrix product, and the
/// exponentials are taken before anything is stored.
constexpr std::size_t kTile = 6;

/// The function x -> sum_j height_j k(x, centre_j).
class KernelSum {
 public:
  /// Centre j is rows[places[j]].
  KernelSum(Kernel kernel, const Rows& rows, std::span<const std::uint32_t> places,
            std::span<const double> heights);

  /// Adds its value at each point to `sums`, on all cores. A value does not depend on the other points.
  void add_to(const PointSet& points, std::span<double> sums) const;

  /// Centres that differ from a usual row u in few columns, by s = z - u. With g = gamma log2(e),
  ///   log2 k = -g |x - u|^2 + 2 g s.x - g (|s|^2 + 2 s.u),
  /// of which only the middle term takes both x and z, and only in those columns.
  struct SparseCentres {
    SparseRows slopes{{}};  ///< 2 g s, beside the usual row.
    std::vector<float> biases;
    std::vector<float> heights;
  };

 private:
  /// Returns false if its terms are so large that they would cancel badly.
  bool take_sparse(std::span<const SparseEntry> centre, float height);

  Kernel kernel_;
  SparseCentres sparse_;
  std::vector<float> near_;  ///< Tiles of centres near the origin; for a linear kernel, of their one sum.
  std::vector<float> far_;
};

/// k(point, centre) for up to kTile centres, one row for each. `out` has room for kTile rows, each padded to
/// whole blocks.
void kernel_rows(Kernel kernel, const PointSet& points, const Rows& rows,
                 std::span<const std::uint32_t> centres, std::span<float> out);

}  // namespace saccade
