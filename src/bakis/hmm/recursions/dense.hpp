#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bakis/hmm/graph.hpp"
#include "bakis/support/kernels/dense_trellis.hpp"

namespace bakis::hmm {

/// The recursions as vectorised matrix products, for graphs with most of their possible arcs. It
/// holds working space, so each thread needs its own.
///
/// The caller fills input() before each recursion, which uses them up. Those that return nothing
/// could not rule out underflow, and leave the sequence to ForwardBackward.
class DenseTrellis {
 public:
  /// Whether the graph is dense, with no null, tied or parallel parts.
  static bool suits(const Graph& graph);

  DenseTrellis(const Graph& graph, std::span<const double> transitions);

  /// Probabilities must not be above one, and will not do for viterbi().
  enum class Form { logs, probabilities };
  /// Room for b_j(O_t), for at least one frame.
  MatrixView<double> input(int frames, Form form);

  std::optional<double> likelihood();
  /// Sets gamma(), and adds to `counts` as ForwardBackward::posteriors() does.
  std::optional<double> posteriors(std::span<double> counts);
  MatrixView<const double> gamma() const { return gamma_.view().columns(0, states_); }
  /// Gives the state of each frame, and returns the path's log probability.
  double viterbi(std::vector<int>& path);

 private:
  struct Chain {
    std::vector<double> start;
    Matrix<double> a;
    Matrix<double> a_transposed;
    std::vector<double> end;

    kernels::DenseChain view() const { return {start, a, a_transposed, end}; }
  };

  std::optional<double> forward(MatrixView<double> alpha);

  int states_;
  std::vector<int> state_of_;  // by emission id
  std::vector<Arc> arcs_;      // between emission ids, with kNull for the start and the end
  Chain probabilities_;
  Chain logs_;
  Form form_ = Form::logs;
  Matrix<double> b_;
  Matrix<double> alpha_;
  Matrix<double> gamma_;
  Matrix<double> xi_;
  Buffer<double> c_;
};

}  // namespace bakis::hmm
