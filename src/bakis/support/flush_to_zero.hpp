#pragma once

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace bakis {

/// While this lives, results too small to be normal numbers are zero on this thread. x86 processors
/// are many times slower on such numbers; elsewhere it does nothing.
class FlushToZero {
 public:
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;
#ifdef __SSE__
  FlushToZero() : before_(_MM_GET_FLUSH_ZERO_MODE()) { _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON); }
  ~FlushToZero() { _MM_SET_FLUSH_ZERO_MODE(before_); }

 private:
  unsigned before_;
#else
  FlushToZero() {}  // not defaulted, so that the object does not count as unused
#endif
};

}  // namespace bakis
