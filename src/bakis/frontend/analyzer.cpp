#include "bakis/frontend/analyzer.hpp"

#include <cmath>
#include <numbers>

namespace bakis {

std::vector<float> hamming_window(int length) {
  std::vector<float> window(length);
  for (int n = 0; n < length; ++n) {
    window[n] = static_cast<float>(0.54 - 0.46 * std::cos(2 * std::numbers::pi * n / (length - 1)));
  }
  return window;
}

float lifter(int m, int cepstra) {
  const double period = 1.5 * cepstra;
  return static_cast<float>(1 + period / 2 * std::sin(std::numbers::pi * m / period));
}

}  // namespace bakis
