#pragma once

#include <optional>
#include <vector>

#include "bakis/hmm/emissions/mixture_scorer.hpp"
#include "bakis/hmm/model/model.hpp"
#include "bakis/hmm/transitions.hpp"

namespace bakis::hmm {

/// What a column of scores, and so of occupancies, stands for.
enum class Columns { emission_ids, states };

/// A model in the form that the recursions take. It refers to the model, which must outlive it
/// unchanged. Threads may share it.
///
/// Durations need no recursion of their own. A state that lasts up to D frames becomes a chain of
/// D tied states, and p(d) is the probability of entering that chain d states from its end. So
/// Baum-Welch re-estimates p(d) as it does any transition, and a frame costs D more a state.
struct CompiledModel {
  /// Throws Error if the model is malformed.
  explicit CompiledModel(const Model& source, Columns column_kind = Columns::emission_ids);

  const Model& model;
  Columns columns;
  Graph graph;
  Transitions transitions;
  std::vector<int> owners;      ///< The model's state for each of the graph's.
  std::vector<int> exits;       ///< The graph's state from which each of the model's is left.
  std::vector<int> first_arcs;  ///< The graph's arc for the first transition of each state.
  std::optional<DiscreteScorer<double>> discrete;
  std::optional<MixtureScorer> mixtures;
};

/// Copies a table laid out as CompiledModel::transitions back into the model's own fields.
void store(const Transitions& table, Model& target);

}  // namespace bakis::hmm
