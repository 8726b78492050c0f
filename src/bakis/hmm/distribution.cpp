#include "bakis/hmm/distribution.hpp"

#include <algorithm>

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

void add_to(std::span<double> total, std::span<const double> part) {
  for (int k = 0; k < count(part); ++k) total[k] += part[k];
}

}  // namespace bakis::hmm
