#pragma once

#include <span>
#include <vector>

#include "bakis/hmm/graph.hpp"
#include "bakis/hmm/recursions/beam.hpp"
#include "bakis/hmm/recursions/scores.hpp"

namespace bakis::hmm {

/// The scaled forward and backward recursions (Rabiner, sections III-A and V-A), in doubles or in
/// LogNumbers. Use it through ForwardBackward, which chooses between the two.
///
/// Time t counts the frames emitted so far, from 0 to T. An emitting state is entered from time
/// t - 1, and a null state from time t.
template <class Number>
class Trellis {
 public:
  /// The graph must outlive the calls that follow.
  void load(const Graph& graph, std::span<const double> transitions, Scores scores);

  /// Returns log P(O | model). `leak` is added to every alpha before it is scaled, so that none
  /// underflows and the result is an upper bound. backward() needs `keep_alphas`.
  double forward(Beam beam, double leak, bool keep_alphas);

  /// Finds gamma (frames x emission ids, zeroed by the caller). Returns the share of the
  /// likelihood that is owed to the leak, or NaN after an overflow.
  template <class Real>
  double backward(MatrixView<Real> occupancies);

  /// Adds xi, summed over time by backward(), to the count of each arc's transition id.
  void add_counts(std::span<double> counts) const;

 private:
  Number forward_step(Window window, const Number* b);
  Number arrivals(int node, const Number* alpha) const;

  const Graph* graph_ = nullptr;
  Number leak_{};
  std::vector<Number> a_in_;   // a_ij, in the order of the incoming links
  std::vector<Number> a_out_;  // and of the outgoing links
  Matrix<Number> b_;           // b_j(O_t) by slot, each row over its own constant
  double log_b_constants_ = 0;

  std::vector<Number> alpha_;     // at time t, by node; zero outside the window
  std::vector<Number> previous_;  // at time t - 1
  std::vector<Window> windows_;   // by time
  std::vector<Number> c_;         // the scaling coefficients, by time
  Buffer<Number> alphas_;         // the windows of alpha, end to end
  Number ending_{};               // alpha_T(kEnd)

  std::vector<Number> beta_;
  std::vector<Number> onward_;  // what follows an arc into each node
  std::vector<Number> xi_;      // by outgoing link, without the factor a_ij
};

}  // namespace bakis::hmm
