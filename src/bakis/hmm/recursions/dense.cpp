#include "bakis/hmm/recursions/dense.hpp"

#include "bakis/hmm/recursions/beam.hpp"
#include "bakis/support/kernels/exponentials.hpp"

namespace bakis::hmm {

bool DenseTrellis::suits(const Graph& graph) {
  constexpr std::size_t kCellsPerArc = 8;  // a cell of a matrix is about this much cheaper
  const int states = count(graph.emissions());
  if (states == 0 || graph.nodes() != states + 2 || graph.emissions().back() != states - 1 ||
      graph.arcs().size() * kCellsPerArc < static_cast<std::size_t>(states) * states) {
    return false;
  }
  Matrix<char> joined(graph.nodes(), graph.nodes());
  joined[kStart][kEnd] = 1;
  return std::all_of(graph.arcs().begin(), graph.arcs().end(), [&](const Arc& arc) {
    return std::exchange(joined[arc.from][arc.to], 1) == 0;
  });
}

DenseTrellis::DenseTrellis(const Graph& graph, std::span<const double> transitions)
    : states_(count(graph.emissions())), state_of_(states_) {
  for (int node = 1; node <= states_; ++node) state_of_[graph.slots()[node]] = graph.state(node);
  const int padded = round_up(states_, kernels::kVectorDoubles);
  Chain& chain = probabilities_;
  chain = {std::vector<double>(padded), Matrix<double>(padded, padded),
           Matrix<double>(padded, padded), std::vector<double>(padded)};
  for (const Arc& arc : graph.arcs()) {
    const int i = graph.topology().emissions[arc.from];
    const int j = graph.topology().emissions[arc.to];
    const double probability = arc.probability(transitions);
    arcs_.push_back({i, j, arc.transition, probability});
    if (i == kNull) {
      chain.start[j] = probability;
    } else if (j == kNull) {
      chain.end[i] = probability;
    } else {
      chain.a[i][j] = chain.a_transposed[j][i] = probability;
    }
  }
  logs_ = chain;
  for (const std::span<double> values : {std::span(logs_.start), logs_.a.values(),
                                         logs_.a_transposed.values(), std::span(logs_.end)}) {
    for (double& value : values) value = std::log(value);
  }
  // Padding states emit nothing, but must seem reachable to pass the check for underflow.
  for (int i = 0; i < states_; ++i) std::fill(chain.a[i] + states_, chain.a[i] + padded, 1.0);
  xi_.reshape(states_, padded);
}

MatrixView<double> DenseTrellis::input(int frames, Form form) {
  form_ = form;
  b_.reshape(frames, xi_.cols());
  if (states_ < b_.cols()) b_.fill(form == Form::logs ? kImpossible : 0);
  return b_.view().columns(0, states_);
}

std::optional<double> DenseTrellis::forward(MatrixView<double> alpha) {
  const double constants =
      form_ == Form::logs ? kernels::exp_below_row_maxima(b_.values(), b_.cols()) : 0;
  c_.resize(b_.rows());
  const std::optional<double> result = kernels::dense_forward(probabilities_.view(), b_, alpha, c_);
  return result ? std::optional(*result + constants) : std::nullopt;
}

std::optional<double> DenseTrellis::likelihood() { return forward(b_); }

std::optional<double> DenseTrellis::posteriors(std::span<double> counts) {
  alpha_.reshape(b_.rows(), b_.cols());
  const std::optional<double> result = forward(alpha_);
  if (!result) return result;
  gamma_.reshape(b_.rows(), b_.cols());
  kernels::dense_backward(probabilities_.view(), b_, alpha_, c_, gamma_, xi_);
  if (counts.empty()) return result;
  for (const Arc& arc : arcs_) {
    if (arc.transition == kFixed) continue;
    counts[arc.transition] += arc.from == kNull ? gamma_[0][arc.to]
                              : arc.to == kNull ? gamma_[b_.rows() - 1][arc.from]
                                                : arc.weight * xi_[arc.from][arc.to];
  }
  return result;
}

double DenseTrellis::viterbi(std::vector<int>& path) {
  path.resize(b_.rows());
  const double result = kernels::dense_viterbi(logs_.view(), b_, path);
  if (result == kImpossible) path.clear();
  for (int& state : path) state = state_of_[state];
  return result;
}

}  // namespace bakis::hmm
