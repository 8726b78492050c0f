#pragma once

#include "bakis/frontend/features.hpp"
#include "bakis/recognizer/acoustics/scorer.hpp"

namespace bakis {

/// What decisions are made from, for some stretch of audio.
struct Observations {
  MatrixView<const float> scores;
  std::span<const Loudness> loudness;  ///< for each 10 ms frame
  int step = 1;                        ///< frames for each row of scores

  /// The largest energy and signal-to-noise ratio under the rows [first, last).
  Loudness peak(int first, int last) const;
};

/// The way from samples to scores, for one stream. It keeps its output until told to forget it.
class Observer {
 public:
  /// The scorer must outlive it.
  Observer(const FeatureOptions& features, const Scorer& scorer);

  /// Takes mono samples at the features' rate. After the `last`, call reset() to use it again.
  void push(std::span<const float> samples, bool last);
  void reset();
  /// Drops the oldest rows.
  void forget(int rows);

  /// Makes silence the best explanation of the rows [first, last).
  void mute(int first, int last);

  Observations observations() const { return {scores_, features_.loudness, step_}; }
  /// How many frames of loudness are known past each row of scores, until the stream ends.
  int lookahead() const { return lookahead_; }

 private:
  FeatureExtractor extractor_;
  std::unique_ptr<ScoreStream> stream_;
  int step_;
  int lookahead_;
  Features features_;
  Matrix<float> scores_;
};

}  // namespace bakis
