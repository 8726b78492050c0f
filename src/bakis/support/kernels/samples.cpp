#include "bakis/support/kernels/samples.hpp"

#include <algorithm>
#include <bit>

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/samples.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// These loops are simple enough for the compiler to vectorise for each instruction set.
HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

void samples_to_floats(std::span<const std::int16_t> samples, float* floats) {
  for (const std::int16_t sample : samples) *floats++ = static_cast<float>(sample) / 32768;
}

bool all_within(std::span<const float> samples, float limit) {
  // Without its sign, a float's bits sort as its magnitude does, with NaN last.
  std::int32_t largest = 0;
  for (const float sample : samples) {
    largest = std::max(largest, std::bit_cast<std::int32_t>(sample) & 0x7FFFFFFF);
  }
  return largest <= std::bit_cast<std::int32_t>(limit);
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

void samples_to_floats(std::span<const std::int16_t> samples, float* floats) {
  BAKIS_DISPATCH(samples_to_floats)(samples, floats);
}

bool all_within(std::span<const float> samples, float limit) {
  return BAKIS_DISPATCH(all_within)(samples, limit);
}

}  // namespace bakis::kernels
#endif
