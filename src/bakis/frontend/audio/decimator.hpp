#pragma once

#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis {

/// Divides the rate by a whole number: a low-pass filter, worked out only for the samples that are
/// kept. Sixteen outputs are one row of a matrix product,
///
///     y[16 r + c] = sum over k of x[16 r factor + k] h[k - c factor],
///
/// so the rows of the left matrix are overlapping stretches of the input.
class Decimator {
 public:
  explicit Decimator(int factor);

  /// Appends the samples that are ready to `output`.
  void push(std::span<const float> samples, Buffer<float>& output);
  /// Appends the samples still held back. The next push() begins a new stream.
  void finish(Buffer<float>& output);

 private:
  void filter(int rows, Buffer<float>& output);

  int factor_;
  int reach_;             // taps on each side of the centre
  Matrix<float> shifts_;  // column c is the filter, moved down by c * factor
  Buffer<float> input_;   // starts `reach_` samples before the next output
};

}  // namespace bakis
