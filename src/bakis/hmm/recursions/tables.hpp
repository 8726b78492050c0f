#pragma once

#include <span>

#include "bakis/hmm/graph.hpp"
#include "bakis/hmm/recursions/log_number.hpp"

namespace bakis::hmm {

// Alpha and beta as the textbook defines them: whole, unscaled and unpruned, for those who want
// the values themselves. Row t is the time after t frames, from 0 to T, and there is a column for
// each state of the topology. Both throw Error past kMaxCells.

/// alpha_t(i) = P(O_1 ... O_t, q_t = i)
Matrix<LogNumber> alpha_table(const Graph& graph, std::span<const double> transitions,
                              MatrixView<const double> scores);

/// beta_t(i) = P(O_t+1 ... O_T | q_t = i)
Matrix<LogNumber> beta_table(const Graph& graph, std::span<const double> transitions,
                             MatrixView<const double> scores);

/// The probability of all that follows an arc into `state` taken at time t:
/// b_j(O_t+1) beta_t+1(j) if the state emits, and beta_t(j) if it is null.
LogNumber onward(const Graph& graph, MatrixView<const double> scores, const Matrix<LogNumber>& beta,
                 int t, int state);

}  // namespace bakis::hmm
