#pragma once

#include <string>
#include <vector>

#include "bakis/hmm/emissions/discrete.hpp"
#include "bakis/hmm/emissions/mixture.hpp"
#include "bakis/hmm/graph.hpp"

namespace bakis::hmm {

inline constexpr int kMaxStates = 1'000'000;  ///< Each frame of a duration counts as a state.
inline constexpr int kMaxWidth = 1024;        ///< Streams, or dimensions, in a frame.
inline constexpr double kMaxMagnitude = 1e100;

/// Observations: a row for each frame, and a column for each dimension or stream. A symbol is its
/// index, as a whole number.
using Sequence = Matrix<double>;

/// A sequence with one value a frame.
Sequence sequence(const std::vector<double>& values);

struct State {
  std::string name;
  /// Which row of the discrete tables, or which mixture, it emits from; or kNull. Tied states
  /// share one.
  int emission = kNull;
  /// The states that may follow. With none, a path that arrives here is over.
  std::vector<int> next;
  /// The row of Model::transitions with the probability of each. Tied transitions share one.
  int row = 0;
  /// duration[d - 1] is the probability of emitting d frames before the next transition. Empty
  /// means always one, as in an ordinary HMM.
  std::vector<double> duration;
  /// If any state is final, a sequence must end in one. Otherwise it may stop at any frame.
  bool final = false;
};

/// Lambda = (A, B, pi), as plain data. B is `discrete` or `mixtures`; the other stays empty.
struct Model {
  std::vector<State> states;
  std::vector<double> start;                     ///< Pi, by state.
  std::vector<std::vector<double>> transitions;  ///< The rows of A, holding only its arcs.
  DiscreteEmissions discrete;
  std::vector<std::vector<std::string>> symbols;  ///< Names for files, by stream. May be empty.
  Mixtures mixtures;

  bool is_discrete() const { return !discrete.streams.empty(); }
  int emissions() const { return is_discrete() ? discrete.streams[0].rows() : count(mixtures); }
  /// The columns of a Sequence.
  int width() const {
    return is_discrete() ? count(discrete.streams) : mixtures.at(0).dimensions();
  }
  bool has_final_states() const;
  std::string symbol_name(int stream, int symbol) const;

  /// Gives a state a row of its own.
  void set_transitions(int state, std::vector<int> next, std::vector<double> probabilities);
  /// A, states x states.
  Matrix<double> transition_matrix() const;
};

/// Throws Error, naming the state and the field, unless the model is whole and sound.
void validate(const Model& model);

/// Throws Error, naming the frame, unless the model can be asked about this sequence.
void validate(const Model& model, const Sequence& observations);

}  // namespace bakis::hmm
