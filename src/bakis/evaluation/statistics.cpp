#include "bakis/evaluation/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "bakis/support/matrix.hpp"
#include "bakis/support/random.hpp"

namespace bakis {
namespace {

constexpr int kResamples = 1000;
constexpr double kTail = 0.025;
/// Past this many steps there are so many differences that their sum is as good as normal.
constexpr double kMaxExactSteps = 2e8;

/// The pooled rate of `draws` groups, where draw(i) picks each.
template <class Draw>
std::optional<double> pooled_rate(int draws, Draw draw) {
  std::int64_t counted = 0;
  std::int64_t total = 0;
  for (int i = 0; i < draws; ++i) {
    const Share& group = draw(i);
    counted += group.count;
    total += group.total;
  }
  if (total == 0) return std::nullopt;
  return static_cast<double>(counted) / static_cast<double>(total);
}

/// The chance that a random half of `sizes`, each taken or left by a coin, sums to at most `limit`.
double chance_of_sum_within(std::span<const int> sizes, int limit) {
  std::vector<double> chance(limit + 1);
  chance[0] = 1;
  for (const int size : sizes) {
    for (int sum = limit; sum >= 0; --sum) {
      chance[sum] = (chance[sum] + (sum >= size ? chance[sum - size] : 0)) / 2;
    }
  }
  double within = 0;
  for (const double each : chance) within += each;
  return within;
}

}  // namespace

std::optional<Estimate> bootstrap(std::vector<Share> groups) {
  std::sort(groups.begin(), groups.end());
  const int n = count(groups);
  const auto rate = pooled_rate(n, [&](int i) { return groups[i]; });
  if (!rate) return std::nullopt;

  Random random(1);
  std::vector<double> rates;
  while (count(rates) < kResamples) {
    const auto drawn = pooled_rate(n, [&](int) { return groups[random.below(n)]; });
    if (drawn) rates.push_back(*drawn);
  }
  std::sort(rates.begin(), rates.end());
  const int tail = static_cast<int>(kTail * kResamples);
  return Estimate{*rate, rates[tail], rates[kResamples - 1 - tail]};
}

std::optional<Estimate> error_rate(const std::vector<Share>& groups) {
  int trials = 0;
  for (const Share& group : groups) {
    if (group.count > 0) return bootstrap(groups);
    trials += group.total;
  }
  if (trials == 0) return std::nullopt;
  return Estimate{0, 0, 1 - std::pow(kTail, 1.0 / trials)};
}

double sign_flip_p_value(std::span<const int> differences) {
  std::vector<int> sizes;
  int above = 0;
  int below = 0;
  double variance = 0;
  for (const int difference : differences) {
    if (difference == 0) continue;
    sizes.push_back(std::abs(difference));
    (difference > 0 ? above : below) += sizes.back();
    variance += static_cast<double>(difference) * difference;
  }
  const int lesser = std::min(above, below);
  if (static_cast<double>(lesser) * count(sizes) > kMaxExactSteps) {
    return std::erfc(std::abs(above - below) / std::sqrt(2 * variance));
  }
  return std::min(1.0, 2 * chance_of_sum_within(sizes, lesser));
}

}  // namespace bakis
