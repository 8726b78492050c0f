#pragma once

#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

/// A left-right HMM laid out for advance_chains(), with its states across the vector lanes.
struct ChainModel {
  enum class Layout { consecutive, tied, scattered };

  int states = 0;
  Layout layout = Layout::scattered;
  /// Rows of the log weights of arriving in each state by staying, stepping and skipping. The
  /// columns are padded to a multiple of kVectorFloats with minus infinity.
  Matrix<float> arrivals;
  Buffer<int> emissions;  ///< padded likewise, with any valid id
  float step_out = 0;     ///< from the last state
  float skip_out = 0;     ///< from the one before
};

/// The best path to some point: its score, and a handle on its history.
struct Token {
  float score = 0;
  int trace = 0;
};

/// One use of a ChainModel in a search.
struct Chain {
  const ChainModel* model = nullptr;
  int slot = 0;  ///< its row of the scores and of the traces
  int arc = 0;   ///< for the caller
  int to = 0;    ///< likewise
  Token entry;   ///< offered to the first state, and used up
  bool alive = true;
};

/// One frame of Viterbi for every chain: delta(j) = max(delta(j), delta(j - 1), delta(j - 2), each
/// plus its arrival weight) + frame[emission(j)] + shift. A chain whose tokens were all below
/// `threshold` is marked dead. Returns the best new score. Reads up to kVectorFloats past the
/// frame's last emission, where values must be finite.
float advance_chains(std::span<Chain> chains, MatrixView<float> scores, MatrixView<int> traces,
                     const float* frame, float shift, float threshold);

/// Sets each row's `column` to the row's largest other value, less `cost`. Columns from `used` on
/// are padding, up to a multiple of kVectorFloats, and are made finite.
void fill_with_best(MatrixView<float> rows, int used, int column, float cost);

}  // namespace bakis::kernels
