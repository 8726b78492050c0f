#pragma once

#include <span>

#include "bakis/support/matrix.hpp"

struct fftwf_plan_s;

namespace bakis {

/// FFTW's real transform of one size, with buffers of its own. Safe to create on any thread.
class RealFft {
 public:
  explicit RealFft(int size);

  int size() const { return count(samples_); }
  std::span<float> samples() { return samples_; }
  /// size() / 2 + 1 complex numbers, each a real and then an imaginary part.
  std::span<float> spectrum() { return spectrum_; }

  void forward();
  /// Overwrites the spectrum, and leaves the samples size() times too large.
  void inverse();

 private:
  Buffer<float> samples_;
  Buffer<float> spectrum_;
  fftwf_plan_s* forward_ = nullptr;
  fftwf_plan_s* inverse_ = nullptr;
};

}  // namespace bakis
