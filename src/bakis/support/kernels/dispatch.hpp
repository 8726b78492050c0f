#pragma once

// A kernel file includes this before any Highway header, compiles its loops once for each
// instruction set through <hwy/foreach_target.h>, and calls them with BAKIS_DISPATCH. This stands
// in for Highway's own dispatch, which needs libhwy.

#include "bakis/support/simd.hpp"

#define HWY_IS_DEBUG_BUILD 0  // Highway's assertions call into libhwy

#ifdef __x86_64__
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_SSE4 | HWY_SCALAR | HWY_EMU128)
#define BAKIS_DISPATCH(kernel)                       \
  (simd_level() == Simd::avx512 ? &N_AVX3_DL::kernel \
   : simd_level() == Simd::avx2 ? &N_AVX2::kernel    \
                                : &HWY_STATIC_DISPATCH(kernel))
#else
#define HWY_COMPILE_ONLY_STATIC
#define BAKIS_DISPATCH(kernel) HWY_STATIC_DISPATCH(kernel)
#endif
