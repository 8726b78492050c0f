#pragma once

#include <memory>
#include <span>
#include <vector>

#include "bakis/frontend/analyzer.hpp"
#include "bakis/frontend/feature_options.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {

struct Features {
  Matrix<float> frames;
  /// For each frame. It needs no deltas, so within a stream it may run ahead of `frames`.
  std::vector<Loudness> loudness;
};

/// Turns a stream of mono samples into frames. Frame t is centred on the t-th 10 ms, and is the
/// same to the last bit however the stream is cut into chunks.
class FeatureExtractor {
 public:
  explicit FeatureExtractor(const FeatureOptions& options, const Coloring& coloring = {});

  /// Appends the frames that these samples complete.
  void push(std::span<const float> samples, Features& out);
  /// Appends the remaining frames, and resets.
  void finish(Features& out);
  /// Forgets the stream.
  void reset();

  /// How many later frames must be analysed before a frame comes out.
  int lookahead() const;

 private:
  void analyze(Features& out);
  void add_deltas(Features& out);

  FeatureOptions options_;
  std::unique_ptr<Analyzer> analyzer_;
  LevelTracker tracker_;
  Buffer<float> samples_;  // from the start of the next frame's window
  Matrix<float> statics_;  // frames that deltas still need
  Matrix<float> deltas_;
  Matrix<float> accelerations_;
};

/// The features of a whole signal.
Features compute_features(std::span<const float> samples, const FeatureOptions& options,
                          const Coloring& coloring = {});

}  // namespace bakis
