#pragma once

#include <span>
#include <vector>

#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis::hmm {

/// The emission id of a null state, which a path crosses without using up a frame.
inline constexpr int kNull = -1;
/// The transition id of an arc whose weight is not trained.
inline constexpr int kFixed = -1;
/// Every path runs between these two null states. Arcs out of kStart are Rabiner's pi, and arcs
/// into kEnd mark the states in which a sequence may stop.
inline constexpr int kStart = 0;
inline constexpr int kEnd = 1;

struct Arc {
  int from = 0;
  int to = 0;
  int transition = kFixed;  ///< Index into a table of probabilities; tied arcs share one.
  double weight = 1;        ///< Multiplies that probability. Need not be normalised.

  double probability(std::span<const double> table) const {
    return transition == kFixed ? weight : weight * table[transition];
  }
};

/// The states and arcs of a model, as they are written down.
struct Topology {
  std::vector<int> emissions{kNull, kNull};  ///< Of each state; tied states share an id.
  std::vector<Arc> arcs;

  int add_state(int emission = kNull) {
    emissions.push_back(emission);
    return count(emissions) - 1;
  }
  void add_arc(int from, int to, int transition) { arcs.push_back({from, to, transition, 1}); }
  void add_fixed_arc(int from, int to, double weight = 1) {
    arcs.push_back({from, to, kFixed, weight});
  }
};

class NullCycle : public Error {
 public:
  explicit NullCycle(int member) : Error("null transitions form a cycle"), state(member) {}
  int state;  ///< One that is on the cycle.
};

/// The consecutive nodes [first, last).
struct Window {
  int first = 0;
  int last = 0;

  int size() const { return last - first; }
};

/// A topology arranged for the recursions. It holds no trained numbers, so one graph serves every
/// pass. Immutable; threads may share it.
///
/// Nodes are the states in the order in which they were added, except that a null state comes
/// after every state that leads to it. kStart is the first node and kEnd the last.
class Graph {
 public:
  /// An arc as seen from one of its ends.
  struct Link {
    int node;  ///< The other end.
    int arc;   ///< Index into arcs().
  };
  /// Node n has links[starts[n]] up to links[starts[n + 1]].
  struct Adjacency {
    std::vector<int> starts;
    std::vector<Link> links;

    std::span<const Link> of(int node) const {
      return {links.data() + starts[node], links.data() + starts[node + 1]};
    }
  };
  static constexpr int kNever = 1 << 30;

  Graph() : Graph(Topology()) {}
  /// Takes time linear in the arcs. Throws NullCycle, or Error for a bad arc.
  explicit Graph(Topology topology);

  const Topology& topology() const { return topology_; }
  const std::vector<Arc>& arcs() const { return topology_.arcs; }
  /// The emission ids in use, ascending. Other columns of a score matrix are never read.
  const std::vector<int>& emissions() const { return emissions_; }
  /// The length of the shortest sequence that has a path, or kNever.
  int min_frames() const { return frames_to_end_.front(); }

  int nodes() const { return count(states_); }
  int state(int node) const { return states_[node]; }
  /// The place of each node's emission id in emissions(), or kNull.
  const std::vector<int>& slots() const { return slots_; }
  const Adjacency& incoming() const { return incoming_; }
  const Adjacency& outgoing() const { return outgoing_; }
  bool can_finish(int node, int frames_left) const { return frames_to_end_[node] <= frames_left; }

  /// The nodes that a path can be in before the first frame. No window holds kEnd.
  Window first_window() const { return {0, first_reach_}; }
  /// Covers the nodes one frame on from `window` that can still finish in `frames_left`.
  Window next_window(Window window, int frames_left) const;

 private:
  void find_slots();
  void find_reach();
  void find_frames_to_end();

  Topology topology_;
  std::vector<int> states_;
  std::vector<int> emissions_;
  std::vector<int> slots_;
  Adjacency incoming_;
  Adjacency outgoing_;
  std::vector<Window> reach_;  // lowest reach of the nodes from n on; highest of those up to n
  int first_reach_ = 1;
  std::vector<int> frames_to_end_;
};

}  // namespace bakis::hmm
