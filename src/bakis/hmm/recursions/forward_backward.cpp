#include "bakis/hmm/recursions/forward_backward.hpp"

namespace bakis::hmm {
namespace {

/// Far above all that underflow can take from an alpha, and far below any that usually counts.
constexpr double kLeak = 1e-270;
constexpr double kHarmlessShare = 1e-15;

}  // namespace

double ForwardBackward::forward_in_logs(const Graph& graph, std::span<const double> transitions,
                                        Scores scores, Beam beam, bool keep_alphas) {
  exact_.load(graph, transitions, scores);
  for (;; beam = beam.widened()) {
    const double result = exact_.forward(beam, 0, keep_alphas);
    if (result > kImpossible || !beam.prunes(graph)) return result;
  }
}

double ForwardBackward::likelihood(const Graph& graph, std::span<const double> transitions,
                                   Scores scores, Beam beam) {
  if (scores.frames() < graph.min_frames()) return kImpossible;
  // Without beta, the leak is measured by making it larger and seeing whether the result moves.
  constexpr double kMagnification = 1e12;
  fast_.load(graph, transitions, scores);
  const double result = fast_.forward(beam, kLeak, false);
  const double shift = fast_.forward(beam, kLeak * kMagnification, false) - result;
  if (std::abs(shift) < kHarmlessShare * kMagnification) return result;
  return forward_in_logs(graph, transitions, scores, beam, false);
}

template <class Real>
double ForwardBackward::posteriors(const Graph& graph, std::span<const double> transitions,
                                   Scores scores, Matrix<Real>& occupancies,
                                   std::span<double> counts, Beam beam) {
  occupancies.reshape(scores.frames(), scores.emissions());
  occupancies.fill(0);
  if (scores.frames() < graph.min_frames()) return kImpossible;

  fast_.load(graph, transitions, scores);
  double result = fast_.forward(beam, kLeak, true);
  if (std::isfinite(result) && fast_.backward(occupancies.view()) < kHarmlessShare) {
    if (!counts.empty()) fast_.add_counts(counts);
    return result;
  }

  occupancies.fill(0);
  result = forward_in_logs(graph, transitions, scores, beam, true);
  if (result > kImpossible) {
    exact_.backward(occupancies.view());
    if (!counts.empty()) exact_.add_counts(counts);
  }
  return result;
}

template double ForwardBackward::posteriors(const Graph&, std::span<const double>, Scores,
                                            Matrix<float>&, std::span<double>, Beam);
template double ForwardBackward::posteriors(const Graph&, std::span<const double>, Scores,
                                            Matrix<double>&, std::span<double>, Beam);

}  // namespace bakis::hmm
