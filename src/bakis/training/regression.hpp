#pragma once

#include <vector>

namespace bakis {

struct Outcome {
  std::vector<float> clues;
  bool right = false;
  double weight = 1;
};

/// Logistic regression by Newton's method. Each weight is drawn toward its `prior` with its own
/// `stiffness`, so a few outcomes, or none, still give sound weights.
std::vector<float> fit_logistic(const std::vector<Outcome>& outcomes,
                                const std::vector<float>& prior,
                                const std::vector<double>& stiffness);

}  // namespace bakis
