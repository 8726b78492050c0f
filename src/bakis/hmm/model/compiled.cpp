#include "bakis/hmm/model/compiled.hpp"

#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis::hmm {
namespace {

/// Adds the states of one duration, and returns the null state by which they are entered.
int add_countdown(Topology& topology, int emission, int frames, int first_transition) {
  const int entry = topology.add_state();
  for (int left = frames; left >= 1; --left) {
    const int state = topology.add_state(emission);
    topology.add_arc(entry, state, first_transition + left - 1);
    if (left > 1) topology.add_fixed_arc(state, state + 1);
  }
  return entry;
}

}  // namespace

CompiledModel::CompiledModel(const Model& source, Columns column_kind)
    : model(source), columns(column_kind), owners{kNull, kNull} {
  validate(model);
  for (const std::vector<double>& row : model.transitions) transitions.add_row(row);
  const int first_start = transitions.add_row(model.start);

  Topology topology;
  std::vector<int> entries;
  for (int s = 0; s < count(model.states); ++s) {
    const State& state = model.states[s];
    const int column = columns == Columns::states && state.emission != kNull ? s : state.emission;
    entries.push_back(state.duration.empty()
                          ? topology.add_state(column)
                          : add_countdown(topology, column, count(state.duration),
                                          transitions.add_row(state.duration)));
    exits.push_back(count(topology.emissions) - 1);
    owners.resize(topology.emissions.size(), s);
  }

  const bool must_finish = model.has_final_states();
  for (int s = 0; s < count(model.states); ++s) {
    const State& state = model.states[s];
    if (model.start[s] > 0) topology.add_arc(kStart, entries[s], first_start + s);
    first_arcs.push_back(count(topology.arcs));
    for (int k = 0; k < count(state.next); ++k) {
      topology.add_arc(exits[s], entries[state.next[k]], transitions.row_starts[state.row] + k);
    }
    if (state.final) topology.add_fixed_arc(exits[s], kEnd);
    for (int part = entries[s]; part <= exits[s] && !must_finish; ++part) {
      if (topology.emissions[part] != kNull) topology.add_fixed_arc(part, kEnd);
    }
  }
  try {
    graph = Graph(std::move(topology));
  } catch (const NullCycle& cycle) {
    throw Error("state " + in_quotes(model.states[owners[cycle.state]].name) + ": " + cycle.what());
  }

  if (model.is_discrete()) {
    discrete.emplace(model.discrete);
  } else {
    mixtures.emplace(model.mixtures);
  }
}

void store(const Transitions& table, Model& target) {
  auto next = table.probabilities.begin();
  const auto take = [&](std::vector<double>& row) {
    std::copy_n(next, row.size(), row.begin());
    next += count(row);
  };
  for (std::vector<double>& row : target.transitions) take(row);
  take(target.start);
  for (State& state : target.states) take(state.duration);
}

}  // namespace bakis::hmm
