#include <gtest/gtest.h>
#include <cmath>

#include "base/rows.h"
#include "study/store/packed_row.h"

namespace saccade {
namespace {

TEST(PackedRow, KeepsEveryBitAndShrinksARowOfZeros) {
  std::vector<float> row(1000);
  std::tie(row[0], row[500], row[999]) = std::tuple(NAN, -0.F, 2.5F);
  EXPECT_EQ(packed_row(row).size(), 29);
  for (std::size_t filled = 1; filled < 400; ++filled) {
    row[filled] = 1;
    const std::vector<float> back = unpacked_row(packed_row(row)).values();
    ASSERT_EQ(bytes_of(back), bytes_of(row));
  }
  EXPECT_EQ(packed_row(row), bytes_of(row));
}

}  // namespace

}  // namespace saccade
