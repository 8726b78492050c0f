#pragma once

#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

/// out[n] = (x[n + 1] - x[n]) window[n]. The window's length is a multiple of kVectorFloats.
void emphasize_and_window(const float* x, std::span<const float> window, float* out);

/// The squared magnitudes of interleaved complex numbers; a multiple of kVectorFloats of them.
void power_spectrum(const float* complex, std::span<float> power);

/// x = log(1 + gain x), in place, for x >= 0. Any length.
void compress(std::span<float> x, float gain);

}  // namespace bakis::kernels
