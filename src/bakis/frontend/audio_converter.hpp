#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace bakis {

/// How a stream of interleaved samples is laid out. Full scale is 1.
struct AudioFormat {
  int sample_rate = 16000;
  int channels = 1;
  /// The one channel to listen to, from 0. Otherwise the channels are combined.
  std::optional<int> channel = std::nullopt;

  bool operator==(const AudioFormat&) const = default;
};

inline constexpr int kLowestSampleRate = 4000;
inline constexpr int kHighestSampleRate = 384000;
inline constexpr int kMostChannels = 64;

/// Throws Error for a format outside the limits above, or a channel that it does not have.
void check_format(const AudioFormat& format);
/// Throws Error on NaN, infinity, or a value too large to be sound.
void check_samples(std::span<const float> samples);

/// Turns a stream in any format into mono at one rate. The output does not depend on how the
/// input is cut into chunks.
class AudioConverter {
 public:
  /// Throws Error for a format outside the limits.
  AudioConverter(const AudioFormat& input, int output_rate);
  ~AudioConverter();
  AudioConverter(AudioConverter&&) noexcept;
  AudioConverter& operator=(AudioConverter&&) noexcept;

  /// The samples that are ready, valid until the next call; `interleaved` itself if it needs no
  /// conversion. A chunk may end in the middle of a frame. Throws Error on NaN or infinity.
  std::span<const float> push(std::span<const float> interleaved);
  /// The samples still held back. The converter is then ready for a new stream.
  std::span<const float> finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A whole mono signal at another rate.
std::vector<float> resample(std::span<const float> samples, double from_rate, double to_rate);

}  // namespace bakis
