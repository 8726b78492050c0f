// Arithmetic on bytes, for the kernels. Highway compiles this once for each instruction set, and
// flips HWY_TARGET_TOGGLE in between.
#if defined(BAKIS_BYTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BAKIS_BYTES_INL
#undef BAKIS_BYTES_INL
#else
#define BAKIS_BYTES_INL
#endif

#include <hwy/highway.h>

#include "bakis/support/kernels/integer_layer.hpp"

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Sums = hn::RebindToSigned<Floats>;
using Bytes = hn::Rebind<std::uint8_t, Floats>;

/// Adds to each lane of `sums` the dot product of that lane's four activations and four weights.
/// Highway 1.0.3 lacks this operation.
HWY_INLINE hn::Vec<Sums> add_products(hn::Vec<Sums> sums, hn::Vec<Sums> activations,
                                      hn::Vec<Sums> weights) {
#if HWY_TARGET == HWY_AVX3_DL
  // GCC 12 copies the sums to another register and back around the intrinsic.
  asm("vpdpbusd %2, %1, %0" : "+v"(sums.raw) : "v"(activations.raw), "v"(weights.raw));
  return sums;
#elif HWY_TARGET == HWY_AVX2
  const auto pairs = _mm256_maddubs_epi16(activations.raw, weights.raw);
  return sums + hn::Vec<Sums>{_mm256_madd_epi16(pairs, _mm256_set1_epi16(1))};
#elif HWY_TARGET == HWY_SSSE3
  const auto pairs = _mm_maddubs_epi16(activations.raw, weights.raw);
  return sums + hn::Vec<Sums>{_mm_madd_epi16(pairs, _mm_set1_epi16(1))};
#else  // NEON
  const int8x16_t a = vreinterpretq_s8_s32(activations.raw);
  const int8x16_t w = vreinterpretq_s8_s32(weights.raw);
  const int16x8_t pairs = vpaddq_s16(vmull_s8(vget_low_s8(a), vget_low_s8(w)), vmull_high_s8(a, w));
  return hn::Vec<Sums>(vpadalq_s16(sums.raw, pairs));
#endif
}

HWY_INLINE void store_activations(hn::Vec<Floats> x, std::uint8_t* out) {
  const Floats d;
  const auto clamped = hn::Clamp(x + hn::Set(d, 0.5F), hn::Zero(d), hn::Set(d, kLargestActivation));
  const auto whole = hn::BitCast(hn::RebindToUnsigned<Floats>(), hn::ConvertTo(Sums(), clamped));
  hn::StoreU(hn::U8FromU32(whole), Bytes(), out);  // TruncateTo is wrong on AVX-512 in 1.0.3
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
