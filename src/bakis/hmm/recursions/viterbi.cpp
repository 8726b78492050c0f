#include "bakis/hmm/recursions/viterbi.hpp"

namespace bakis::hmm {

/// max_i delta(i) a_ij, and the link that gives it.
inline LogNumber Viterbi::best_arrival(const Graph& graph, int node, const LogNumber* delta,
                                       int& link) const {
  const Graph::Adjacency& in = graph.incoming();
  double best = kImpossible;
  int best_link = 0;
  for (int k = in.starts[node]; k < in.starts[node + 1]; ++k) {
    const double arrival = (delta[in.links[k].node] * a_[k]).log;
    best_link = arrival > best ? k : best_link;
    best = std::max(best, arrival);
  }
  link = best_link;
  return LogNumber::exp(best);
}

/// delta_t(j) = max_i [delta_t-1(i) a_ij] b_j(O_t)    if j emits
/// delta_t(j) = max_i  delta_t(i) a_ij                if j is null
/// psi_t(j)   = the i that gives the maximum
void Viterbi::step(const Graph& graph, Window window) {
  check_cells(psi_.size() + window.size());
  psi_.resize(psi_.size() + window.size());
  int* psi = psi_.data() + psi_.size() - window.size();
  for (int j = window.first; j < window.last; ++j, ++psi) {
    const int slot = graph.slots()[j];
    if (slot != kNull) {
      delta_[j] = best_arrival(graph, j, previous_.data(), *psi) * LogNumber::exp(log_b_[slot]);
    } else if (j > 0) {
      delta_[j] = best_arrival(graph, j, delta_.data(), *psi);
    }
  }
  windows_.push_back(window);
}

Path Viterbi::search(const Graph& graph, Scores scores, Beam beam) {
  const int frames = scores.frames();
  check_cells(graph, frames, beam);
  delta_.assign(graph.nodes(), LogNumber());
  previous_ = delta_;
  log_b_.assign(graph.emissions().size(), kImpossible);
  windows_.clear();
  psi_.clear();

  delta_[0] = LogNumber(1);
  step(graph, graph.first_window());
  for (int t = 1; t <= frames; ++t) {
    Window window = windows_.back();
    if (beam.prunes(graph)) {
      window = prune(graph, window, delta_.data(), frames - t + 1, LogNumber::exp(-beam.width),
                     beam.max_states);
    }
    std::swap(delta_, previous_);
    if (t >= 2) std::fill_n(&delta_[windows_[t - 2].first], windows_[t - 2].size(), LogNumber());
    scores.gather(t - 1, graph.emissions(), log_b_.data());
    step(graph, graph.next_window(window, frames - t));
  }

  int last_link = 0;
  const LogNumber best = best_arrival(graph, graph.nodes() - 1, delta_.data(), last_link);
  if (!(LogNumber() < best)) return {};
  Path path = backtrack(graph, last_link);
  path.log_probability = best.log;
  return path;
}

/// q_t-1 = psi_t(q_t)
Path Viterbi::backtrack(const Graph& graph, int last_link) const {
  int t = count(windows_) - 1;
  std::size_t row = psi_.size() - windows_[t].size();
  Path path;
  path.states.resize(t);
  for (Graph::Link link = graph.incoming().links[last_link];;) {
    path.arcs.push_back(link.arc);
    const int node = link.node;
    if (node == 0) break;
    link = graph.incoming().links[psi_[row + node - windows_[t].first]];
    if (graph.slots()[node] == kNull) continue;
    path.states[--t] = graph.state(node);
    row -= windows_[t].size();
  }
  std::reverse(path.arcs.begin(), path.arcs.end());
  return path;
}

Path Viterbi::best_path(const Graph& graph, std::span<const double> transitions, Scores scores,
                        Beam beam) {
  if (scores.frames() < graph.min_frames()) return {};
  a_.clear();
  for (const Graph::Link& link : graph.incoming().links) {
    a_.emplace_back(graph.arcs()[link.arc].probability(transitions));
  }
  for (;; beam = beam.widened()) {
    Path path = search(graph, scores, beam);
    if (path.log_probability > kImpossible || !beam.prunes(graph)) return path;
  }
}

void add_path_counts(const Graph& graph, const Path& path, std::span<double> counts) {
  for (const int arc : path.arcs) {
    const int transition = graph.arcs()[arc].transition;
    if (transition != kFixed) counts[transition] += 1;
  }
}

}  // namespace bakis::hmm
