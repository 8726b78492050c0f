#pragma once

#include <span>
#include <vector>

#include "bakis/frontend/audio_converter.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {

/// Turns interleaved channels into one: the chosen channel, or else their mean. A channel that
/// would cancel the others, as a miswired microphone's does, is inverted first. That is decided for
/// each 5 ms of the stream, so the output does not depend on how the input is cut into chunks.
class ChannelMixer {
 public:
  explicit ChannelMixer(const AudioFormat& format);

  /// Appends the samples that are ready to `mono`.
  void push(std::span<const float> interleaved, Buffer<float>& mono);
  /// Appends the whole frames still held back. The next push() begins a new stream.
  void finish(Buffer<float>& mono);

 private:
  struct Channel {
    float weight = 0;
    /// Recent energy of the channels before this one, with this one added and subtracted.
    float energy_added = 0;
    float energy_subtracted = 0;
  };

  void reset();
  void choose_polarities(std::span<const float> block);
  void mix(std::span<const float> block, Buffer<float>& mono);

  AudioFormat format_;
  std::size_t block_samples_;
  std::vector<Channel> channels_;
  std::vector<float> pending_;  // less than a block
};

}  // namespace bakis
