#pragma once

#include <cstddef>
#include <limits>

#include "bakis/hmm/graph.hpp"
#include "bakis/hmm/recursions/log_number.hpp"
#include "bakis/support/error.hpp"

namespace bakis::hmm {

/// Narrows the window of consecutive states that a recursion works on and stores, which makes a
/// long left-right graph cost no more a frame than a short one. The default prunes nothing.
/// If a beam loses every path, it is widened and the recursion is run again.
struct Beam {
  /// States at the window's edges are dropped when this many nats behind the best.
  double width = std::numeric_limits<double>::infinity();
  /// And while the window holds more states than this, from its worse edge.
  int max_states = Graph::kNever;

  bool prunes(const Graph& graph) const {
    return width < std::numeric_limits<double>::infinity() || max_states < graph.nodes();
  }
  Beam widened() const {
    constexpr double kWidest = 1e4;
    return width > kWidest ? Beam()
                           : Beam{4 * width + 1, 4 * std::min(max_states, Graph::kNever / 4)};
  }
};

/// The most (frame, state) cells that one recursion stores: 2 GiB of doubles.
inline constexpr std::size_t kMaxCells = std::size_t{1} << 28U;

inline void check_cells(std::size_t cells) {
  if (cells > kMaxCells) {
    throw Error("the sequence is too long for this model: frames x states is over 268 million");
  }
}

/// Refuses a recursion before it starts, if it is sure to store too much.
inline void check_cells(const Graph& graph, int frames, Beam beam) {
  if (beam.prunes(graph) || static_cast<std::size_t>(frames) * graph.nodes() <= kMaxCells) return;
  Window window = graph.first_window();
  std::size_t cells = 0;
  for (int t = 1; t <= frames; ++t) {
    window = graph.next_window(window, frames - t);
    check_cells(cells += window.size());
  }
}

/// The part of `window` that the beam keeps. `margin` is e^-width. States that cannot finish in
/// `frames_left` set no standard, so the best state that can is always kept.
template <class Number>
Window prune(const Graph& graph, Window window, const Number* values, int frames_left,
             Number margin, int max_states) {
  int best = -1;
  for (int node = window.first; node < window.last; ++node) {
    if (graph.can_finish(node, frames_left) && (best < 0 || values[best] < values[node])) {
      best = node;
    }
  }
  if (best < 0) return {};
  const Number threshold = values[best] * margin;
  while (window.first < best && values[window.first] < threshold) ++window.first;
  while (window.last - 1 > best && values[window.last - 1] < threshold) --window.last;
  while (window.size() > std::max(max_states, 1)) {
    if (window.last - 1 == best ||
        (window.first < best && values[window.first] < values[window.last - 1])) {
      ++window.first;
    } else {
      --window.last;
    }
  }
  return window;
}

}  // namespace bakis::hmm
