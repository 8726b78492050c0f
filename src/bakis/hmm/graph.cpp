#include "bakis/hmm/graph.hpp"

#include <cmath>
#include <deque>
#include <numeric>

namespace bakis::hmm {
namespace {

void check_arcs(const Topology& topology) {
  const int states = count(topology.emissions);
  for (const Arc& arc : topology.arcs) {
    if (std::min(arc.from, arc.to) < 0 || std::max(arc.from, arc.to) >= states) {
      throw Error("an arc joins a state that does not exist");
    }
    if (arc.to == kStart || arc.from == kEnd) {
      throw Error("an arc enters the start state or leaves the end state");
    }
    if (arc.weight < 0 || !std::isfinite(arc.weight)) {
      throw Error("an arc's weight is negative or not finite");
    }
  }
}

/// Groups the arcs by their `near` end.
Graph::Adjacency group_arcs(const std::vector<Arc>& arcs, const std::vector<int>& node_of,
                            int Arc::*near, int Arc::*far) {
  Graph::Adjacency result{std::vector<int>(node_of.size() + 1),
                          std::vector<Graph::Link>(arcs.size())};
  for (const Arc& arc : arcs) ++result.starts[node_of[arc.*near]];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  for (int a = count(arcs) - 1; a >= 0; --a) {
    result.links[--result.starts[node_of[arcs[a].*near]]] = {node_of[arcs[a].*far], a};
  }
  return result;
}

/// Each state that is still awaited has a source that is too, so walking back ends on a cycle.
int state_on_cycle(const Topology& topology, const std::vector<int>& awaited) {
  std::vector<int> sources(awaited.size());
  int state = 0;
  for (const Arc& arc : topology.arcs) {
    if (awaited[arc.from] > 0) state = sources[arc.to] = arc.from;
  }
  for (int step = 0; step < count(awaited); ++step) state = sources[state];
  return state;
}

/// The states in their own order, but with each null state held back until its sources are out.
std::vector<int> order_states(const Topology& topology) {
  const int states = count(topology.emissions);
  std::vector<int> identity(states);
  std::iota(identity.begin(), identity.end(), 0);
  const Graph::Adjacency outgoing = group_arcs(topology.arcs, identity, &Arc::from, &Arc::to);
  const auto waits = [&](int state) { return topology.emissions[state] == kNull; };

  std::vector<int> awaited(states, 1);  // its own turn, and for a null state its sources
  for (const Arc& arc : topology.arcs) awaited[arc.to] += waits(arc.to) ? 1 : 0;
  std::vector<int> order;
  order.reserve(states);
  const auto release = [&](int state) {
    if (--awaited[state] == 0 && state != kEnd) order.push_back(state);
  };
  for (int state = 0, done = 0; state < states; ++state) {
    for (release(state); done < count(order); ++done) {
      for (const Graph::Link& link : outgoing.of(order[done])) {
        if (waits(link.node)) release(link.node);
      }
    }
  }
  order.push_back(kEnd);
  if (count(order) != states) throw NullCycle(state_on_cycle(topology, awaited));
  return order;
}

}  // namespace

Graph::Graph(Topology topology) : topology_(std::move(topology)) {
  check_arcs(topology_);
  states_ = order_states(topology_);
  std::vector<int> node_of(nodes());
  for (int node = 0; node < nodes(); ++node) node_of[states_[node]] = node;
  incoming_ = group_arcs(arcs(), node_of, &Arc::to, &Arc::from);
  outgoing_ = group_arcs(arcs(), node_of, &Arc::from, &Arc::to);
  find_slots();
  find_reach();
  find_frames_to_end();
}

void Graph::find_slots() {
  emissions_ = topology_.emissions;
  std::erase(emissions_, kNull);
  std::sort(emissions_.begin(), emissions_.end());
  emissions_.erase(std::unique(emissions_.begin(), emissions_.end()), emissions_.end());
  for (const int state : states_) {
    const int id = topology_.emissions[state];
    const auto slot = std::lower_bound(emissions_.begin(), emissions_.end(), id);
    slots_.push_back(id == kNull ? kNull : static_cast<int>(slot - emissions_.begin()));
  }
}

void Graph::find_reach() {
  const int end = nodes() - 1;
  std::vector<int> closure(end);  // one past the last node that null arcs lead to from each
  for (int node = end - 1; node >= 0; --node) {
    closure[node] = node + 1;
    for (const Link& link : outgoing_.of(node)) {
      if (slots_[link.node] != kNull || link.node == end) continue;
      closure[node] = std::max(closure[node], closure[link.node]);
    }
  }
  first_reach_ = closure[0];

  reach_.assign(end, {end, 0});
  for (int node = 0; node < end; ++node) {
    if (node > 0) reach_[node].last = reach_[node - 1].last;
    for (const Link& link : outgoing_.of(node)) {
      if (slots_[link.node] == kNull) continue;
      reach_[node] = {std::min(reach_[node].first, link.node),
                      std::max(reach_[node].last, closure[link.node])};
    }
  }
  for (int node = end - 2; node >= 0; --node) {
    reach_[node].first = std::min(reach_[node].first, reach_[node + 1].first);
  }
}

/// Breadth first from the end. Entering a null state is free, so its sources jump the queue.
void Graph::find_frames_to_end() {
  frames_to_end_.assign(nodes(), kNever);
  frames_to_end_.back() = 0;
  for (std::deque<int> queue{nodes() - 1}; !queue.empty();) {
    const int node = queue.front();
    queue.pop_front();
    const bool emits = slots_[node] != kNull;
    const int frames = frames_to_end_[node] + (emits ? 1 : 0);
    for (const Link& link : incoming_.of(node)) {
      if (frames >= frames_to_end_[link.node]) continue;
      frames_to_end_[link.node] = frames;
      queue.insert(emits ? queue.end() : queue.begin(), link.node);
    }
  }
}

Window Graph::next_window(Window window, int frames_left) const {
  if (window.size() == 0) return {};
  Window next{reach_[window.first].first, reach_[window.last - 1].last};
  while (next.first < next.last && !can_finish(next.first, frames_left)) ++next.first;
  return next.first < next.last ? next : Window();
}

}  // namespace bakis::hmm
