#pragma once

#include <span>
#include <vector>

#include "bakis/hmm/graph.hpp"
#include "bakis/hmm/recursions/beam.hpp"
#include "bakis/hmm/recursions/scores.hpp"

namespace bakis::hmm {

struct Path {
  double log_probability = kImpossible;  ///< log P(O, path | model). If impossible, no path.
  std::vector<int> states;               ///< The emitting state of each frame.
  std::vector<int> arcs;                 ///< Every arc taken from kStart to kEnd.
};

/// Rabiner's problem 2, in logarithms (section III-B). The object is working space alone: keep one
/// a thread and reuse it for any graphs.
class Viterbi {
 public:
  /// Throws Error past kMaxCells.
  Path best_path(const Graph& graph, std::span<const double> transitions, Scores scores,
                 Beam beam = {});

 private:
  Path search(const Graph& graph, Scores scores, Beam beam);
  void step(const Graph& graph, Window window);
  LogNumber best_arrival(const Graph& graph, int node, const LogNumber* delta, int& link) const;
  Path backtrack(const Graph& graph, int last_link) const;

  std::vector<LogNumber> a_;         // by incoming link
  std::vector<double> log_b_;        // of one frame, by slot
  std::vector<LogNumber> delta_;     // at time t, by node; zero outside the window
  std::vector<LogNumber> previous_;  // at time t - 1
  std::vector<Window> windows_;      // by time
  Buffer<int> psi_;                  // the best incoming link of each cell of each window
};

/// Adds one to `counts` for each use that `path` makes of a transition id.
void add_path_counts(const Graph& graph, const Path& path, std::span<double> counts);

}  // namespace bakis::hmm
