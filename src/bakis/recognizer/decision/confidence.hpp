#pragma once

#include <array>
#include <vector>

#include "bakis/recognizer/acoustics/observer.hpp"
#include "bakis/recognizer/search/search.hpp"

namespace bakis {

// Confidence comes from two logistic regressions. The first judges a word by its own sound. The
// second weighs that against its neighbours, because "for" amid other speech is seldom a digit.

/// What speaks for one word of a path. Garbage has an entry too, with no clues.
struct Evidence {
  Segment segment;
  std::vector<std::string> rival;  ///< the best other words for the same rows
  Loudness peak;
  std::array<float, Calibration::kOwnClues> own{};
  std::array<float, Calibration::kContextClues> context{};
  double solitude = 1;  ///< falls toward 0 with each sure word that stands in a row with it
  double own_log_odds = 0;
  double log_odds = 0;

  bool is_word() const { return segment.label >= 0; }
};

/// The own clues of all that is not silence on the path. `rivals` searches any_words().
std::vector<Evidence> gather_evidence(const Decoding& path, const Observations& heard,
                                      const Inventory& inventory, Search& rivals, float beam);

/// Sets the log odds, and the context clues on the way. A row is `step` frames.
void weigh(std::vector<Evidence>& evidence, const Calibration& calibration, int step);

/// Throws Error if a threshold is given and is no probability.
void check_threshold(std::optional<double> threshold);

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace bakis
