#include "bakis/hmm/recursions/tables.hpp"

#include "bakis/hmm/recursions/beam.hpp"

namespace bakis::hmm {
namespace {

Matrix<LogNumber> zero_table(const Graph& graph, int frames) {
  check_cells((frames + std::size_t{1}) * graph.nodes());
  return {frames + 1, graph.nodes()};
}

}  // namespace

Matrix<LogNumber> alpha_table(const Graph& graph, std::span<const double> transitions,
                              MatrixView<const double> scores) {
  Matrix<LogNumber> alpha = zero_table(graph, scores.rows);
  alpha[0][kStart] = LogNumber(1);
  for (int t = 0; t <= scores.rows; ++t) {
    for (int node = 1; node < graph.nodes(); ++node) {
      const int j = graph.state(node);
      const int emission = graph.topology().emissions[j];
      if (emission != kNull && t == 0) continue;
      const LogNumber* from = alpha[emission == kNull ? t : t - 1];
      const LogNumber b = LogNumber::exp(emission == kNull ? 0 : scores[t - 1][emission]);
      for (const Graph::Link& link : graph.incoming().of(node)) {
        const Arc& arc = graph.arcs()[link.arc];
        alpha[t][j] += from[arc.from] * LogNumber(arc.probability(transitions)) * b;
      }
    }
  }
  return alpha;
}

LogNumber onward(const Graph& graph, MatrixView<const double> scores, const Matrix<LogNumber>& beta,
                 int t, int state) {
  const int emission = graph.topology().emissions[state];
  if (emission == kNull) return beta[t][state];
  return t < scores.rows ? LogNumber::exp(scores[t][emission]) * beta[t + 1][state] : LogNumber();
}

Matrix<LogNumber> beta_table(const Graph& graph, std::span<const double> transitions,
                             MatrixView<const double> scores) {
  Matrix<LogNumber> beta = zero_table(graph, scores.rows);
  beta[scores.rows][kEnd] = LogNumber(1);
  for (int t = scores.rows; t >= 0; --t) {
    for (int node = graph.nodes() - 2; node >= 0; --node) {
      for (const Graph::Link& link : graph.outgoing().of(node)) {
        const Arc& arc = graph.arcs()[link.arc];
        beta[t][arc.from] +=
            LogNumber(arc.probability(transitions)) * onward(graph, scores, beta, t, arc.to);
      }
    }
  }
  return beta;
}

}  // namespace bakis::hmm
