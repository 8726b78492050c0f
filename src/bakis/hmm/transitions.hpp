#pragma once

#include <span>
#include <vector>

#include "bakis/hmm/graph.hpp"

namespace bakis::hmm {

/// The table that transition ids index: rows of probabilities that each sum to one. States whose
/// arcs use the same row are tied, and pool their counts.
struct Transitions {
  std::vector<double> probabilities;
  std::vector<int> row_starts{0};  ///< Row r is the ids from row_starts[r] to row_starts[r + 1].

  /// Returns the id of the row's first entry.
  int add_row(std::span<const double> row);
};

/// The expected number of times that each transition id was taken: xi summed over time.
struct TransitionStatistics {
  std::vector<double> counts;

  explicit TransitionStatistics(const Transitions& model) : counts(model.probabilities.size()) {}
  TransitionStatistics& operator+=(const TransitionStatistics& other);
};

/// a_ij = sum_t xi_t(i, j) / sum_t gamma_t(i), at least `floor`. Zeros stay zero, and a row that
/// was never used is kept.
void update(Transitions& model, const TransitionStatistics& statistics, double floor = 0);

/// A left-right (Bakis) model that may be placed in many topologies, any number of times. State k
/// has the emission id first_emission + k. A jump of 0 stays, 1 steps and 2 skips; a jump that
/// lands just past the last state leaves the model, and longer ones have probability zero.
struct LeftRight {
  int states = 0;
  int first_emission = 0;
  int first_transition = 0;
  int max_jump = 2;

  int transition(int state, int jump) const {
    return first_transition + state * (max_jump + 1) + jump;
  }
};

/// Adds a row for each state of a new left-right model. `jumps` holds the starting odds of
/// staying, stepping, skipping and so on.
LeftRight add_left_right(Transitions& transitions, int states, int first_emission,
                         std::span<const double> jumps);

/// Adds a copy of `model` that is entered from `from` by a fixed arc of `entry_weight`, and left
/// into `to`. Returns its first state; the others follow.
int place(Topology& topology, const LeftRight& model, int from, int to, double entry_weight = 1);

}  // namespace bakis::hmm
