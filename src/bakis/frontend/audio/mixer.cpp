#include "bakis/frontend/audio/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace bakis {

ChannelMixer::ChannelMixer(const AudioFormat& format)
    : format_(format),
      block_samples_(static_cast<std::size_t>(format.sample_rate / 200) * format.channels) {
  reset();
}

void ChannelMixer::reset() {
  pending_.clear();
  channels_.assign(format_.channels, {.weight = 1.0F / static_cast<float>(format_.channels)});
}

void ChannelMixer::push(std::span<const float> interleaved, Buffer<float>& mono) {
  while (!interleaved.empty()) {
    const auto piece =
        interleaved.first(std::min(interleaved.size(), block_samples_ - pending_.size()));
    interleaved = interleaved.subspan(piece.size());
    if (piece.size() == block_samples_) {
      mix(piece, mono);
      continue;
    }
    pending_.insert(pending_.end(), piece.begin(), piece.end());
    if (pending_.size() == block_samples_) {
      mix(pending_, mono);
      pending_.clear();
    }
  }
}

void ChannelMixer::finish(Buffer<float>& mono) {
  pending_.resize(pending_.size() - pending_.size() % channels_.size());
  mix(pending_, mono);
  reset();
}

void ChannelMixer::choose_polarities(std::span<const float> block) {
  constexpr float kKept = 0.97F;  // a block: the energies remember about 150 ms
  // Unrelated channels give equal energies either way, and must not be flipped back and forth.
  constexpr float kClearlyLouder = 4;
  constexpr float kEnergyFloor = 1e-12F;  // keeps silence from decaying into slow subnormals
  constexpr std::size_t kProbes = 16;     // frames a block that are enough to tell

  const std::size_t width = channels_.size();
  const std::size_t step = std::max<std::size_t>(1, block.size() / width / kProbes) * width;
  for (std::size_t c = 1; c < width; ++c) {
    Channel& channel = channels_[c];
    const float gain = std::abs(channel.weight);
    float added = kKept * channel.energy_added + kEnergyFloor;
    float subtracted = kKept * channel.energy_subtracted + kEnergyFloor;
    for (std::size_t frame = 0; frame < block.size(); frame += step) {
      float others = gain * block[frame];
      for (std::size_t k = 1; k < c; ++k) others += channels_[k].weight * block[frame + k];
      const float own = gain * block[frame + c];
      added += (others + own) * (others + own);
      subtracted += (others - own) * (others - own);
    }
    channel = {channel.weight, added, subtracted};
    if (added > kClearlyLouder * subtracted) channel.weight = gain;
    if (subtracted > kClearlyLouder * added) channel.weight = -gain;
  }
}

void ChannelMixer::mix(std::span<const float> block, Buffer<float>& mono) {
  const std::size_t width = channels_.size();
  const std::size_t frames = block.size() / width;
  mono.resize(mono.size() + frames);
  const std::span<float> out = std::span(mono).last(frames);
  if (format_.channel) {
    for (std::size_t i = 0; i < frames; ++i) out[i] = block[i * width + *format_.channel];
    return;
  }
  choose_polarities(block);
  // The first two channels go together because the compiler vectorises that loop for stereo.
  const float left = channels_[0].weight;
  const float right = channels_[1].weight;
  const auto mix_pair = [&](auto stride) {
    for (std::size_t i = 0; i < frames; ++i) {
      out[i] = left * block[i * stride] + right * block[i * stride + 1];
    }
  };
  width == 2 ? mix_pair(std::integral_constant<std::size_t, 2>()) : mix_pair(width);
  for (std::size_t c = 2; c < width; ++c) {
    for (std::size_t i = 0; i < frames; ++i) out[i] += channels_[c].weight * block[i * width + c];
  }
}

}  // namespace bakis
