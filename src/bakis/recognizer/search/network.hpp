#pragma once

#include <span>
#include <vector>

#include "bakis/recognizer/language/word_graph.hpp"
#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/support/kernels/chains.hpp"

namespace bakis {

/// Labels an arc on which no word, silence or garbage ends.
inline constexpr int kNoLabel = -3;

/// What a grammar makes of the words so far.
enum class Prospect { incomplete, open, complete };

/// A word graph with each word spelled out in units, ready to be searched. The words that leave a
/// node share their common beginnings, and silence and garbage may come between any two words.
/// Immutable.
class Network {
 public:
  static constexpr int kNoUnit = -1;

  struct Arc {
    int from = 0;
    int to = 0;
    int unit = kNoUnit;  ///< an arc without one takes no time
    int label = kNoLabel;
    float log_weight = 0;
    float grammar_weight = 0;  ///< how much of the weights since the last label is the grammar's
  };

  /// Throws Error, with its origin, for a word that the inventory lacks.
  Network(const WordGraph& graph, const Inventory& inventory, const SearchSettings& settings);

  int nodes() const { return count(first_arcs_) - 1; }
  const std::vector<Arc>& arcs() const { return arcs_; }
  /// The arcs that leave a node are those from this one to the next node's. Those without a unit
  /// come first.
  int first_arc(int node) const { return first_arcs_[node]; }

  /// The graph's own nodes, which lie between words, are the first this many.
  int junctions() const { return count(final_weights_); }
  float final_weight(int junction) const { return final_weights_[junction]; }
  Prospect prospect(int junction) const;

  const kernels::ChainModel& chain(int unit) const { return chains_[unit]; }
  int longest_chain() const { return longest_chain_; }

 private:
  struct Spelling;
  void add_tree(int from, std::span<const Spelling> spellings, int depth, float paid, int& nodes);

  std::vector<Arc> arcs_;
  std::vector<int> first_arcs_;
  std::vector<float> final_weights_;
  std::vector<kernels::ChainModel> chains_;
  int longest_chain_ = 0;
};

/// Any string of the inventory's words, even an empty one.
WordGraph any_words(const Inventory& inventory);

}  // namespace bakis
