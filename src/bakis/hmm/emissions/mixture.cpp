#include "bakis/hmm/emissions/mixture.hpp"

#include <cmath>
#include <numeric>

#include "bakis/hmm/distribution.hpp"
#include "bakis/hmm/linear_algebra.hpp"

namespace bakis::hmm {
namespace {

/// Where the variance of dimension d stands in a row of covariances.
int diagonal_index(const Mixture& mixture, int d) {
  return mixture.full() ? d * (mixture.dimensions() + 1) : d;
}

std::vector<double> pooled_variances(const Mixtures& model, const MixtureStatistics& statistics) {
  std::vector<double> pooled(model[0].dimensions());
  double frames = kNegligibleCount;
  for (int j = 0; j < count(model); ++j) {
    const Moments& moments = statistics.moments[j];
    for (int m = 0; m < model[j].components(); ++m) {
      if (moments.counts[m] <= kNegligibleCount) continue;
      frames += moments.counts[m];
      for (int d = 0; d < count(pooled); ++d) {
        pooled[d] += moments.second[m][diagonal_index(model[j], d)] -
                     moments.first[m][d] * moments.first[m][d] / moments.counts[m];
      }
    }
  }
  for (double& variance : pooled) variance /= frames;
  return pooled;
}

/// U = sum gamma (O - mu')(O - mu')' / sum gamma, where mu' = mu + shift.
void update_covariance(Mixture& mixture, int m, const Moments& moments,
                       const std::vector<double>& shift, const std::vector<double>& pooled,
                       const MixtureUpdate& options) {
  const int dimensions = mixture.dimensions();
  const double frames = moments.counts[m];
  const double prior = options.variance_prior_count;
  const double* first = moments.first[m];
  const std::span<double> covariance = mixture.covariances.row(m);
  for (int k = 0; k < count(covariance); ++k) {
    const int r = mixture.full() ? k / dimensions : k;
    const int c = mixture.full() ? k % dimensions : k;
    const double scatter = moments.second[m][k] - (shift[r] * first[c] + shift[c] * first[r]) +
                           frames * (shift[r] * shift[c]);
    covariance[k] = (scatter + (r == c ? prior * pooled[r] : 0)) / (frames + prior);
    if (r != c) continue;
    covariance[k] = std::max(covariance[k], options.relative_variance_floor * pooled[r]);
    if (!mixture.full()) covariance[k] = std::max(covariance[k], options.variance_floor);
  }
  if (mixture.full()) {
    floor_eigenvalues({covariance.data(), dimensions, dimensions, dimensions},
                      options.variance_floor);
  }
}

}  // namespace

Mixture Mixture::single(std::span<const double> mean, std::span<const double> covariance) {
  return {{1.0},
          Matrix<double>({mean.data(), 1, count(mean), 0}),
          Matrix<double>({covariance.data(), 1, count(covariance), 0})};
}

double Moments::total() const { return std::accumulate(counts.begin(), counts.end(), 0.0); }

MixtureStatistics::MixtureStatistics(const Mixtures& model) {
  for (const Mixture& mixture : model) {
    const int components = mixture.components();
    moments.push_back({std::vector<double>(components),
                       Matrix<double>(components, mixture.dimensions()),
                       Matrix<double>(components, mixture.covariances.cols())});
  }
}

MixtureStatistics& MixtureStatistics::operator+=(const MixtureStatistics& other) {
  for (int j = 0; j < count(moments); ++j) {
    add_to(moments[j].counts, other.moments[j].counts);
    add_to(moments[j].first.values(), other.moments[j].first.values());
    add_to(moments[j].second.values(), other.moments[j].second.values());
  }
  return *this;
}

void update(Mixtures& model, const MixtureStatistics& statistics, const MixtureUpdate& options) {
  if (model.empty()) return;
  const std::vector<double> pooled = pooled_variances(model, statistics);
  std::vector<double> shift(pooled.size());
  for (int j = 0; j < count(model); ++j) {
    Mixture& mixture = model[j];
    const Moments& moments = statistics.moments[j];
    if (options.update_weights) reestimate(mixture.weights, moments.counts, options.weight_floor);
    for (int m = 0; m < mixture.components(); ++m) {
      if (moments.counts[m] < std::max(options.min_count, kNegligibleCount)) continue;
      for (int d = 0; d < count(shift); ++d) {
        shift[d] = moments.first[m][d] / (moments.counts[m] + options.mean_prior_count);
      }
      add_to(mixture.means.row(m), shift);
      if (options.update_covariances)
        update_covariance(mixture, m, moments, shift, pooled, options);
    }
  }
}

void split(Mixture& mixture, int components, double offset) {
  std::vector<double>& weights = mixture.weights;
  for (int added = mixture.components(); added < components; ++added) {
    const auto heaviest =
        static_cast<int>(std::max_element(weights.begin(), weights.end()) - weights.begin());
    weights[heaviest] /= 2;
    weights.push_back(weights[heaviest]);
    mixture.means.grow(1);
    mixture.covariances.grow(1);
    const double* covariance = mixture.covariances[heaviest];
    std::copy_n(covariance, mixture.covariances.cols(), mixture.covariances[added]);
    for (int d = 0; d < mixture.dimensions(); ++d) {
      const double step = offset * std::sqrt(covariance[diagonal_index(mixture, d)]);
      mixture.means[added][d] = mixture.means[heaviest][d] + step;
      mixture.means[heaviest][d] -= step;
    }
  }
}

}  // namespace bakis::hmm
