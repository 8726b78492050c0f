#pragma once

#include "bakis/hmm/graph.hpp"
#include "bakis/recognizer/model/inventory.hpp"

namespace bakis {

/// Words joined into one HMM, whose states know where they came from.
struct JoinedWords {
  struct Origin {
    int word = kSilence;  ///< a position in the transcript
    int unit = kSilenceUnit;
    int unit_position = 0;  ///< within the pronunciation
    int state = 0;          ///< within the pronunciation
  };

  hmm::Topology topology;
  std::vector<Origin> origins;  ///< for each state of the topology

  /// Adds every pronunciation of a word, or silence or garbage, between two null states.
  void add(const Inventory& inventory, int word, int position, int from, int to, double weight = 1);
};

/// The HMM of an utterance: its words in order, with optional silence before, between and after.
/// kGarbage stands for any amount of garbage, with pauses.
JoinedWords join_transcript(const Inventory& inventory, std::span<const int> words,
                            double word_weight = 1);

/// The HMM of any string of words, silence and garbage.
JoinedWords join_any_words(const Inventory& inventory, double word_weight);

}  // namespace bakis
