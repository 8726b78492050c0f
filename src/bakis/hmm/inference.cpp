#include "bakis/hmm/inference.hpp"

#include "bakis/hmm/recursions/tables.hpp"

namespace bakis::hmm {

double score(const Model& model, const Sequence& observations) {
  return score(model, std::span(&observations, 1));
}

double score(const Model& model, std::span<const Sequence> sequences) {
  const CompiledModel compiled(model);
  Solver solver(compiled);
  double total = 0;
  for (const Sequence& observations : sequences) total += solver.score(observations);
  return total;
}

Decoding decode(const Model& model, const Sequence& observations, Beam beam) {
  const CompiledModel compiled(model);
  return Solver(compiled).decode(observations, beam);
}

Matrix<double> predict_proba(const Model& model, const Sequence& observations) {
  const CompiledModel compiled(model, Columns::states);
  Solver solver(compiled);
  MatrixView<const double> gamma;
  if (solver.posteriors(observations, gamma) == kImpossible) throw ImpossibleSequence();
  return Matrix<double>(gamma);
}

std::vector<int> likeliest_states(const Model& model, const Sequence& observations) {
  const Matrix<double> gamma = predict_proba(model, observations);
  std::vector<int> states(gamma.rows());
  for (int t = 0; t < gamma.rows(); ++t) {
    states[t] = static_cast<int>(std::max_element(gamma[t], gamma[t] + gamma.cols()) - gamma[t]);
  }
  return states;
}

Variables forward_backward(const Model& model, const Sequence& observations) {
  const CompiledModel compiled(model);
  const Graph& graph = compiled.graph;
  const std::vector<double>& table = compiled.transitions.probabilities;
  const int times = observations.rows() + 1;
  int transitions = 0;
  for (const State& state : model.states) transitions += count(state.next);
  check_cells(static_cast<std::size_t>(times) * (transitions + 4 * graph.nodes()));

  Solver solver(compiled);
  const Matrix<double>& scores = solver.scores(observations);
  const Matrix<LogNumber> alpha = alpha_table(graph, table, scores);
  const Matrix<LogNumber> beta = beta_table(graph, table, scores);
  const LogNumber likelihood = alpha[times - 1][kEnd];

  const int states = count(model.states);
  Variables result{likelihood.log, {times, states}, {times, states}, {times, transitions}};
  for (int t = 0; t < times; ++t) {
    double* xi = result.xi[t];
    for (int s = 0; s < states; ++s) {
      result.log_alpha[t][s] = alpha[t][compiled.exits[s]].log;
      result.log_beta[t][s] = beta[t][compiled.exits[s]].log;
      // xi_t(i, j) = alpha_t(i) a_ij b_j(O_t+1) beta_t+1(j) / P(O | model)
      for (int k = 0; k < count(model.states[s].next) && likelihood.log > kImpossible; ++k) {
        const Arc& arc = graph.arcs()[compiled.first_arcs[s] + k];
        *xi++ = static_cast<double>(alpha[t][arc.from] * LogNumber(arc.probability(table)) *
                                    onward(graph, scores, beta, t, arc.to) / likelihood);
      }
    }
  }
  return result;
}

}  // namespace bakis::hmm
