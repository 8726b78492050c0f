#include "bakis/recognizer/search/network.hpp"

#include <numeric>
#include <set>

namespace bakis {
namespace {

kernels::ChainModel make_chain(const Unit& unit, std::span<const double> transitions) {
  using Layout = kernels::ChainModel::Layout;
  const hmm::LeftRight shape = unit.shape();
  const auto weight = [&](int from, int jump) {
    return from < 0 ? kImpossible
                    : static_cast<float>(std::log(transitions[shape.transition(from, jump)]));
  };
  kernels::ChainModel chain;
  chain.states = shape.states;
  chain.arrivals = Matrix<float>(3, round_up(shape.states), kImpossible);
  chain.emissions.assign(chain.arrivals.cols(), unit.emissions.front());
  bool consecutive = true;
  bool tied = true;
  for (int state = 0; state < shape.states; ++state) {
    for (int jump = 0; jump < 3; ++jump) chain.arrivals[jump][state] = weight(state - jump, jump);
    chain.emissions[state] = unit.emissions[state];
    consecutive = consecutive && unit.emissions[state] == unit.emissions.front() + state;
    tied = tied && unit.emissions[state] == unit.emissions.front();
  }
  chain.arrivals[1][0] = 0;  // the way in
  chain.layout = tied ? Layout::tied : consecutive ? Layout::consecutive : Layout::scattered;
  chain.step_out = weight(shape.states - 1, 1);
  chain.skip_out = weight(shape.states - 2, 2);
  return chain;
}

}  // namespace

/// One way to say the word on one arc of the graph.
struct Network::Spelling {
  const UnitSequence* units;
  Arc arc;
};

Network::Network(const WordGraph& graph, const Inventory& inventory,
                 const SearchSettings& settings) {
  for (const Unit& unit : inventory.units) {
    chains_.push_back(make_chain(unit, inventory.transitions.probabilities));
    longest_chain_ = std::max(longest_chain_, chains_.back().arrivals.cols());
  }
  std::vector<int> words(graph.words.size());
  for (int n = 0; n < count(words); ++n) {
    words[n] = inventory.require(graph.words[n], n < count(graph.origins) ? graph.origins[n] : "");
  }

  std::vector<Spelling> spellings;
  for (const WordGraph::Arc& arc : graph.arcs) {
    if (arc.log_weight == kImpossible) continue;
    const float weight = settings.language_weight * arc.log_weight;
    if (arc.word == WordGraph::kNoWord) {
      arcs_.push_back({arc.from, arc.to, kNoUnit, kNoLabel, weight, weight});
      continue;
    }
    constexpr float kTieBreak = 0.05F;
    const bool second_choice =
        std::ranges::binary_search(inventory.second_choices, graph.words[arc.word]);
    const float penalty = settings.insertion_penalty + (second_choice ? kTieBreak : 0);
    for (const UnitSequence& units : inventory.words[words[arc.word]].pronunciations) {
      spellings.push_back(
          {&units, {arc.from, arc.to, units.back(), words[arc.word], weight - penalty, weight}});
    }
  }
  std::ranges::stable_sort(spellings, [](const Spelling& a, const Spelling& b) {
    return a.arc.from != b.arc.from ? a.arc.from < b.arc.from : *a.units < *b.units;
  });

  int nodes = graph.nodes();
  auto first = spellings.begin();
  for (int node = 0; node < graph.nodes(); ++node) {
    const float final_weight = graph.final_log_weights[node];
    final_weights_.push_back(final_weight == kImpossible ? kImpossible
                                                         : settings.language_weight * final_weight);
    arcs_.push_back({node, node, kSilenceUnit, kSilence, 0, 0});
    arcs_.push_back({node, node, kGarbageUnit, kGarbage, -settings.garbage_penalty, 0});
    const auto last =
        std::find_if(first, spellings.end(), [&](const Spelling& s) { return s.arc.from != node; });
    add_tree(node, {std::exchange(first, last), last}, 0, 0, nodes);
  }

  std::ranges::stable_sort(arcs_, {}, &Arc::from);
  first_arcs_.assign(nodes + 1, 0);
  for (const Arc& arc : arcs_) ++first_arcs_[arc.from + 1];
  std::partial_sum(first_arcs_.begin(), first_arcs_.end(), first_arcs_.begin());
}

/// Adds sorted spellings that agree in their first `depth` units. A shared arc carries the best
/// weight of the words behind it, less what is already `paid`, so that the beam feels it early.
void Network::add_tree(int from, std::span<const Spelling> spellings, int depth, float paid,
                       int& nodes) {
  for (auto first = spellings.begin(); first != spellings.end();) {
    if (count(*first->units) == depth + 1) {
      Arc& arc = arcs_.emplace_back((first++)->arc);
      arc.from = from;
      arc.log_weight -= paid;
      continue;
    }
    const int unit = (*first->units)[depth];
    float best = kImpossible;
    auto last = first;
    for (; last != spellings.end() && (*last->units)[depth] == unit; ++last)
      best = std::max(best, last->arc.log_weight);
    const int branch = nodes++;
    arcs_.push_back({from, branch, unit, kNoLabel, best - paid, 0});
    add_tree(branch, {std::exchange(first, last), last}, depth + 1, best, nodes);
  }
}

Prospect Network::prospect(int junction) const {
  bool may_end = false;
  bool may_go_on = false;
  std::set<int> seen;
  for (std::vector<int> waiting = {junction}; !waiting.empty();) {
    const int node = waiting.back();
    waiting.pop_back();
    may_end = may_end || final_weight(node) != kImpossible;
    for (int index = first_arc(node); index < first_arc(node + 1); ++index) {
      const Arc& arc = arcs_[index];
      if (arc.unit == kNoUnit && seen.insert(arc.to).second) waiting.push_back(arc.to);
      may_go_on = may_go_on || arc.unit > kGarbageUnit;
    }
  }
  return !may_end ? Prospect::incomplete : may_go_on ? Prospect::open : Prospect::complete;
}

WordGraph any_words(const Inventory& inventory) {
  WordGraph graph;
  graph.add_node(0);
  for (const VocabularyWord& word : inventory.words) {
    graph.arcs.push_back({0, 0, count(graph.words), 0});
    graph.words.push_back(word.text);
  }
  graph.origins.resize(graph.words.size());
  return graph;
}

}  // namespace bakis
