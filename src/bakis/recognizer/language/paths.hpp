#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bakis/recognizer/language/word_graph.hpp"

namespace bakis {

/// For each node, the indices of the arcs that leave it (or enter it), in the graph's order.
class ArcIndex {
 public:
  explicit ArcIndex(const WordGraph& graph, int WordGraph::Arc::*end = &WordGraph::Arc::from);

  std::span<const int> operator[](int node) const {
    return {arcs_.data() + starts_[node], arcs_.data() + starts_[node + 1]};
  }

 private:
  std::vector<int> starts_;
  std::vector<int> arcs_;
};

/// For each of `words`, its index in the graph's words, or nothing if the graph lacks one.
std::optional<std::vector<int>> word_ids(const WordGraph& graph,
                                         std::span<const std::string> words);

struct WordPath {
  std::vector<int> arcs;
  float log_weight = 0;  ///< the final weight included
};

/// The heaviest path from the start to a final node that says `words`; among equals, the one that
/// takes the earliest arcs. Wordless cycles are allowed here if they gain no weight.
std::optional<WordPath> best_path(const WordGraph& graph, const ArcIndex& leaving,
                                  std::span<const std::string> words);

/// The weight of that path, or kImpossible.
float log_weight(const WordGraph& graph, std::span<const std::string> words);

bool accepts(const WordGraph& graph, std::span<const std::string> words);

}  // namespace bakis
