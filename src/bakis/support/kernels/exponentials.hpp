#pragma once

#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

/// Replaces each value by exp(value - the maximum of its row), or by zero where that is under
/// e^-660. Returns the sum of the maxima. Values may be minus infinity.
double exp_below_row_maxima(std::span<double> values, int columns);

/// out[r][c] = log sum_k exp(terms[r][k * kVectorFloats + c]), for c below kVectorFloats. Terms
/// must be finite.
void log_sum_exp(MatrixView<const float> terms, MatrixView<float> out);

/// Turns each row of finite logarithms into shares, in proportion to their exponentials, that sum
/// to totals[r]. The columns must be a multiple of kVectorFloats.
void share_out(MatrixView<float> logs, std::span<const float> totals);

}  // namespace bakis::kernels
