#include "bakis/hmm/transitions.hpp"

#include "bakis/hmm/distribution.hpp"

namespace bakis::hmm {

int Transitions::add_row(std::span<const double> row) {
  const int first = count(probabilities);
  probabilities.insert(probabilities.end(), row.begin(), row.end());
  row_starts.push_back(count(probabilities));
  return first;
}

TransitionStatistics& TransitionStatistics::operator+=(const TransitionStatistics& other) {
  add_to(counts, other.counts);
  return *this;
}

void update(Transitions& model, const TransitionStatistics& statistics, double floor) {
  for (int row = 0; row + 1 < count(model.row_starts); ++row) {
    const int first = model.row_starts[row];
    const int size = model.row_starts[row + 1] - first;
    reestimate(std::span(model.probabilities).subspan(first, size),
               std::span(statistics.counts).subspan(first, size), floor);
  }
}

LeftRight add_left_right(Transitions& transitions, int states, int first_emission,
                         std::span<const double> jumps) {
  const LeftRight model{states, first_emission, count(transitions.probabilities), count(jumps) - 1};
  for (int state = 0; state < states; ++state) {
    std::vector<double> row(jumps.size());
    std::copy_n(jumps.begin(), std::min(count(jumps), states - state + 1), row.begin());
    reestimate(row, jumps);
    transitions.add_row(row);
  }
  return model;
}

int place(Topology& topology, const LeftRight& model, int from, int to, double entry_weight) {
  const int first = count(topology.emissions);
  topology.add_fixed_arc(from, first, entry_weight);
  for (int k = 0; k < model.states; ++k) {
    const int state = topology.add_state(model.first_emission + k);
    for (int jump = 0; jump <= std::min(model.max_jump, model.states - k); ++jump) {
      topology.add_arc(state, k + jump == model.states ? to : state + jump,
                       model.transition(k, jump));
    }
  }
  return first;
}

}  // namespace bakis::hmm
