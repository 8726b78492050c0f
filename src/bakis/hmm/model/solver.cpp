#include "bakis/hmm/model/solver.hpp"

namespace bakis::hmm {

Statistics::Statistics(const CompiledModel& compiled)
    : transitions(compiled.transitions),
      discrete(compiled.model.discrete),
      mixtures(compiled.model.mixtures) {}

Statistics& Statistics::operator+=(const Statistics& other) {
  transitions += other.transitions;
  discrete += other.discrete;
  mixtures += other.mixtures;
  return *this;
}

Solver::Solver(const CompiledModel& compiled) : compiled_(compiled) {
  if (count(compiled.graph.emissions()) == columns() && DenseTrellis::suits(compiled.graph)) {
    dense_.emplace(compiled.graph, compiled.transitions.probabilities);
  }
}

int Solver::columns() const {
  return compiled_.columns == Columns::states ? count(compiled_.model.states)
                                              : compiled_.model.emissions();
}

void Solver::accept(const Sequence& observations) {
  check_cells(static_cast<std::size_t>(observations.rows()) *
              std::max(columns(), compiled_.model.emissions()));
  validate(compiled_.model, observations);
  if (!compiled_.discrete) return;
  symbols_.reshape(observations.rows(), observations.cols());
  std::transform(observations.values().begin(), observations.values().end(),
                 symbols_.values().begin(), [](double value) { return static_cast<int>(value); });
}

void Solver::fill_scores(const Sequence& observations, MatrixView<double> scores) {
  const Model& model = compiled_.model;
  const bool by_state = compiled_.columns == Columns::states;
  if (by_state) tied_scores_.reshape(scores.rows, model.emissions());
  const MatrixView<double> by_emission = by_state ? tied_scores_.view() : scores;
  if (compiled_.discrete) compiled_.discrete->score(symbols_, by_emission);
  if (compiled_.mixtures) compiled_.mixtures->score(observations, by_emission);
  for (int t = 0; by_state && t < scores.rows; ++t) {
    for (int s = 0; s < scores.cols; ++s) {
      const int emission = model.states[s].emission;
      scores[t][s] = emission == kNull ? 0 : by_emission[t][emission];
    }
  }
}

const Matrix<double>& Solver::scores(const Sequence& observations) {
  accept(observations);
  scores_.reshape(observations.rows(), columns());
  fill_scores(observations, scores_);
  return scores_;
}

/// The dense trellis with this sequence's scores in it, or null if it is not to be used.
DenseTrellis* Solver::load_dense(const Sequence& observations, bool needs_logs) {
  if (!dense_ || observations.rows() == 0) return nullptr;
  accept(observations);
  using Form = DenseTrellis::Form;
  if (compiled_.discrete && compiled_.columns == Columns::emission_ids && !needs_logs) {
    compiled_.discrete->probabilities(symbols_,
                                      dense_->input(observations.rows(), Form::probabilities));
  } else {
    fill_scores(observations, dense_->input(observations.rows(), Form::logs));
  }
  return &*dense_;
}

double Solver::score(const Sequence& observations) {
  if (DenseTrellis* dense = load_dense(observations)) {
    if (const std::optional<double> result = dense->likelihood()) return *result;
  }
  return forward_backward_.likelihood(compiled_.graph, compiled_.transitions.probabilities,
                                      scores(observations));
}

Decoding Solver::decode(const Sequence& observations, Beam beam) {
  const Graph& graph = compiled_.graph;
  Decoding result;
  if (DenseTrellis* dense = beam.prunes(graph) ? nullptr : load_dense(observations, true)) {
    result.log_probability = dense->viterbi(result.states);
  } else {
    Path path =
        viterbi_.best_path(graph, compiled_.transitions.probabilities, scores(observations), beam);
    result = {path.log_probability, std::move(path.states)};
  }
  for (int& state : result.states) state = compiled_.owners[state];
  return result;
}

double Solver::posteriors(const Sequence& observations, MatrixView<const double>& gamma,
                          std::span<double> counts) {
  if (DenseTrellis* dense = load_dense(observations)) {
    if (const std::optional<double> result = dense->posteriors(counts)) {
      gamma = dense->gamma();
      return *result;
    }
  }
  const double result = forward_backward_.posteriors(
      compiled_.graph, compiled_.transitions.probabilities, scores(observations), gamma_, counts);
  gamma = std::as_const(gamma_).view();
  return result;
}

void Solver::add_emissions(const Sequence& observations, MatrixView<const double> gamma,
                           Statistics& statistics) const {
  if (compiled_.discrete) statistics.discrete.add(symbols_, gamma);
  if (compiled_.mixtures) compiled_.mixtures->accumulate(observations, gamma, statistics.mixtures);
}

double Solver::accumulate(const Sequence& observations, Statistics& statistics) {
  MatrixView<const double> gamma;
  const double result = posteriors(observations, gamma, statistics.transitions.counts);
  if (result > kImpossible) add_emissions(observations, gamma, statistics);
  return result;
}

double Solver::accumulate_best_path(const Sequence& observations, Statistics& statistics) {
  const Graph& graph = compiled_.graph;
  const Path path =
      viterbi_.best_path(graph, compiled_.transitions.probabilities, scores(observations));
  if (path.log_probability == kImpossible) return kImpossible;
  add_path_counts(graph, path, statistics.transitions.counts);
  gamma_.reshape(observations.rows(), columns());
  gamma_.fill(0);
  for (int t = 0; t < gamma_.rows(); ++t) gamma_[t][graph.topology().emissions[path.states[t]]] = 1;
  add_emissions(observations, gamma_, statistics);
  return path.log_probability;
}

}  // namespace bakis::hmm
