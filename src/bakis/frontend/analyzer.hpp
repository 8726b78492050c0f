#pragma once

#include <memory>
#include <span>
#include <vector>

#include "bakis/frontend/feature_options.hpp"
#include "bakis/frontend/level.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {

/// A made-up change of voice and microphone, for training. It applies to mel features.
struct Coloring {
  double warp = 1;                ///< above 1, formants move up as in a shorter vocal tract
  std::vector<float> band_gains;  ///< power gain for each mel band; none leaves them alone
};

/// Turns windows of samples into static features: the cepstra and then the energy, or log mel
/// bands. Pre-emphasis is the plain first difference, which also removes any constant offset.
class Analyzer {
 public:
  static constexpr int kMaxFrames = 48;
  /// How many samples past the last window analyze() may read and ignore.
  static constexpr int kSlack = kVectorFloats;

  virtual ~Analyzer() = default;

  /// Fills up to kMaxFrames rows. Frame t is made from the window_samples() + 1 samples that
  /// begin at t * hop_samples().
  virtual void analyze(const float* samples, LevelTracker& tracker, MatrixView<float> frames,
                       std::span<Loudness> loudness) = 0;
};

std::unique_ptr<Analyzer> make_lpc_analyzer(const FeatureOptions& options);
std::unique_ptr<Analyzer> make_mel_analyzer(const FeatureOptions& options,
                                            const Coloring& coloring);

/// Where a frequency lies among the mel bands: 0 at the centre of the first, 1 at the next.
double mel_band_at(double hertz, const FeatureOptions& options);

std::vector<float> hamming_window(int length);

/// The raised-sine weight of cepstrum m, from 1, which evens out the coefficients' variances.
float lifter(int m, int cepstra);

}  // namespace bakis
