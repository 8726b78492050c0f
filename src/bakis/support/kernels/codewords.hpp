#pragma once

#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

/// For each row x of `vectors`, writes to nearest[row][0] the column j that maximises
/// offsets[j] + x . codewords[:, j]. With offsets of -|codeword|^2 / 2 that is the nearest one.
/// The columns of `codewords` are a multiple of 4 kVectorFloats.
void nearest_codewords(MatrixView<const float> vectors, MatrixView<const float> codewords,
                       const float* offsets, MatrixView<int> nearest);

/// sums[t] = the sum over k of tables[k][symbols[t][k]]. Columns are a multiple of kVectorFloats.
void sum_table_rows(std::span<const Matrix<float>> tables, MatrixView<const int> symbols,
                    MatrixView<float> sums);

}  // namespace bakis::kernels
