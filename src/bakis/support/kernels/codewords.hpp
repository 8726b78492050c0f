#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

// A distance and an index share one 32-bit key, which sets these limits.
inline constexpr int kIndexBits = 12;
inline constexpr int kMostCodewords = 1 << kIndexBits;
inline constexpr int kMostDimensions = 16;

/// Codewords w as points of a grid with coordinates from 0 to 127. The nearest to a point x is the
/// one with the largest 2 x.w - w.w, and bytes multiply four times as fast as floats.
struct GridCodewords {
  int dimensions = 0;
  std::array<float, kMostDimensions> origin{};
  float steps_per_unit = 1;
  /// A column for each codeword, with four coordinates in each element. The columns are padded
  /// with copies to a multiple of 4 kVectorFloats.
  Matrix<std::int32_t> groups;
  Buffer<std::int32_t> keys;  ///< for each column, -w.w kMostCodewords - 1 - the codeword's index
};

/// Rounds each row of `vectors` to the grid, and writes its nearest codeword to nearest[row][0].
void nearest_codewords(MatrixView<const float> vectors, const GridCodewords& grid,
                       MatrixView<int> nearest);

/// sums[r] = the sum of tables[k][symbols[t][k]] over k, and over those t from r step to
/// (r + 1) step - 1 that exist. Columns are a multiple of kVectorFloats.
void sum_table_rows(std::span<const Matrix<float>> tables, MatrixView<const int> symbols, int step,
                    MatrixView<float> sums);

}  // namespace bakis::kernels
