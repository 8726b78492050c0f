#pragma once

#include <compare>
#include <optional>
#include <span>
#include <vector>

namespace bakis {

/// So many out of so many.
struct Share {
  int count = 0;
  int total = 0;

  void add(bool counted) {
    count += counted ? 1 : 0;
    ++total;
  }
  /// None of an empty total.
  std::optional<double> rate() const {
    if (total == 0) return std::nullopt;
    return static_cast<double>(count) / total;
  }
  auto operator<=>(const Share&) const = default;
};

/// A rate and its 95% confidence interval.
struct Estimate {
  double rate = 0;
  double low = 0;
  double high = 0;
};

/// The pooled rate of `groups`, with the middle 95% of the rates that come of drawing as many
/// groups again with replacement (Bisani and Ney, 2004). One speaker's errors go together, so a
/// group should be all that a speaker said. Seeded, and independent of the order of the groups.
/// None if the totals are all zero.
std::optional<Estimate> bootstrap(std::vector<Share> groups);

/// bootstrap() for counts of errors. Where there are none to draw, the interval ends at the exact
/// binomial bound instead of claiming that there never will be any.
std::optional<Estimate> error_rate(const std::vector<Share>& groups);

/// The two-sided p-value of a paired permutation test: the chance that the differences sum to at
/// least this far from zero if each is as likely to have had the other sign. With differences of
/// +1 and -1 this is McNemar's exact test.
double sign_flip_p_value(std::span<const int> differences);

}  // namespace bakis
