#pragma once

namespace bakis {

enum class FeatureKind { lpc_cepstra, mel_cepstra, log_mel };

inline constexpr int kFramesPerSecond = 100;

/// What a frame of features holds. For cepstra, the columns are the cepstra, then each order of
/// their deltas, then the energy and each order of its deltas. For log_mel they are the bands.
struct FeatureOptions {
  FeatureKind kind = FeatureKind::lpc_cepstra;
  int sample_rate = 8000;
  int window_ms = 25;
  int lpc_order = 10;
  int mel_bands = 32;
  int cepstra = 12;
  int delta_order = 1;
  /// Detail this far below the level of the speech is drowned, so that quiet rooms, rounding
  /// noise and digital silence all look alike.
  float floor_db = 50;

  int hop_samples() const { return sample_rate / kFramesPerSecond; }
  int window_samples() const { return sample_rate * window_ms / 1000; }
  int columns() const {
    return kind == FeatureKind::log_mel ? mel_bands : (cepstra + 1) * (delta_order + 1);
  }
  /// Throws Error for a setting out of range.
  void validate() const;
};

}  // namespace bakis
