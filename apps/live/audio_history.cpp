#include "live/audio_history.hpp"

#include <algorithm>
#include <cmath>

namespace bakis::app {

void AudioHistory::keep(std::span<const float> mono) {
  constexpr std::ptrdiff_t kLongest = std::ptrdiff_t{120} * kSampleRate;
  samples_.insert(samples_.end(), mono.begin(), mono.end());
  if (std::ssize(samples_) > kLongest) forget(std::ssize(samples_) - kLongest);
}

void AudioHistory::forget(std::ptrdiff_t samples) {
  samples_.erase(samples_.begin(), samples_.begin() + samples);
  forgotten_ += samples;
}

std::vector<float> AudioHistory::take(double start, double end) {
  const auto index = [&](double seconds) {
    return std::clamp<std::ptrdiff_t>(std::lround(seconds * kSampleRate) - forgotten_, 0,
                                      std::ssize(samples_));
  };
  std::vector<float> clip(samples_.begin() + index(start), samples_.begin() + index(end));
  forget(index(end));
  return clip;
}

}  // namespace bakis::app
