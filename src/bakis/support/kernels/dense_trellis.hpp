#pragma once

#include <optional>
#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

// The HMM recursions for a full transition matrix, in which a frame is one product of a vector and
// a matrix. The states are padded to a multiple of kVectorDoubles, and padding states have
// probability zero of emitting anything. There is at least one frame.

inline constexpr int kVectorDoubles = 8;

/// A model's numbers: probabilities for forward and backward, their logarithms for Viterbi.
struct DenseChain {
  std::span<const double> start;
  MatrixView<const double> a;
  MatrixView<const double> a_transposed;
  std::span<const double> end;
};

/// Fills `alpha`, which may be `b` itself, and the scaling coefficients `c`. No `b`
/// may be above one. Returns the log likelihood; or nothing if some state, padding
/// included, became so unlikely that underflow could matter.
std::optional<double> dense_forward(const DenseChain& chain, MatrixView<const double> b,
                                    MatrixView<double> alpha, std::span<double> c);

/// Fills `gamma`, and sets `xi` to the sum over time of xi_t(i, j) / a_ij. Overwrites `b`.
void dense_backward(const DenseChain& chain, MatrixView<double> b, MatrixView<const double> alpha,
                    std::span<const double> c, MatrixView<double> gamma, MatrixView<double> xi);

/// Turns `log_b` into delta, fills `path` and returns its log probability.
double dense_viterbi(const DenseChain& chain, MatrixView<double> log_b, std::span<int> path);

}  // namespace bakis::kernels
