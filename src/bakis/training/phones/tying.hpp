#pragma once

#include <map>

#include "bakis/hmm/emissions/mixture.hpp"
#include "bakis/recognizer/model/phones.hpp"

namespace bakis {

/// Enough about some frames to fit a diagonal Gaussian to them.
struct FrameSums {
  double frames = 0;
  std::vector<double> sums;
  std::vector<double> squares;

  void add(std::span<const float> frame);
  FrameSums& operator+=(const FrameSums& other);
  /// Of the frames under their own Gaussian, up to a constant for each frame.
  double log_likelihood() const;
  hmm::Mixture gaussian() const;
};

/// The frames that were aligned to each state of each triphone.
using TriphoneSums = std::map<std::pair<Triphone, int>, FrameSums>;

/// Grows the trees of `phones`, whose nodes must be just their roots. Each step makes the split
/// that most raises the likelihood, until none leaves `least_frames` on both sides or there are
/// `most_leaves`. The questions are the sets of phones that clustering finds alike.
/// Leaves take the emission ids from `first_emission` on; their frames are returned in that order.
std::vector<FrameSums> tie_states(const TriphoneSums& sums, int most_leaves, double least_frames,
                                  int first_emission, PhoneSet& phones);

}  // namespace bakis
