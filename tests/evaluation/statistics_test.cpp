#include "bakis/evaluation/statistics.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <numeric>

#include "bakis/support/random.hpp"

namespace bakis::test {
namespace {

Estimate interval_of(const std::vector<Share>& groups) {
  const auto estimate = error_rate(groups);
  REQUIRE(estimate.has_value());
  return estimate.value_or(Estimate{});
}

TEST_CASE("95% intervals hold the true rate about 95 times in 100, though speakers differ") {
  Random random(3);
  int held = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Share> speakers(50);
    for (Share& speaker : speakers) {
      const double own_rate = random.uniform(0, 0.4);
      for (int word = 0; word < 30; ++word) speaker.add(random.chance(own_rate));
    }
    const Estimate estimate = interval_of(speakers);
    if (estimate.low <= 0.2 && 0.2 <= estimate.high) ++held;
  }
  CHECK(held >= 270);
  CHECK(held <= 296);
}

TEST_CASE("an interval does not depend on the order of the groups") {
  std::vector<Share> groups = {{1, 10}, {0, 7}, {5, 9}, {2, 30}, {2, 0}, {4, 11}};
  const Estimate first = interval_of(groups);
  Random(1).shuffle(groups);
  CHECK(first.rate == 14.0 / 67);
  CHECK(interval_of(groups).low == first.low);
  CHECK(interval_of(groups).high == first.high);
}

TEST_CASE("no errors still leave room for some, and no words give no rate") {
  CHECK(interval_of({{0, 60}, {0, 40}}).high == doctest::Approx(0.03621669));  // Clopper-Pearson
  CHECK_FALSE(error_rate({{3, 0}}).has_value());
  CHECK_FALSE(error_rate({}).has_value());
}

TEST_CASE("the permutation test equals enumeration of all signs") {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<int> differences(random.below(11));
    for (int& difference : differences) difference = random.below(10) - 3;
    const int seen = std::abs(std::accumulate(differences.begin(), differences.end(), 0));
    const unsigned ways = 1U << differences.size();
    double as_far = 0;
    for (unsigned signs = 0; signs < ways; ++signs) {
      int sum = 0;
      for (std::size_t i = 0; i < differences.size(); ++i) {
        sum += (signs >> i & 1U) != 0 ? differences[i] : -differences[i];
      }
      if (std::abs(sum) >= seen) ++as_far;
    }
    REQUIRE(sign_flip_p_value(differences) == doctest::Approx(as_far / ways));
  }
}

TEST_CASE("McNemar's test agrees with the binomial distribution") {
  const auto p_value = [](int wins, int losses) {
    std::vector<int> differences(wins, 1);
    differences.resize(wins + losses, -1);
    return sign_flip_p_value(differences);
  };
  // From scipy.stats.binomtest.
  CHECK(p_value(60, 40) == doctest::Approx(0.0568879));
  CHECK(p_value(20200, 19800) == doctest::Approx(0.046).epsilon(0.001));
}

}  // namespace
}  // namespace bakis::test
