#include "bakis/training/regression.hpp"

#include "bakis/hmm/linear_algebra.hpp"
#include "bakis/recognizer/decision/confidence.hpp"

namespace bakis {

std::vector<float> fit_logistic(const std::vector<Outcome>& outcomes,
                                const std::vector<float>& prior,
                                const std::vector<double>& stiffness) {
  constexpr int kIterations = 25;
  const int size = count(prior);
  std::vector<float> weights = prior;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    Matrix<double> curvature(size, size);
    std::vector<double> slope(size);
    for (int i = 0; i < size; ++i) {
      curvature[i][i] = stiffness[i];
      slope[i] = stiffness[i] * (prior[i] - weights[i]);
    }
    for (const Outcome& outcome : outcomes) {
      const std::vector<float>& x = outcome.clues;
      double log_odds = 0;
      for (int i = 0; i < size; ++i) log_odds += x[i] * weights[i];
      const double p = logistic(log_odds);
      for (int i = 0; i < size; ++i) {
        if (x[i] == 0) continue;
        slope[i] += outcome.weight * ((outcome.right ? 1 : 0) - p) * x[i];
        for (int j = 0; j < size; ++j)
          curvature[i][j] += outcome.weight * p * (1 - p) * x[i] * x[j];
      }
    }
    const std::vector<double> step =
        hmm::solve(curvature, slope).value_or(std::vector<double>(size));
    double longest = 0;
    for (const double change : step) longest = std::max(longest, std::abs(change));
    // Far from the optimum a whole Newton step can overshoot.
    for (int i = 0; i < size; ++i)
      weights[i] += static_cast<float>(step[i] / std::max(longest, 1.0));
    if (longest < 1e-3) break;
  }
  return weights;
}

}  // namespace bakis
