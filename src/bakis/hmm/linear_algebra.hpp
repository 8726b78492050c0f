#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bakis/support/matrix.hpp"

namespace bakis::hmm {

// All that this folder asks of Eigen, in one place because it is slow to compile.

/// The lower triangular L with L L' = `symmetric`, if that is positive definite.
std::optional<Matrix<double>> cholesky(MatrixView<const double> symmetric);

/// Raises the eigenvalues that are under `floor`, or too small beside the largest to survive
/// rounding.
void floor_eigenvalues(MatrixView<double> symmetric, double floor);

/// The x with `square` x = `right`, if there is just one.
std::optional<std::vector<double>> solve(MatrixView<const double> square,
                                         std::span<const double> right);

}  // namespace bakis::hmm
