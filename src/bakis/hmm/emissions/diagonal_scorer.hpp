#pragma once

#include <span>
#include <vector>

#include "bakis/hmm/emissions/mixture.hpp"

namespace bakis::hmm {

/// Diagonal mixtures in single precision, for speech. A Gaussian's log density is linear in O and
/// O squared, so a block of frames is scored against many Gaussians by one matrix product.
/// Immutable; threads share it and each brings a Workspace. Build a new one after an update.
class DiagonalScorer {
 public:
  struct Workspace {
    Matrix<float> expanded;
    Matrix<float> chosen;
    Matrix<float> components;
    Matrix<float> sums;
    std::vector<float> gammas;
  };

  explicit DiagonalScorer(const Mixtures& model);

  int emissions() const { return count(singles_); }
  /// The columns that a matrix of scores must have: emissions(), rounded up to whole vectors.
  int columns() const { return round_up(emissions()); }

  /// Fills `scores`, frames x columns(), with log b_j(O_t). A row depends on its own frame alone,
  /// to the last bit. `frames` may have columns beyond the model's dimensions.
  void score(MatrixView<const float> frames, MatrixView<float> scores, Workspace& work) const;
  /// The same for the ascending emission ids `wanted`; other columns are left unspecified.
  void score(MatrixView<const float> frames, std::span<const int> wanted, MatrixView<float> scores,
             Workspace& work) const;

  /// Adds the moments of the emission ids `wanted`, leaving out occupancies under `threshold`.
  void accumulate(MatrixView<const float> frames, MatrixView<const float> occupancies,
                  std::span<const int> wanted, MixtureStatistics& statistics, Workspace& work,
                  float threshold = 1e-3F) const;

 private:
  /// A column for each Gaussian; a row for each of x, x squared and 1, where x = O - centre.
  using Coefficients = Matrix<float>;

  void expand(MatrixView<const float> frames, Matrix<float>& expanded) const;
  void add_moments(int emission, Moments& moments, Workspace& work) const;

  int dimensions_;
  std::vector<float> centre_;          // the mean of the means; keeps the squares small
  std::vector<Matrix<double>> means_;  // by emission id, less the centre
  std::vector<Coefficients> singles_;  // by emission id: its components
  std::vector<Coefficients> groups_;   // by vector of emission ids: component 0 of each, then 1...
};

}  // namespace bakis::hmm
