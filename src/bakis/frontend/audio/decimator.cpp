#include "bakis/frontend/audio/decimator.hpp"

#include <cmath>
#include <numbers>

#include "bakis/support/kernels/product.hpp"

namespace bakis {
namespace {

// For output at 8 kHz, the filter is flat to 3.4 kHz and 70 dB down from 4.3 kHz.
constexpr int kDecimatorReach = 24;        // in output samples
constexpr double kDecimatorCutoff = 0.48;  // as a share of the output rate

/// A sinc under a Blackman window, `n` input samples from its centre.
float low_pass_tap(int n, int factor) {
  using std::numbers::pi;
  const double cutoff = kDecimatorCutoff / factor;
  if (n == 0) return static_cast<float>(2 * cutoff);
  const double cosine = std::cos(pi * n / (kDecimatorReach * factor));
  const double window = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
  return static_cast<float>(window * std::sin(2 * pi * cutoff * n) / (pi * n));
}

}  // namespace

Decimator::Decimator(int factor)
    : factor_(factor),
      reach_(kDecimatorReach * factor - 1),
      shifts_(2 * reach_ + 1 + (kVectorFloats - 1) * factor, kVectorFloats),
      input_(reach_, 0.0F) {
  for (int n = 0; n <= reach_; ++n) {
    const float tap = low_pass_tap(n, factor);
    for (int c = 0; c < kVectorFloats; ++c) {
      const int centre = reach_ + c * factor;
      shifts_[centre - n][c] = shifts_[centre + n][c] = tap;
    }
  }
}

void Decimator::push(std::span<const float> samples, Buffer<float>& output) {
  constexpr int kFastRows = 8;  // fewer at a time leave the processor waiting for its own sums
  input_.resize(input_.size() + samples.size());
  std::copy_backward(samples.begin(), samples.end(), input_.end());
  const int row_step = kVectorFloats * factor_;
  const int rows = (count(input_) - shifts_.rows() + row_step) / row_step;
  // A short chunk comes from a live stream, where delay matters more than speed.
  if (rows > 0) filter(rows < 2 * kFastRows ? rows : rows - rows % kFastRows, output);
}

void Decimator::finish(Buffer<float>& output) {
  const int due = (count(input_) - reach_ + factor_ / 2) / factor_;
  const std::size_t total = output.size() + due;
  input_.resize(round_up(due) * factor_ + shifts_.rows(), 0.0F);
  filter(round_up(due) / kVectorFloats, output);
  output.resize(total);
  input_.assign(reach_, 0.0F);
}

void Decimator::filter(int rows, Buffer<float>& output) {
  const std::ptrdiff_t made = std::ptrdiff_t{rows} * kVectorFloats;
  output.resize(output.size() + made);
  kernels::multiply({input_.data(), rows, shifts_.rows(), std::ptrdiff_t{kVectorFloats} * factor_},
                    shifts_, nullptr,
                    {output.data() + output.size() - made, rows, kVectorFloats, kVectorFloats});
  input_.erase(input_.begin(), input_.begin() + made * factor_);
}

}  // namespace bakis
