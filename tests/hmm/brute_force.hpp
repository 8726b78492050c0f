#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <span>
#include <vector>

#include "bakis/hmm/recursions/viterbi.hpp"

namespace bakis::hmm {

/// Every path of nonzero probability through a topology, found one at a time.
class Enumeration {
 public:
  Enumeration(const Topology& topology, std::span<const double> transitions,
              const Matrix<double>& scores)
      : occupancies(scores.rows(), scores.cols()),
        counts(transitions.size()),
        topology_(topology),
        transitions_(transitions),
        scores_(scores) {
    extend(kStart, {0, {}, {}});
    for (const Path& path : paths_) {
      if (path.log_probability > best.log_probability) best = path;
    }
    if (paths_.empty()) return;
    double total = 0;
    for (const Path& path : paths_) total += std::exp(path.log_probability - best.log_probability);
    log_likelihood = best.log_probability + std::log(total);
    for (const Path& path : paths_) {
      const double share = std::exp(path.log_probability - log_likelihood);
      for (int t = 0; t < scores.rows(); ++t) {
        occupancies[t][topology.emissions[path.states[t]]] += share;
      }
      for (const int arc : path.arcs) {
        if (const int id = topology.arcs[arc].transition; id != kFixed) counts[id] += share;
      }
    }
  }

  double log_likelihood = kImpossible;
  Path best;
  Matrix<double> occupancies;
  std::vector<double> counts;

 private:
  void extend(int state, const Path& path) {
    const int t = count(path.states);
    if (path.log_probability == kImpossible) return;
    if (state == kEnd && t == scores_.rows()) paths_.push_back(path);
    for (int a = 0; a < count(topology_.arcs); ++a) {
      const Arc& arc = topology_.arcs[a];
      const int emission = topology_.emissions[arc.to];
      if (arc.from != state || (emission != kNull && t == scores_.rows())) continue;
      Path longer = path;
      longer.arcs.push_back(a);
      longer.log_probability += std::log(arc.probability(transitions_));
      if (emission != kNull) {
        longer.states.push_back(arc.to);
        longer.log_probability += scores_[t][emission];
      }
      extend(arc.to, longer);
    }
  }

  const Topology& topology_;
  std::span<const double> transitions_;
  const Matrix<double>& scores_;
  std::vector<Path> paths_;
};

inline bool close(double actual, double expected, double tolerance = 1e-9) {
  return actual == expected ||
         (std::isfinite(expected) &&
          std::abs(actual - expected) <= tolerance * std::max(1.0, std::abs(expected)));
}

inline bool close(std::span<const double> actual, std::span<const double> expected,
                  double tolerance = 1e-9) {
  return std::equal(actual.begin(), actual.end(), expected.begin(), expected.end(),
                    [&](double a, double b) { return close(a, b, tolerance); });
}

}  // namespace bakis::hmm
