#pragma once

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

// Matrix products. The columns of `b` must be a multiple of kVectorFloats. A row of the result
// depends on that row of `a` alone, to the last bit, so callers may cut frames into any blocks.

/// c = a b, plus `bias` on every row unless it is null.
void multiply(MatrixView<const float> a, MatrixView<const float> b, const float* bias,
              MatrixView<float> c);

/// c += transpose(a) b.
void add_transposed_product(MatrixView<const float> a, MatrixView<const float> b,
                            MatrixView<float> c);

}  // namespace bakis::kernels
