#pragma once

#include <cstdint>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

/// Activations have seven bits, so that two products with 8-bit weights still fit in 16.
inline constexpr int kLargestActivation = 127;
/// Inputs are multiplied and summed this many at a time.
inline constexpr int kByteGroup = 4;

/// One layer of a network on integers. There is a result for each time and position: the sum over
/// the taps of `tap_bytes` inputs times their weights, scaled and shifted for each channel.
/// Sums are exact, so they are the same on every processor.
struct IntegerLayer {
  const std::uint8_t* input = nullptr;  ///< at the first time, position and tap
  int times = 0;
  int positions = 0;
  int taps = 0;
  int tap_bytes = 0;  ///< a multiple of kByteGroup
  std::ptrdiff_t time_step = 0;
  std::ptrdiff_t position_step = 0;
  std::ptrdiff_t tap_step = 0;

  int channels = 0;                      ///< a multiple of kVectorFloats
  const std::int8_t* weights = nullptr;  ///< [input / kByteGroup][channel][input % kByteGroup]
  const float* scales = nullptr;
  const float* shifts = nullptr;
  /// If not negative, the inputs this far from a result's first are added to it.
  std::ptrdiff_t skip_offset = -1;

  // A row a time, [position][channel]. Exactly one of the two is given.
  MatrixView<std::uint8_t> activations;  ///< rounded, and clamped to the range of activations
  MatrixView<float> values;
};

void run_layer(const IntegerLayer& layer);

/// out = x gain, rounded and clamped to the range of activations. A multiple of kVectorFloats.
void to_activations(std::span<const float> x, float gain, std::uint8_t* out);

}  // namespace bakis::kernels
