#pragma once

#include <span>
#include <vector>

#include "bakis/hmm/model/solver.hpp"

namespace bakis::hmm {

// Rabiner's problems 1 and 2. Each call throws Error if the model is malformed or the sequence does
// not fit it, and any number of threads may call at once. For many short sequences, a Solver saves
// checking and compiling the model each time.

class ImpossibleSequence : public Error {
 public:
  ImpossibleSequence() : Error("the sequence is impossible under the model") {}
};

/// log P(O | model), or kImpossible.
double score(const Model& model, const Sequence& observations);
/// The sum over independent sequences.
double score(const Model& model, std::span<const Sequence> sequences);

/// The likeliest path, by the Viterbi algorithm.
Decoding decode(const Model& model, const Sequence& observations, Beam beam = {});

/// gamma_t(i) = P(q_t = i | O), frames x states. May throw ImpossibleSequence.
Matrix<double> predict_proba(const Model& model, const Sequence& observations);

/// The likeliest state of each frame on its own; together they need not form a path. May throw
/// ImpossibleSequence.
std::vector<int> likeliest_states(const Model& model, const Sequence& observations);

/// The textbook's variables. Row t is the time after t frames, from 0 to T. For a state with a
/// duration, they speak of the frame with which it ends.
struct Variables {
  double log_likelihood = kImpossible;
  Matrix<double> log_alpha;  ///< A column for each state.
  Matrix<double> log_beta;
  /// The posterior of each transition at time t: those of the first state in the order of its
  /// `next`, then those of the second, and so on. Zeros if the sequence is impossible.
  Matrix<double> xi;
};

Variables forward_backward(const Model& model, const Sequence& observations);

}  // namespace bakis::hmm
