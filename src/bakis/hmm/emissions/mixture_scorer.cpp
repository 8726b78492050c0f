#include "bakis/hmm/emissions/mixture_scorer.hpp"

#include <numbers>

#include "bakis/hmm/linear_algebra.hpp"
#include "bakis/hmm/recursions/log_number.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/kernels/gaussians.hpp"

namespace bakis::hmm {
namespace {

constexpr int kFramesAtOnce = 64;

/// (O - mu)' U^-1 (O - mu) = z' z, where L z = O - mu.
double mahalanobis(const double* frame, const double* mean, const Matrix<double>& factor,
                   std::vector<double>& z) {
  double total = 0;
  for (int r = 0; r < factor.rows(); ++r) {
    double rest = frame[r] - mean[r];
    for (int c = 0; c < r; ++c) rest -= factor[r][c] * z[c];
    z[r] = rest / factor[r][r];
    total += z[r] * z[r];
  }
  return std::isnan(total) ? -kImpossible : total;  // NaN comes of overflow alone
}

double log_sum(const double* logs, int first, int last) {
  LogNumber sum;
  for (int g = first; g < last; ++g) sum += LogNumber::exp(logs[g]);
  return sum.log;
}

void add_outer_products(MatrixView<const double> frames, const double* mean,
                        MatrixView<const double> gammas, double* second) {
  for (int t = 0; t < frames.rows; ++t) {
    for (int r = 0; r < frames.cols; ++r) {
      const double deviation = frames[t][r] - mean[r];
      double* row = second + static_cast<std::ptrdiff_t>(r) * frames.cols;
      for (int c = 0; c < frames.cols; ++c)
        row[c] += *gammas[t] * (deviation * (frames[t][c] - mean[c]));
    }
  }
}

}  // namespace

Matrix<double> covariance_factor(const Mixture& mixture, int component) {
  const int dimensions = mixture.dimensions();
  const double* covariance = mixture.covariances[component];
  if (mixture.full()) {
    auto factor = cholesky({covariance, dimensions, dimensions, dimensions});
    if (!factor) throw Error("the covariance is not positive definite");
    return std::move(*factor);
  }
  Matrix<double> factor(dimensions, dimensions);
  for (int d = 0; d < dimensions; ++d) factor[d][d] = std::sqrt(covariance[d]);
  return factor;
}

MixtureScorer::MixtureScorer(const Mixtures& model) : means_(0, model.at(0).dimensions()) {
  const int dimensions = means_.cols();
  Matrix<double> precisions(0, dimensions);
  for (const Mixture& mixture : model) {
    firsts_.push_back(firsts_.back() + mixture.components());
    means_.append(mixture.means);
    for (int m = 0; m < mixture.components(); ++m) {
      if (mixture.full()) factors_.push_back(covariance_factor(mixture, m));
      double* precision = precisions.grow(1)[0];
      double constant = std::log(mixture.weights[m]);
      for (int d = 0; d < dimensions; ++d) {
        const double variance =
            mixture.full() ? std::pow(factors_.back()[d][d], 2) : mixture.covariances[m][d];
        precision[d] = 1 / variance;
        constant -= 0.5 * std::log(2 * std::numbers::pi * variance);
      }
      constants_.push_back(constant);
    }
  }
  diagonals_ = {constants_, transposed(means_.view()), transposed(precisions.view())};
}

/// log c N(O; mu, U) = log c - [log |2 pi U| + (O - mu)' U^-1 (O - mu)] / 2
void MixtureScorer::score_gaussians(MatrixView<const double> frames,
                                    MatrixView<double> logs) const {
  if (factors_.empty()) {
    kernels::score_gaussians(diagonals_, frames, logs);
    return;
  }
  std::vector<double> z(frames.cols);
  for (int t = 0; t < frames.rows; ++t) {
    for (int g = 0; g < gaussians(); ++g) {
      logs[t][g] = constants_[g] - 0.5 * mahalanobis(frames[t], means_[g], factors_[g], z);
    }
  }
}

void MixtureScorer::score(MatrixView<const double> frames, MatrixView<double> scores) const {
  if (!mixes()) {
    score_gaussians(frames, scores);
    return;
  }
  Matrix<double> logs(1, gaussians());
  for (int t = 0; t < frames.rows; ++t) {
    score_gaussians(frames.slice(t, 1), logs);
    for (int j = 0; j < scores.cols; ++j)
      scores[t][j] = log_sum(logs[0], firsts_[j], firsts_[j + 1]);
  }
}

/// gamma_t(j, m) = gamma_t(j) c_jm N(O_t; mu_jm, U_jm) / b_j(O_t)
void MixtureScorer::share_among_gaussians(MatrixView<const double> frames,
                                          MatrixView<const double> occupancies,
                                          Matrix<double>& gammas) const {
  gammas.reshape(frames.rows, gaussians());
  score_gaussians(frames, gammas);
  for (int t = 0; t < frames.rows; ++t) {
    double* row = gammas[t];
    for (int j = 0; j < occupancies.cols; ++j) {
      const double log_b = log_sum(row, firsts_[j], firsts_[j + 1]);
      for (int g = firsts_[j]; g < firsts_[j + 1]; ++g) {
        row[g] = log_b > kImpossible ? occupancies[t][j] * std::exp(row[g] - log_b) : 0;
      }
    }
  }
}

void MixtureScorer::accumulate(MatrixView<const double> frames,
                               MatrixView<const double> occupancies,
                               MixtureStatistics& statistics) const {
  kernels::GaussianSums sums(diagonals_);
  Matrix<double> shared;
  for (int first = 0; first < frames.rows; first += kFramesAtOnce) {
    const MatrixView<const double> block =
        frames.slice(first, std::min(kFramesAtOnce, frames.rows - first));
    MatrixView<const double> gammas = occupancies.slice(first, block.rows);
    if (mixes()) {
      share_among_gaussians(block, gammas, shared);
      gammas = std::as_const(shared).view();
    }
    kernels::add_gaussian_sums(diagonals_, block, gammas, sums);
    for (int j = 0; j < occupancies.cols && !factors_.empty(); ++j) {
      for (int g = firsts_[j]; g < firsts_[j + 1]; ++g) {
        add_outer_products(block, means_[g], gammas.columns(g, 1),
                           statistics.moments[j].second[g - firsts_[j]]);
      }
    }
  }
  for (int j = 0; j < occupancies.cols; ++j) {
    Moments& moments = statistics.moments[j];
    for (int m = 0, g = firsts_[j]; g < firsts_[j + 1]; ++m, ++g) {
      moments.counts[m] += sums.counts[g];
      for (int d = 0; d < frames.cols; ++d) {
        moments.first[m][d] += sums.first[d][g];
        if (factors_.empty()) moments.second[m][d] += sums.second[d][g];
      }
    }
  }
}

}  // namespace bakis::hmm
