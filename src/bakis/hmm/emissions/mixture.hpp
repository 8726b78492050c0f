#pragma once

#include <span>
#include <vector>

#include "bakis/support/matrix.hpp"

namespace bakis::hmm {

/// b_j(O) = sum_m c_jm N(O; mu_jm, U_jm). The matrices have a row for each component.
struct Mixture {
  std::vector<double> weights;
  Matrix<double> means;
  /// The diagonal of U; or, for full covariance, all of U row after row.
  Matrix<double> covariances;

  /// One Gaussian: `covariance` has as many values as `mean`, or that number squared.
  static Mixture single(std::span<const double> mean, std::span<const double> covariance);

  int components() const { return count(weights); }
  int dimensions() const { return means.cols(); }
  bool full() const { return covariances.cols() != dimensions(); }
};

/// A mixture for each emission id, all of the same dimensions.
using Mixtures = std::vector<Mixture>;

/// Sums weighted by gamma_t(j, m), shaped like the mixture. They are taken about the current means
/// so that a small variance is not the difference of two large numbers.
struct Moments {
  std::vector<double> counts;  ///< sum gamma
  Matrix<double> first;        ///< sum gamma (O - mu)
  Matrix<double> second;       ///< sum gamma (O - mu)(O - mu)', or its diagonal

  double total() const;
};

struct MixtureStatistics {
  std::vector<Moments> moments;  ///< By emission id.

  explicit MixtureStatistics(const Mixtures& model);
  MixtureStatistics& operator+=(const MixtureStatistics& other);
};

struct MixtureUpdate {
  double weight_floor = 1e-5;
  /// The least variance along any direction.
  double variance_floor = 1e-6;
  /// And the least in each dimension, as a fraction of the pooled variance.
  double relative_variance_floor = 0;
  /// Variances shrink toward the pooled variance as if it had been seen in this many frames.
  double variance_prior_count = 0;
  /// Means shrink toward their old values likewise, which is MAP adaptation.
  double mean_prior_count = 0;
  /// A component with fewer frames than this keeps its mean and covariance.
  double min_count = 1e-10;
  bool update_weights = true;
  bool update_covariances = true;
};

/// Rabiner's equations 52 to 54. The pooled variance is that of every frame about the mean of its
/// own component.
void update(Mixtures& model, const MixtureStatistics& statistics,
            const MixtureUpdate& options = {});

/// Grows a mixture to `components` by splitting the heaviest in two, again and again. The halves
/// move `offset` standard deviations each way.
void split(Mixture& mixture, int components, double offset = 0.2);

}  // namespace bakis::hmm
