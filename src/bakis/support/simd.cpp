#include "bakis/support/simd.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace bakis {
namespace {

Simd widest_supported() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vbmi2") &&
      __builtin_cpu_supports("avx512bitalg")) {
    return Simd::avx512;
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2")) {
    return Simd::avx2;
  }
#endif
  return Simd::baseline;
}

Simd chosen_level() {
  const char* wanted = std::getenv("BAKIS_SIMD");
  for (const Simd level : {Simd::baseline, Simd::avx2}) {
    if (wanted != nullptr && wanted == simd_name(level)) return std::min(level, widest_supported());
  }
  return widest_supported();
}

}  // namespace

Simd simd_level() {
  static const Simd level = chosen_level();
  return level;
}

std::string_view simd_name(Simd level) {
  constexpr std::array<std::string_view, 3> kNames = {"baseline", "avx2", "avx512"};
  return kNames[static_cast<int>(level)];
}

}  // namespace bakis
