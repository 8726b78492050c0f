#pragma once

#include <span>
#include <string>
#include <vector>

#include "bakis/recognizer/model.hpp"

namespace bakis {

/// A labelled stretch of time, in seconds.
struct Interval {
  std::string label;
  double start = 0;
  double end = 0;
};

struct AlignedWord : Interval {
  std::vector<Interval> phones;  ///< none for a whole-word model
  std::vector<Interval> states;  ///< labelled with their position in the word, from "1"
};

/// The times at which `words` were most likely spoken in mono `samples` at the model's rate.
/// Throws Error for a word that the model lacks, or audio too short to hold the words.
std::vector<AlignedWord> align(const Model& model, std::span<const float> samples,
                               std::span<const std::string> words);

}  // namespace bakis
