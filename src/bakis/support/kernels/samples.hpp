#pragma once

#include <cstdint>
#include <span>

namespace bakis::kernels {

/// Scales 16-bit samples so that full scale is 1. `floats` must be as long.
void samples_to_floats(std::span<const std::int16_t> samples, float* floats);

/// Whether no sample is NaN or larger in magnitude than `limit`, which must be finite.
bool all_within(std::span<const float> samples, float limit);

}  // namespace bakis::kernels
