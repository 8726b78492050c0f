#pragma once

#include "bakis/recognizer/model/inventory.hpp"
#include "bakis/training/training_set.hpp"

namespace bakis {

/// What the network should say of one 10 ms frame.
struct FrameLabel {
  static constexpr int kNoDetail = -1;

  int emission = 0;  ///< in the model being made
  /// A class of sound that tells the words outside the vocabulary apart too. Learning it gives
  /// the inner layers more to go on; the finished model drops it.
  int detail = 0;
};

struct TimedWord {
  int word = kGarbage;  ///< in the model being made
  int first = 0;        ///< frames
  int last = 0;
};

struct LabelledTake {
  const Take* take = nullptr;
  std::vector<FrameLabel> frames;
  std::vector<TimedWord>
      words;  ///< one for each of the take's, or stretches of untranscribed speech
};

struct Labels {
  Inventory inventory;  ///< of the model being made
  int details = 1;
  std::vector<LabelledTake> takes;
};

/// Trains Gaussian models of all spoken words and aligns the takes with them. The inventory's
/// transitions suit a network that gives one output for every `step` frames.
Labels label_by_gaussians(const TrainingSet& set, int step, const TrainingOptions& options);

}  // namespace bakis
