#pragma once

#include <memory>

#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/training/training_set.hpp"

namespace bakis {

/// A recipe at work. It learns in two rounds, so that confidence can be calibrated between them
/// on takes that the model has not heard.
class Learner {
 public:
  virtual ~Learner() = default;
  /// Learns from the takes that are not held out. The calibration is left for the caller.
  virtual ModelData begin() = 0;
  /// Goes on learning, from all takes.
  virtual ModelData complete() = 0;
};

// The set and the options must outlive the learner.
std::unique_ptr<Learner> classic_learner(const TrainingSet& set, const TrainingOptions& options);
std::unique_ptr<Learner> gmm_learner(const TrainingSet& set, const TrainingOptions& options);
std::unique_ptr<Learner> neural_learner(const TrainingSet& set, const TrainingOptions& options);

/// Garbage lasts at least this long, so that it cannot take the place of a word's odd frames.
inline constexpr int kShortestGarbageFrames = 12;

/// Drops the words that are not in the vocabulary. Their states stay, and make garbage likelier.
inline Inventory keep_vocabulary(Inventory inventory, const TrainingSet& set) {
  std::erase_if(inventory.words,
                [&](const VocabularyWord& word) { return !set.in_vocabulary(word.text); });
  return inventory;
}

}  // namespace bakis
