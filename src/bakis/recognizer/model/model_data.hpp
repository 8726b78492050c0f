#pragma once

#include <array>
#include <memory>
#include <string>

#include "bakis/frontend/feature_options.hpp"
#include "bakis/recognizer/acoustics/scorer.hpp"
#include "bakis/recognizer/model/inventory.hpp"

namespace bakis {

/// Defaults for the search, in the units of the model's log scores.
struct SearchSettings {
  float beam = 100;
  float insertion_penalty = 0;
  float garbage_penalty = 0;  ///< for each stretch of garbage
  float language_weight = 1;
};

/// What is added to one word's log odds of being right.
struct WordBias {
  float always = 0;
  float alone = 0;  ///< when no other word of the vocabulary stands with it
};

/// Two logistic regressions that turn evidence into confidence: see decision/confidence.hpp.
struct Calibration {
  static constexpr int kOwnClues = 9;
  static constexpr int kContextClues = 7;

  std::array<float, kOwnClues> own{};
  std::vector<WordBias> word_biases;  ///< for each word
  std::array<float, kContextClues> context{0, 1};
  float threshold = 0.5F;
};

/// All that a model file holds.
struct ModelData {
  std::string recipe;
  std::string provenance;  ///< what it was trained on, for people
  FeatureOptions features;
  Acoustics acoustics;
  Inventory inventory;
  SearchSettings search;
  Calibration calibration;
};

}  // namespace bakis
