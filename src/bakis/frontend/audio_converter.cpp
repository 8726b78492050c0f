#include "bakis/frontend/audio_converter.hpp"

#include <fmt/core.h>

#include "bakis/frontend/audio/mixer.hpp"
#include "bakis/frontend/audio/resampler.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/kernels/samples.hpp"

namespace bakis {

void check_format(const AudioFormat& format) {
  if (format.sample_rate < kLowestSampleRate || format.sample_rate > kHighestSampleRate) {
    throw Error(fmt::format("the sample rate is {} Hz, but must be from {} to {}",
                            format.sample_rate, kLowestSampleRate, kHighestSampleRate));
  }
  if (format.channels < 1 || format.channels > kMostChannels) {
    throw Error(fmt::format("the audio has {} channels, but must have from 1 to {}",
                            format.channels, kMostChannels));
  }
  if (format.channel && (*format.channel < 0 || *format.channel >= format.channels)) {
    throw Error(
        fmt::format("the chosen channel is not among the {} that the audio has", format.channels));
  }
}

void check_samples(std::span<const float> samples) {
  constexpr float kLargest = 1e10F;  // above any integer scale, and its square is still finite
  if (kernels::all_within(samples, kLargest)) return;
  throw Error("the audio holds samples that are NaN, infinite or far too large");
}

struct AudioConverter::State {
  std::optional<ChannelMixer> mixer;
  std::optional<Resampler> resampler;
  Buffer<float> mono;
  Buffer<float> resampled;

  std::span<const float> convert(std::span<const float> samples, bool last) {
    if (mixer) {
      mono.clear();
      last ? mixer->finish(mono) : mixer->push(samples, mono);
      samples = mono;
    }
    if (resampler) {
      resampled.clear();
      resampler->push(samples, resampled);
      if (last) resampler->finish(resampled);
      samples = resampled;
    }
    return samples;
  }

  /// A bad sample spreads through both stages, so it is looked for here, where samples are fewest.
  std::span<const float> checked(std::span<const float> samples) {
    try {
      check_samples(samples);
    } catch (const Error&) {
      convert({}, true);  // so that none reaches the next stream
      throw;
    }
    return samples;
  }
};

AudioConverter::AudioConverter(const AudioFormat& input, int output_rate)
    : state_(std::make_unique<State>()) {
  check_format(input);
  check_format({.sample_rate = output_rate});
  if (input.channels > 1) state_->mixer.emplace(input);
  if (input.sample_rate != output_rate) state_->resampler.emplace(input.sample_rate, output_rate);
}

AudioConverter::~AudioConverter() = default;
AudioConverter::AudioConverter(AudioConverter&&) noexcept = default;
AudioConverter& AudioConverter::operator=(AudioConverter&&) noexcept = default;

std::span<const float> AudioConverter::push(std::span<const float> interleaved) {
  return state_->checked(state_->convert(interleaved, false));
}

std::span<const float> AudioConverter::finish() {
  return state_->checked(state_->convert({}, true));
}

std::vector<float> resample(std::span<const float> samples, double from_rate, double to_rate) {
  if (from_rate == to_rate) return {samples.begin(), samples.end()};
  Resampler resampler(from_rate, to_rate);
  Buffer<float> output;
  resampler.push(samples, output);
  resampler.finish(output);
  return {output.begin(), output.end()};
}

}  // namespace bakis
