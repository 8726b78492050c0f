#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace bakis::hmm {

/// The log of probability zero.
inline constexpr double kImpossible = -std::numeric_limits<double>::infinity();

/// A probability held as its logarithm: slow to add, but it cannot underflow.
struct LogNumber {
  double log = kImpossible;

  LogNumber() = default;
  explicit LogNumber(double probability) : log(std::log(probability)) {}
  static LogNumber exp(double exponent) {
    LogNumber result;
    result.log = exponent;
    return result;
  }
  explicit operator double() const { return std::exp(log); }

  LogNumber& operator+=(LogNumber other) {
    constexpr double kBelowRounding = -40;
    const double gap = -std::abs(log - other.log);  // NaN if both are zero, which fails the test
    log = std::max(log, other.log);
    if (gap > kBelowRounding) log += std::log1p(std::exp(gap));
    return *this;
  }
  friend LogNumber operator*(LogNumber a, LogNumber b) { return exp(a.log + b.log); }
  friend LogNumber operator/(LogNumber a, LogNumber b) { return exp(a.log - b.log); }
  friend bool operator<(LogNumber a, LogNumber b) { return a.log < b.log; }
};

inline double log_of(double probability) { return std::log(probability); }
inline double log_of(LogNumber probability) { return probability.log; }

}  // namespace bakis::hmm
