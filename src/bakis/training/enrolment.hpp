#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "bakis/frontend/features.hpp"
#include "bakis/training/train.hpp"

// The checks that keep bad takes out of a small corpus, and say what it is good for.

namespace bakis {

/// Finds takes in a live stream by their loudness alone, since there is no model yet.
class TakeFinder {
 public:
  static constexpr double kLongestWait = 8;  ///< seconds
  static constexpr double kLongestTake = 6;

  enum class Outcome { take, silence, too_long };
  struct Found {
    Outcome outcome;
    double start = 0;  ///< seconds from the start of the stream, with a margin of silence
    double end = 0;
  };

  explicit TakeFinder(int sample_rate);

  /// Takes mono samples. Once it has found something, it starts to look for the next.
  std::optional<Found> push(std::span<const float> samples);

 private:
  std::optional<Found> hear(const Loudness& frame);

  FeatureExtractor extractor_;
  Features features_;
  int frame_ = 0;
  int waiting_since_ = 0;
  int first_loud_ = 0;
  int last_loud_ = 0;
  int loud_frames_ = 0;
  float peak_ = 0;
};

/// Whether enough of the samples are at full scale to distort the speech.
bool is_clipped(std::span<const float> samples);

/// Of three or more takes of one phrase, the one that does not sound like the rest, if any.
std::optional<int> find_odd_take(const Corpus& takes);

struct Appraisal {
  int trials = 0;  ///< none if no phrase has two takes
  int right = 0;   ///< recognized, and not rejected
  /// Pairs of phrases that were taken, or nearly taken, for each other.
  std::set<std::pair<std::string, std::string>> confusable;
};

/// Leaves one take of each phrase out, trains on the rest and recognizes it, for up to three
/// takes. The model of all takes should do a little better.
Appraisal appraise(const Corpus& corpus, const TrainingOptions& options);

}  // namespace bakis
