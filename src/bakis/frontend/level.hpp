#pragma once

#include <algorithm>

namespace bakis {

/// How loud a frame is.
struct Loudness {
  float energy = 0;
  float snr = 0;  ///< the energy as a multiple of the noise floor
};

/// Follows the level of the speech and of the noise under it, from past frames alone. Both scale
/// with the input, so features measured against them do not depend on the recording's gain.
class LevelTracker {
 public:
  /// Takes the next frame's energy.
  Loudness update(float energy) {
    peak_ = std::max({energy, peak_ * kPeakDecay, kDigitalSilence});
    if (energy <= kDigitalSilence) return {};  // a gap in the signal says nothing about the room
    noise_ = noise_ == 0 ? energy : std::min(energy, noise_ * kNoiseRise);
    noise_ = std::max(noise_, peak_ * kDeepestNoise);
    return {energy, energy / noise_};
  }

  /// The recent peak. Until someone speaks, it is taken to lie well above the noise.
  float level() const { return std::max(peak_, noise_ * kLeastHeadroom); }

 private:
  static constexpr float kDigitalSilence = 1e-14F;
  static constexpr float kPeakDecay = 0.9863F;  // 6 dB a second
  static constexpr float kNoiseRise = 1.0139F;  // 6 dB a second
  static constexpr float kDeepestNoise = 1e-5F;
  static constexpr float kLeastHeadroom = 300;  // 25 dB

  float peak_ = 0;
  float noise_ = 0;
};

}  // namespace bakis
