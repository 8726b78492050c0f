#include "bakis/hmm/distribution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis::hmm {

void reestimate(std::span<double> probabilities, std::span<const double> counts, double floor) {
  int allowed = 0;
  double total = 0;
  for (int k = 0; k < count(counts); ++k) {
    if (probabilities[k] == 0) continue;
    ++allowed;
    total += counts[k];
  }
  if (total <= kNegligibleCount) return;
  floor = std::min(floor, 1.0 / allowed);

  // Entries held at the floor leave less for the others, which may push more of them under it.
  double scale = 1 / total;
  for (int held = 0;;) {
    int under = 0;
    double rest = 0;
    for (int k = 0; k < count(counts); ++k) {
      if (probabilities[k] == 0) continue;
      if (counts[k] * scale < floor) {
        ++under;
      } else {
        rest += counts[k];
      }
    }
    if (under <= held || rest == 0) break;
    held = under;
    scale = (1 - held * floor) / rest;
  }
  for (int k = 0; k < count(counts); ++k) {
    if (probabilities[k] > 0) probabilities[k] = std::max(counts[k] * scale, floor);
  }
}

void check_distribution(std::span<const double> probabilities, std::string_view what) {
  constexpr double kTolerance = 1e-6;
  double total = 0;
  for (const double probability : probabilities) {
    if (!(probability >= 0 && probability <= 1 + kTolerance)) {
      throw Error(fmt::format("{}: {} is not a probability", what, probability));
    }
    total += probability;
  }
  if (std::abs(total - 1) > kTolerance) {
    throw Error(fmt::format("{}: the probabilities sum to {:.7g}, not 1", what, total));
  }
}

void normalize(std::span<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
}

int draw(std::span<const double> weights, Random& random) {
  double left = random.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  int drawn = 0;
  for (int k = 0; k < count(weights) && left >= 0; ++k) {
    if (weights[k] > 0) drawn = k;
    left -= weights[k];
  }
  return drawn;
}

void add_to(std::span<double> total, std::span<const double> part) {
  for (int k = 0; k < count(part); ++k) total[k] += part[k];
}

}  // namespace bakis::hmm
