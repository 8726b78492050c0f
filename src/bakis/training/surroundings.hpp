#pragma once

#include "bakis/support/random.hpp"
#include "bakis/training/training_set.hpp"

namespace bakis {

/// Rooms and noises to put clean recordings into: the training set's own, and synthetic ones.
class Surroundings {
 public:
  /// `variety` is how many of each to make up.
  Surroundings(const TrainingSet& set, int variety, std::uint64_t seed);

  /// With `severity` 1, from untouched to a reverberant room with noise nearly as loud as the
  /// speech. Lower values are milder.
  void degrade(std::vector<float>& samples, double severity, Random& random) const;
  std::vector<float> noise_alone(int samples, Random& random) const;

 private:
  std::span<const float> pick_noise(Random& random) const;

  std::vector<std::vector<float>> real_noises_;
  std::vector<std::vector<float>> made_noises_;
  std::vector<std::vector<float>> real_rooms_;
  std::vector<std::vector<float>> made_rooms_;
};

}  // namespace bakis
