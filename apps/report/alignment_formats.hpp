#pragma once

#include <string>
#include <vector>

#include "bakis/recognizer/alignment.hpp"

namespace bakis::app {

struct AlignedRecording {
  std::string name;
  double seconds = 0;
  std::vector<AlignedWord> words;
};

enum class Tier { words, phones, states };

/// The intervals of one tier, in order. A state is labelled with its word: "seven.3".
std::vector<Interval> tier_of(const AlignedRecording& recording, Tier tier);

// These hold one tier.
std::string alignment_table(const AlignedRecording& recording, Tier tier);
std::string alignment_ctm(const AlignedRecording& recording, Tier tier);
std::string audacity_labels(const AlignedRecording& recording, Tier tier);

// These hold every tier that the model gives.
std::string alignment_json(const AlignedRecording& recording);
/// In the full text format of Praat's manual.
std::string text_grid(const AlignedRecording& recording);

}  // namespace bakis::app
