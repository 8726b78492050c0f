#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bakis/hmm/model/model.hpp"

namespace bakis::hmm {

// A new model is a shape and then its emissions. In each shape, state k is named "s" and k + 1, and
// has emission id k.

/// Any graph, from pi and A. An entry of zero is no arc.
Model from_matrix(std::vector<double> start, MatrixView<const double> a);

Model fully_connected(int states);

/// Starts in the first state, and moves at most `max_jump` states to the right. To require the
/// last state, mark it final.
Model left_right(int states, int max_jump = 2);

/// Several left-right models side by side, one of which is chosen at the start.
Model parallel_paths(int paths, int states_each, int max_jump = 2);

/// Gives a shape random discrete emissions, for fit() to start from.
Model with_symbols(Model shape, const std::vector<int>& symbols_by_stream, std::uint64_t seed = 0);

enum class Covariance { diagonal, full };

/// Gives a shape one Gaussian a state, for fit() to start from. The means are frames of `data` that
/// lie far apart; or, if no arc leads back, all close to the mean of the data.
Model with_gaussians(Model shape, std::span<const Sequence> data,
                     Covariance covariance = Covariance::diagonal, std::uint64_t seed = 0);

/// Puts an output on the transition to states[from].next[index], by placing a new state in the
/// middle of it, which is returned. A model with outputs on its transitions, as Jelinek writes
/// them, is one with null states and this done to each transition that is not null.
int emit_on_transition(Model& model, int from, int index, int emission);

/// The mean and variances of all the frames. Throws Error if there are none.
Mixture overall_gaussian(std::span<const Sequence> data);

}  // namespace bakis::hmm
