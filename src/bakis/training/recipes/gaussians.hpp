#pragma once

#include "bakis/hmm/emissions/diagonal_scorer.hpp"
#include "bakis/training/embedded.hpp"

namespace bakis {

/// Mel cepstra with two orders of deltas.
FeatureOptions gaussian_features(int sample_rate);

/// Gaussian mixture emissions, as baum_welch_pass() wants them.
class Gaussians {
 public:
  using Statistics = hmm::MixtureStatistics;
  using Workspace = hmm::DiagonalScorer::Workspace;

  /// One Gaussian for each emission id, to be trained from a flat start.
  Gaussians(int emissions, int dimensions);
  explicit Gaussians(hmm::Mixtures mixtures);

  int columns() const { return scorer_.columns(); }
  Statistics statistics() const { return Statistics(mixtures_); }
  void score(const Example& example, MatrixView<float> scores, Workspace& work) const;
  void accumulate(const Example& example, MatrixView<const float> occupancies,
                  Statistics& statistics, Workspace& work) const;
  void update(const Statistics& statistics);

  /// Doubles the components of each mixture, up to `most` and as far as its frames in the last
  /// pass can support. Returns whether any grew.
  bool grow(int most, double frames_per_component);
  void split(int emission, int components);
  const hmm::Mixtures& mixtures() const { return mixtures_; }

  hmm::MixtureUpdate rule = {.variance_floor = 1e-5,
                             .relative_variance_floor = 0.1,
                             .variance_prior_count = 30,
                             .min_count = 0.1};

 private:
  hmm::Mixtures mixtures_;
  hmm::DiagonalScorer scorer_;
  std::vector<double> frames_;  // for each emission id
};

}  // namespace bakis
