#pragma once
#include <cstdlib>
namespace bakis {
inline double tune(const char* name, double value) {
  const char* text = std::getenv(name);
  return text ? std::atof(text) : value;
}
}  // namespace bakis
#define TUNE(name, value)                              \
  ([] {                                                \
    static const double v = bakis::tune(#name, value); \
    return v;                                          \
  }())
