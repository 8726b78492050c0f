#include "bakis/recognizer/search/alternatives.hpp"

#include "bakis/hmm/recursions/forward_backward.hpp"
#include "bakis/recognizer/language/graphs.hpp"
#include "bakis/recognizer/model/transcript.hpp"

namespace bakis {

void for_each_alternative(const WordGraph& graph, const Inventory& inventory,
                          const SearchSettings& settings, MatrixView<const float> scores,
                          bool garbage, const std::function<bool(const Decoding&)>& take) {
  std::vector<std::vector<std::string>> taken = {{}};
  while (true) {
    const Network network(without(graph, taken), inventory, settings);
    // The best path of all is barred from ending, but still sets the beam's standard.
    const std::optional<Decoding> path = Search(network).run(scores, {2 * settings.beam, garbage});
    if (!path || !take(*path)) return;
    taken.push_back(path->words(inventory));
  }
}

std::vector<std::pair<double, int>> rank_by_likelihood(const Inventory& inventory,
                                                       MatrixView<const float> scores) {
  hmm::ForwardBackward recursion;
  std::vector<std::pair<double, int>> ranking;
  for (int word = 0; word < count(inventory.words); ++word) {
    const hmm::Graph graph(join_transcript(inventory, std::span(&word, 1)).topology);
    const double score = recursion.likelihood(graph, inventory.transitions.probabilities, scores);
    if (std::isfinite(score)) ranking.emplace_back(score, word);
  }
  std::ranges::sort(ranking, std::greater());
  return ranking;
}

}  // namespace bakis
