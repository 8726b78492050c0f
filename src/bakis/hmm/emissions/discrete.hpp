#pragma once

#include <vector>

#include "bakis/support/matrix.hpp"

namespace bakis::hmm {

/// A sequence of discrete observations: a row for each frame, a column for each stream.
using Symbols = MatrixView<const int>;

/// b_j(k) for one or more streams of symbols, which are independent given the state.
struct DiscreteEmissions {
  std::vector<Matrix<double>> streams;  ///< Each emission ids x symbols; rows sum to one.

  static DiscreteEmissions uniform(int emissions, const std::vector<int>& symbols_by_stream);
};

/// A model's tables, laid out for scoring. Real is float or double.
template <class Real>
class DiscreteScorer {
 public:
  explicit DiscreteScorer(const DiscreteEmissions& model);

  /// Fills `scores`, frames x emission ids, with log b_j(O_t). Symbols must be in range.
  void score(Symbols symbols, MatrixView<Real> scores) const;
  /// The same without the logarithm.
  void probabilities(Symbols symbols, MatrixView<Real> b) const;

 private:
  std::vector<Matrix<Real>> tables_;  // each symbols x emission ids
  std::vector<Matrix<Real>> logs_;
};

/// The expected number of times that each emission id gave each symbol.
struct DiscreteStatistics {
  std::vector<Matrix<double>> counts;  ///< Each symbols x emission ids: the model's, TRANSPOSED.

  explicit DiscreteStatistics(const DiscreteEmissions& model);
  /// `occupancies` is gamma, frames x emission ids.
  void add(Symbols symbols, MatrixView<const float> occupancies);
  void add(Symbols symbols, MatrixView<const double> occupancies);
  DiscreteStatistics& operator+=(const DiscreteStatistics& other);
};

/// b_j(k) = sum of gamma_t(j) where O_t = k, over sum_t gamma_t(j); at least `floor`. Zeros stay
/// zero, and an emission id that was never occupied is kept.
void update(DiscreteEmissions& model, const DiscreteStatistics& statistics, double floor = 0);

}  // namespace bakis::hmm
