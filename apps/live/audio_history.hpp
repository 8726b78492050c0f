#pragma once

#include <deque>
#include <span>
#include <vector>

#include "bakis/frontend/audio_converter.hpp"

namespace bakis::app {

/// The last two minutes of a stream, as mono.
class AudioHistory {
 public:
  static constexpr int kSampleRate = 16000;

  explicit AudioHistory(const AudioFormat& format) : converter_(format, kSampleRate) {}

  void push(std::span<const float> interleaved) { keep(converter_.push(interleaved)); }
  /// Ends the stream, so that its last samples can be had too.
  void finish() { keep(converter_.finish()); }

  /// What it has between two times, in seconds from the start of the stream. It then forgets
  /// everything before `end`.
  std::vector<float> take(double start, double end);

 private:
  void keep(std::span<const float> mono);
  void forget(std::ptrdiff_t samples);

  AudioConverter converter_;
  std::deque<float> samples_;
  std::ptrdiff_t forgotten_ = 0;
};

}  // namespace bakis::app
