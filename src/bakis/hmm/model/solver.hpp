#pragma once

#include <optional>
#include <vector>

#include "bakis/hmm/model/compiled.hpp"
#include "bakis/hmm/recursions/dense.hpp"
#include "bakis/hmm/recursions/forward_backward.hpp"
#include "bakis/hmm/recursions/viterbi.hpp"

namespace bakis::hmm {

/// All that re-estimation needs to know of some sequences.
struct Statistics {
  TransitionStatistics transitions;
  DiscreteStatistics discrete;
  MixtureStatistics mixtures;

  explicit Statistics(const CompiledModel& compiled);
  Statistics& operator+=(const Statistics& other);
};

struct Decoding {
  double log_probability = kImpossible;  ///< log P(O, path | model)
  std::vector<int> states;               ///< One a frame; none if the sequence is impossible.
};

/// Runs one model over sequences, by the dense or the sparse recursions as suits it. It holds
/// working space, so each thread needs its own. Calls throw Error if the sequence does not fit the
/// model, and return its log probability.
class Solver {
 public:
  /// `compiled` must outlive the solver.
  explicit Solver(const CompiledModel& compiled);

  double score(const Sequence& observations);
  Decoding decode(const Sequence& observations, Beam beam = {});
  /// `gamma` is valid until the next call.
  double posteriors(const Sequence& observations, MatrixView<const double>& gamma,
                    std::span<double> counts = {});

  /// Adds what is expected over all paths (Baum-Welch), or what is seen on the best (Viterbi
  /// training). The columns must be emission ids. An impossible sequence adds nothing.
  double accumulate(const Sequence& observations, Statistics& statistics);
  double accumulate_best_path(const Sequence& observations, Statistics& statistics);

  /// log b_j(O_t), valid until the next call.
  const Matrix<double>& scores(const Sequence& observations);

 private:
  int columns() const;
  void accept(const Sequence& observations);
  void fill_scores(const Sequence& observations, MatrixView<double> scores);
  DenseTrellis* load_dense(const Sequence& observations, bool needs_logs = false);
  void add_emissions(const Sequence& observations, MatrixView<const double> gamma,
                     Statistics& statistics) const;

  const CompiledModel& compiled_;
  std::optional<DenseTrellis> dense_;
  ForwardBackward forward_backward_;
  Viterbi viterbi_;
  Matrix<int> symbols_;  // of the sequence last accepted
  Matrix<double> scores_;
  Matrix<double> tied_scores_;
  Matrix<double> gamma_;
};

}  // namespace bakis::hmm
