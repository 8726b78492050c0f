#pragma once

#include <vector>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

/// Gaussians in double precision, side by side: the matrices are dimensions x Gaussians.
struct DiagonalGaussians {
  std::vector<double> constants;
  Matrix<double> means;
  Matrix<double> precisions;
};

/// Weighted sums of 1, of x - mean and of its square, in the same layout.
struct GaussianSums {
  std::vector<double> counts;
  Matrix<double> first;
  Matrix<double> second;

  explicit GaussianSums(const DiagonalGaussians& model)
      : counts(model.constants.size()),
        first(model.means.rows(), model.means.cols()),
        second(first) {}
};

/// logs[t][g] = constant - sum_d precision (x - mean)^2 / 2
void score_gaussians(const DiagonalGaussians& model, MatrixView<const double> frames,
                     MatrixView<double> logs);

/// `weights` is frames x Gaussians.
void add_gaussian_sums(const DiagonalGaussians& model, MatrixView<const double> frames,
                       MatrixView<const double> weights, GaussianSums& sums);

}  // namespace bakis::kernels
