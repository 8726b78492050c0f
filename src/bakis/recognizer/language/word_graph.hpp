#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

namespace bakis {

inline constexpr float kImpossible = -std::numeric_limits<float>::infinity();

/// A weighted automaton over words: what may be said. Grammars, lengths, transcripts and n-gram
/// models all become one. Node 0 is the start, and weights are natural logs of probabilities.
struct WordGraph {
  static constexpr int kNoWord = -1;

  struct Arc {
    int from = 0;
    int to = 0;
    int word = kNoWord;  ///< index into `words`. Arcs without a word form no cycle.
    float log_weight = 0;
  };

  std::vector<std::string> words;
  std::vector<std::string> origins;  ///< for each word, "file:line" of its first use, or empty
  std::vector<Arc> arcs;
  std::vector<float> final_log_weights;  ///< for each node; kImpossible where no phrase ends

  int nodes() const { return static_cast<int>(final_log_weights.size()); }
  int add_node(float final_log_weight = kImpossible) {
    final_log_weights.push_back(final_log_weight);
    return nodes() - 1;
  }
};

}  // namespace bakis
