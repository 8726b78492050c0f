#include "bakis/support/kernels/spectrum.hpp"

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/spectrum.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
constexpr int kLanes = hn::MaxLanes(Floats());

void emphasize_and_window(const float* x, std::span<const float> window, float* out) {
  const Floats d;
  for (int n = 0; n < count(window); n += kLanes) {
    const auto difference = hn::LoadU(d, x + n + 1) - hn::LoadU(d, x + n);
    hn::StoreU(difference * hn::LoadU(d, window.data() + n), d, out + n);
  }
}

void power_spectrum(const float* complex, std::span<float> power) {
  const Floats d;
  for (int n = 0; n < count(power); n += kLanes, complex += 2L * kLanes) {
    const auto low = hn::LoadU(d, complex);
    const auto high = hn::LoadU(d, complex + kLanes);
    const auto real = hn::ConcatEven(d, high, low);
    const auto imaginary = hn::ConcatOdd(d, high, low);
    hn::StoreU(hn::MulAdd(real, real, imaginary * imaginary), d, power.data() + n);
  }
}

HWY_INLINE void compress_vector(float* x, float gain) {
  const Floats d;
  hn::StoreU(hn::Log(d, hn::MulAdd(hn::LoadU(d, x), hn::Set(d, gain), hn::Set(d, 1))), d, x);
}

void compress(std::span<float> x, float gain) {
  int n = 0;
  for (; n + kLanes <= count(x); n += kLanes) compress_vector(x.data() + n, gain);
  if (n == count(x)) return;
  float rest[kLanes] = {};
  std::copy(x.begin() + n, x.end(), rest);
  compress_vector(rest, gain);
  std::copy_n(rest, count(x) - n, x.begin() + n);
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

void emphasize_and_window(const float* x, std::span<const float> window, float* out) {
  BAKIS_DISPATCH(emphasize_and_window)(x, window, out);
}

void power_spectrum(const float* complex, std::span<float> power) {
  BAKIS_DISPATCH(power_spectrum)(complex, power);
}

void compress(std::span<float> x, float gain) { BAKIS_DISPATCH(compress)(x, gain); }

}  // namespace bakis::kernels
#endif
