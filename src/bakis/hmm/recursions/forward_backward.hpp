#pragma once

#include <span>

#include "bakis/hmm/recursions/trellis.hpp"

namespace bakis::hmm {

/// Rabiner's problem 1, and the expectation step of problem 3, at a cost linear in the arcs. The
/// object is working space alone: keep one a thread and reuse it for any graphs.
///
/// Scaling keeps the sum of the alphas in range, but not each of them, and a state far behind may
/// turn out to be the only way to the end. So the fast pass, in doubles, measures what it may have
/// lost. In the rare case that this matters it is repeated in logarithms.
///
/// Both calls return log P(O | model), which is kImpossible only if no path has a probability
/// above zero. They throw Error past kMaxCells.
class ForwardBackward {
 public:
  double likelihood(const Graph& graph, std::span<const double> transitions, Scores scores,
                    Beam beam = {});

  /// Sets `occupancies` (shaped like the scores) to gamma summed by emission id, and ADDS the
  /// expected uses of each transition id to `counts`, unless that is empty. An impossible sequence
  /// leaves zeros and adds nothing. Real is float or double.
  template <class Real>
  double posteriors(const Graph& graph, std::span<const double> transitions, Scores scores,
                    Matrix<Real>& occupancies, std::span<double> counts = {}, Beam beam = {});

 private:
  double forward_in_logs(const Graph& graph, std::span<const double> transitions, Scores scores,
                         Beam beam, bool keep_alphas);

  Trellis<double> fast_;
  Trellis<LogNumber> exact_;
};

}  // namespace bakis::hmm
