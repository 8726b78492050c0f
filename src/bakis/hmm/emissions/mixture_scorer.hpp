#pragma once

#include <vector>

#include "bakis/hmm/emissions/mixture.hpp"
#include "bakis/support/kernels/gaussians.hpp"

namespace bakis::hmm {

/// Mixtures in double precision, with diagonal or full covariances. Immutable; threads may share
/// it. Build a new one after an update.
class MixtureScorer {
 public:
  /// The covariances must be positive definite, and all diagonal or all full.
  explicit MixtureScorer(const Mixtures& model);

  /// Fills `scores`, frames x emission ids, with log b_j(O_t).
  void score(MatrixView<const double> frames, MatrixView<double> scores) const;

  /// `occupancies` is gamma, frames x emission ids.
  void accumulate(MatrixView<const double> frames, MatrixView<const double> occupancies,
                  MixtureStatistics& statistics) const;

 private:
  int gaussians() const { return count(constants_); }
  bool mixes() const { return gaussians() >= count(firsts_); }
  void score_gaussians(MatrixView<const double> frames, MatrixView<double> logs) const;
  void share_among_gaussians(MatrixView<const double> frames, MatrixView<const double> occupancies,
                             Matrix<double>& gammas) const;

  // The components of all the mixtures are numbered in one run.
  std::vector<int> firsts_{0};            // the first of each emission id, and one past the last
  std::vector<double> constants_;         // log c - log |2 pi U| / 2
  Matrix<double> means_;                  // Gaussians x dimensions
  kernels::DiagonalGaussians diagonals_;  // the same again, laid out for the kernels
  std::vector<Matrix<double>> factors_;   // the Cholesky factor of each U; empty if diagonal
};

/// The L with L L' = U for one component, diagonal or not. Throws Error if there is none.
Matrix<double> covariance_factor(const Mixture& mixture, int component);

}  // namespace bakis::hmm
