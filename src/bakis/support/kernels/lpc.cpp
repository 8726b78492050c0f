#include "bakis/support/kernels/lpc.hpp"

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/lpc.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
constexpr int kLanes = hn::MaxLanes(Floats());

void emphasize_into_phases(const float* x, int length, MatrixView<float> phases) {
  const hn::FixedTag<float, 4> d;
  const std::ptrdiff_t hop = phases.rows;
  int t = 0;
  for (; hop % 4 == 0 && (t + 4) * hop <= length; t += 4) {
    for (int phase = 0; phase < hop; phase += 4) {  // transposes four samples of four hops
      hn::Vec<decltype(d)> rows[4];
      for (int k = 0; k < 4; ++k) {
        const float* at = x + (t + k) * hop + phase;
        rows[k] = hn::LoadU(d, at + 1) - hn::LoadU(d, at);
      }
      const auto early_low = hn::InterleaveLower(d, rows[0], rows[2]);
      const auto early_high = hn::InterleaveLower(d, rows[1], rows[3]);
      const auto late_low = hn::InterleaveUpper(d, rows[0], rows[2]);
      const auto late_high = hn::InterleaveUpper(d, rows[1], rows[3]);
      hn::StoreU(hn::InterleaveLower(d, early_low, early_high), d, phases[phase] + t);
      hn::StoreU(hn::InterleaveUpper(d, early_low, early_high), d, phases[phase + 1] + t);
      hn::StoreU(hn::InterleaveLower(d, late_low, late_high), d, phases[phase + 2] + t);
      hn::StoreU(hn::InterleaveUpper(d, late_low, late_high), d, phases[phase + 3] + t);
    }
  }
  for (std::ptrdiff_t n = t * hop; n < length; ++t) {
    for (int phase = 0; phase < hop && n < length; ++phase, ++n) phases[phase][t] = x[n + 1] - x[n];
  }
}

void autocorrelate(MatrixView<const float> phases, std::span<const float> window,
                   MatrixView<float> r) {
  constexpr int kLags = 11;  // summed together, in registers
  constexpr int kMaxLag = 3 * kLags;
  const Floats d;
  const int length = count(window);
  hn::Vec<Floats> padded[kMaxLag + kMaxLpcWindow];
  auto* x = padded + kMaxLag;
  for (int n = -kMaxLag; n < 0; ++n) x[n] = hn::Zero(d);

  for (int t = 0; t < r.cols; t += kLanes) {
    for (int n = 0, shift = 0; n < length; ++shift) {
      for (int phase = 0; phase < phases.rows && n < length; ++phase, ++n) {
        x[n] = hn::LoadU(d, phases[phase] + t + shift) * hn::Set(d, window[n]);
      }
    }
    for (int first = 0; first < r.rows; first += kLags) {
      hn::Vec<Floats> sums[kLags];
      for (auto& sum : sums) sum = hn::Zero(d);
      for (int n = 0; n < length; ++n) {
#pragma GCC unroll 16
        for (int k = 0; k < kLags; ++k) sums[k] = hn::MulAdd(x[n], x[n - first - k], sums[k]);
      }
#pragma GCC unroll 16
      for (int k = 0; k < kLags; ++k) {
        if (first + k < r.rows) hn::StoreU(sums[k], d, r[first + k] + t);
      }
    }
  }
}

// k    = (r[i] - sum over j < i of a[j] r[i - j]) / E
// a[j] = a[j] - k a[i - j],  a[i] = k,  E = (1 - k k) E
void levinson_durbin(MatrixView<const float> r, MatrixView<float> a) {
  const Floats d;
  for (int t = 0; t < r.cols; t += kLanes) {
    auto error = hn::LoadU(d, r[0] + t);
    for (int i = 1; i < r.rows; ++i) {
      auto unexplained = hn::LoadU(d, r[i] + t);
      for (int j = 1; j < i; ++j) {
        unexplained =
            hn::NegMulAdd(hn::LoadU(d, a[j] + t), hn::LoadU(d, r[i - j] + t), unexplained);
      }
      const auto k = unexplained / error;
      for (int j = 1; 2 * j <= i; ++j) {
        const auto low = hn::LoadU(d, a[j] + t);
        const auto high = hn::LoadU(d, a[i - j] + t);
        hn::StoreU(hn::NegMulAdd(k, high, low), d, a[j] + t);
        hn::StoreU(hn::NegMulAdd(k, low, high), d, a[i - j] + t);
      }
      hn::StoreU(k, d, a[i] + t);
      error = hn::NegMulAdd(k, unexplained, error);
    }
    hn::StoreU(error, d, a[0] + t);
  }
}

// c[m] = a[m] + sum over k < m of (k / m) c[k] a[m - k],  with a[j] = 0 past the order
void predictor_to_cepstra(MatrixView<const float> a, MatrixView<float> c) {
  const Floats d;
  const int order = a.rows - 1;
  for (int m = 1; m < c.rows; ++m) {
    const float reciprocal = 1.0F / static_cast<float>(m);
    for (int t = 0; t < a.cols; t += kLanes) {
      auto sum = m <= order ? hn::LoadU(d, a[m] + t) : hn::Zero(d);
      for (int k = std::max(1, m - order); k < m; ++k) {
        const auto weighted =
            hn::Set(d, static_cast<float>(k) * reciprocal) * hn::LoadU(d, c[k] + t);
        sum = hn::MulAdd(weighted, hn::LoadU(d, a[m - k] + t), sum);
      }
      hn::StoreU(sum, d, c[m] + t);
    }
  }
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

void emphasize_into_phases(const float* x, int length, MatrixView<float> phases) {
  BAKIS_DISPATCH(emphasize_into_phases)(x, length, phases);
}

void autocorrelate(MatrixView<const float> phases, std::span<const float> window,
                   MatrixView<float> r) {
  BAKIS_DISPATCH(autocorrelate)(phases, window, r);
}

void levinson_durbin(MatrixView<const float> r, MatrixView<float> a) {
  BAKIS_DISPATCH(levinson_durbin)(r, a);
}

void predictor_to_cepstra(MatrixView<const float> a, MatrixView<float> c) {
  BAKIS_DISPATCH(predictor_to_cepstra)(a, c);
}

}  // namespace bakis::kernels
#endif
