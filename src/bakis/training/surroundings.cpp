#include "bakis/training/surroundings.hpp"

#include "bakis/corpora/augment.hpp"
#include "bakis/frontend/audio_converter.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {

Surroundings::Surroundings(const TrainingSet& set, int variety, std::uint64_t seed)
    : real_rooms_(set.rooms) {
  constexpr int kNoiseSeconds = 3;
  Random random(seed);
  for (int n = 0; n < variety; ++n) {
    made_noises_.push_back(
        synthetic_noise(kNoiseSeconds * set.sample_rate, set.sample_rate, random));
    made_rooms_.push_back(synthetic_room(set.sample_rate, random));
  }
  for (const std::vector<float>& noise : set.noises) {  // played at other speeds, each is several
    for (const double speed : {0.8, 1.0, 1.0, 1.25, 1.6})
      real_noises_.push_back(resample(noise, speed, 1));
  }
}

std::span<const float> Surroundings::pick_noise(Random& random) const {
  return random.pick(!real_noises_.empty() && random.chance(0.4) ? real_noises_ : made_noises_);
}

void Surroundings::degrade(std::vector<float>& samples, double severity, Random& random) const {
  if (random.chance(0.45 * severity)) {
    reverberate(samples, random.pick(!real_rooms_.empty() && random.chance(0.4) ? real_rooms_
                                                                                : made_rooms_));
  }
  for (const double chance : {0.75, 0.2}) {
    const double snr_db = 20 * (1 - severity) + random.uniform(0, 30);
    if (random.chance(chance)) add_noise(samples, pick_noise(random), snr_db, random);
  }
  if (random.chance(0.06 * severity)) clip(samples, random.uniform(0.1, 0.7));
}

std::vector<float> Surroundings::noise_alone(int samples, Random& random) const {
  std::vector<float> noise(samples, 0.01F);  // an offset, which sets the level and is not heard
  add_noise(noise, pick_noise(random), 0, random);
  return noise;
}

}  // namespace bakis
