#pragma once

#include <span>
#include <vector>

#include "bakis/support/random.hpp"

namespace bakis {

// Ways to make a recording sound as if it had been made somewhere else.

/// Adds `noise`, looped from a random point, `snr_db` below the mean power of `speech`.
void add_noise(std::span<float> speech, std::span<const float> noise, double snr_db,
               Random& random);

/// Noise of a random kind: hiss or rumble, steady or pulsing, with hum, tones or clicks.
std::vector<float> synthetic_noise(int samples, int sample_rate, Random& random);

/// The impulse response of a made-up room, with the direct sound first.
std::vector<float> synthetic_room(int sample_rate, Random& random);

/// The power gain in each band of a made-up microphone, whose ripples are about `depth_db` deep.
std::vector<float> synthetic_microphone(int bands, double depth_db, Random& random);

/// Convolves in place. The response's loudest sample is taken as time zero, so words keep their
/// times.
void reverberate(std::span<float> samples, std::span<const float> response);

/// Flattens the peaks above `share` of the largest.
void clip(std::span<float> samples, double share);

}  // namespace bakis
