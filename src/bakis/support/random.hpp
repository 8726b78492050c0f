#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <utility>
#include <vector>

namespace bakis {

/// Seeded random numbers that are the same with every standard library, which the standard's
/// distributions are not.
class Random {
 public:
  /// Generators with one seed and different streams are independent.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : engine_(seed * 0x9E3779B97F4A7C15ULL + stream) {}

  std::uint64_t bits() { return engine_(); }
  /// In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// In [0, limit).
  int below(int limit) { return static_cast<int>(uniform() * limit); }
  bool chance(double probability) { return uniform() < probability; }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  template <class T>
  const T& pick(const std::vector<T>& items) {
    return items[below(static_cast<int>(items.size()))];
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (int n = static_cast<int>(items.size()); n > 1; --n) {
      std::swap(items[n - 1], items[below(n)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace bakis
