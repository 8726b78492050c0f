#pragma once

#include <string_view>

namespace bakis {

/// The instruction sets that the kernels are compiled for. The baseline is SSSE3 on x86-64 and
/// NEON on Arm.
enum class Simd { baseline, avx2, avx512 };

/// The widest set that this processor has. The environment variable BAKIS_SIMD, set to a name
/// that simd_name() gives, lowers it.
Simd simd_level();

std::string_view simd_name(Simd level);

}  // namespace bakis
