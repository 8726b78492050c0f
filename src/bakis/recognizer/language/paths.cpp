#include "bakis/recognizer/language/paths.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <queue>
#include <unordered_map>
#include <utility>

#include "bakis/support/matrix.hpp"

namespace bakis {
namespace {

/// The end of a partial path.
struct PathStep {
  int node = 0;
  int words_said = 0;
  float log_weight = 0;
  int arc = -1;
  int previous = -1;
};

}  // namespace

ArcIndex::ArcIndex(const WordGraph& graph, int WordGraph::Arc::*end)
    : starts_(graph.nodes() + 1), arcs_(graph.arcs.size()) {
  for (const WordGraph::Arc& arc : graph.arcs) ++starts_[arc.*end];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (int arc = count(graph.arcs) - 1; arc >= 0; --arc) {
    arcs_[--starts_[graph.arcs[arc].*end]] = arc;
  }
}

std::optional<std::vector<int>> word_ids(const WordGraph& graph,
                                         std::span<const std::string> words) {
  std::vector<int> ids;
  for (const std::string& word : words) {
    const auto found = std::find(graph.words.begin(), graph.words.end(), word);
    if (found == graph.words.end()) return std::nullopt;
    ids.push_back(static_cast<int>(found - graph.words.begin()));
  }
  return ids;
}

std::optional<WordPath> best_path(const WordGraph& graph, const ArcIndex& leaving,
                                  std::span<const std::string> words) {
  const auto ids = word_ids(graph, words);
  if (!ids || graph.nodes() == 0) return std::nullopt;

  // Heaviest first, and among equals the latest step, which makes the search depth first.
  std::vector<PathStep> steps(1);
  std::priority_queue<std::pair<float, int>> open;
  open.emplace(0.0F, 0);
  std::unordered_map<std::int64_t, float> reached;
  WordPath best{{}, kImpossible};
  int last = -1;
  while (!open.empty()) {
    const int index = open.top().second;
    open.pop();
    const PathStep step = steps[index];
    const std::int64_t state = std::int64_t{step.words_said} * graph.nodes() + step.node;
    float& heaviest = reached.try_emplace(state, kImpossible).first->second;
    if (step.log_weight <= heaviest) continue;
    heaviest = step.log_weight;

    const bool done = step.words_said == count(words);
    if (done && step.log_weight + graph.final_log_weights[step.node] > best.log_weight) {
      best.log_weight = step.log_weight + graph.final_log_weights[step.node];
      last = index;
    }
    const std::span<const int> arcs = leaving[step.node];
    for (auto a = arcs.rbegin(); a != arcs.rend(); ++a) {
      const WordGraph::Arc& arc = graph.arcs[*a];
      const bool says = arc.word != WordGraph::kNoWord;
      if (says && (done || arc.word != (*ids)[step.words_said])) continue;
      steps.push_back(
          {arc.to, step.words_said + (says ? 1 : 0), step.log_weight + arc.log_weight, *a, index});
      open.emplace(steps.back().log_weight, count(steps) - 1);
    }
  }
  if (last < 0) return std::nullopt;
  for (; last > 0; last = steps[last].previous) best.arcs.push_back(steps[last].arc);
  std::reverse(best.arcs.begin(), best.arcs.end());
  return best;
}

float log_weight(const WordGraph& graph, std::span<const std::string> words) {
  const auto path = best_path(graph, ArcIndex(graph), words);
  return path ? path->log_weight : kImpossible;
}

bool accepts(const WordGraph& graph, std::span<const std::string> words) {
  return log_weight(graph, words) > kImpossible;
}

}  // namespace bakis
