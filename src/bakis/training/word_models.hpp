#pragma once

#include <functional>

#include "bakis/training/recipes/gaussians.hpp"

namespace bakis {

/// Gaussian models of every spoken word, with the examples that they learn from.
struct WordModels {
  Inventory inventory;
  Examples examples;
  Gaussians gaussians;

  /// Passes of Baum-Welch.
  void reestimate(int passes, PassOptions pass);

  /// Calls take(example, its HMM, the likeliest state of each frame), on several threads.
  void align(
      int threads,
      const std::function<void(int, const JoinedWords&, const std::vector<int>&)>& take) const;
};

struct WordModelSizes {
  double frames_per_state = 0;  ///< for whole words
  int phone_states = 0;
  int shortest_garbage = 0;
  int copies = 0;  ///< see make_examples()
};

/// Trains one Gaussian a state from a flat start: of whole words, or, if the set has a lexicon, of
/// triphones with tied states.
WordModels start_word_models(const TrainingSet& set, const FeatureOptions& features,
                             const WordModelSizes& sizes, bool held_out,
                             const TrainingOptions& options);

}  // namespace bakis
