#pragma once

#include <span>
#include <vector>

#include "bakis/hmm/model/model.hpp"

namespace bakis::hmm {

/// A process whose states are themselves observed (Rabiner, section II). The functions throw Error
/// if it is malformed or a state is out of range.
struct MarkovChain {
  std::vector<double> start;
  Matrix<double> a;
};

/// Relative frequencies, after adding `pseudocount` to every count. A state that was never left
/// gets an even row.
MarkovChain estimate_chain(std::span<const std::vector<int>> sequences, int states,
                           double pseudocount = 0);

/// log [pi(q_1) a(q_1, q_2) ... a(q_T-1, q_T)]
double log_probability(const MarkovChain& chain, std::span<const int> states);

/// The p with p A = p. Throws Error if there are several, as when the chain can be caught in either
/// of two sets of states.
std::vector<double> stationary_distribution(const MarkovChain& chain);

/// The HMM in which each state emits its own number, for sample() and distance().
Model as_model(const MarkovChain& chain);

}  // namespace bakis::hmm
