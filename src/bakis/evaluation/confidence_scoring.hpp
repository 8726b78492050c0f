#pragma once

#include <array>
#include <vector>

#include "bakis/evaluation/hypothesis.hpp"
#include "bakis/evaluation/scoring.hpp"

namespace bakis {

/// The confidence from which a word counts as confident.
inline constexpr double kConfident = 0.9;

/// The words whose confidence lies in one tenth of the range.
struct ReliabilityBin {
  Share right;
  double confidence_sum = 0;

  double mean_confidence() const { return right.total > 0 ? confidence_sum / right.total : 0; }
};

/// What the two kinds of mistake would be at one threshold.
struct OperatingPoint {
  double threshold = 0;
  Share false_accepts = {};
  Share false_rejects = {};
};

/// How well confidences tell right words from wrong ones. It covers every word that a threshold
/// of 0 lets through, also in files that hold no word of the vocabulary.
struct ConfidenceScores {
  static constexpr int kBins = 10;

  ConfidenceScores();
  void add(const ScoredFile& file, const Candidates& candidates, const Vocabulary& vocabulary);

  Share right_among_confident;
  Share confident_among_right;
  std::array<ReliabilityBin, kBins> reliability;
  std::vector<OperatingPoint> curve;  ///< by rising threshold
};

}  // namespace bakis
