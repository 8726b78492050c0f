#include "bakis/support/kernels/activation.hpp"

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/activation.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
constexpr int kLanes = hn::MaxLanes(Floats());

HWY_INLINE void add_to(float* sums, hn::Vec<Floats> x) {
  hn::StoreU(hn::LoadU(Floats(), sums) + x, Floats(), sums);
}

void add_column_sums(MatrixView<const float> z, float* sums, float* squares) {
  for (int r = 0; r < z.rows; ++r) {
    for (int c = 0; c < z.cols; c += kLanes) {
      const auto x = hn::LoadU(Floats(), z[r] + c);
      add_to(sums + c, x);
      add_to(squares + c, x * x);
    }
  }
}

void activate(const Activation& function, MatrixView<float> y) {
  const Floats d;
  const Activation f = function;  // a copy, which the stores below cannot change
  for (int r = 0; r < y.rows; ++r) {
    for (int c = 0; c < y.cols; c += kLanes) {
      auto x = hn::MulAdd(hn::LoadU(d, f.z[r] + c), hn::LoadU(d, f.scale + c),
                          hn::LoadU(d, f.shift + c));
      x = hn::MulAdd(x, hn::LoadU(d, f.mask[r] + c), hn::LoadU(d, f.skip[r] + c));
      hn::StoreU(hn::Clamp(x, hn::Set(d, f.low), hn::Set(d, f.high)), d, y[r] + c);
    }
  }
}

void gate_gradient(const Activation& function, MatrixView<const float> y, MatrixView<float> dy,
                   float* sum_g, float* sum_gz) {
  const Floats d;
  const Activation f = function;
  for (int r = 0; r < y.rows; ++r) {
    for (int c = 0; c < y.cols; c += kLanes) {
      const auto out = hn::LoadU(d, y[r] + c);
      const auto free = hn::And(out > hn::Set(d, f.low), out < hn::Set(d, f.high));
      const auto gated = hn::IfThenElseZero(free, hn::LoadU(d, dy[r] + c));
      hn::StoreU(gated, d, dy[r] + c);
      const auto g = gated * hn::LoadU(d, f.mask[r] + c);
      add_to(sum_g + c, g);
      add_to(sum_gz + c, g * hn::LoadU(d, f.z[r] + c));
    }
  }
}

void spread_gradient(const Activation& function, MatrixView<const float> dy, const float* slope,
                     const float* offset, MatrixView<float> dz) {
  const Floats d;
  const Activation f = function;
  for (int r = 0; r < dz.rows; ++r) {
    for (int c = 0; c < dz.cols; c += kLanes) {
      const auto g = hn::LoadU(d, dy[r] + c) * hn::LoadU(d, f.mask[r] + c);
      const auto rest =
          hn::MulAdd(hn::LoadU(d, f.z[r] + c), hn::LoadU(d, slope + c), hn::LoadU(d, offset + c));
      hn::StoreU(hn::MulAdd(g, hn::LoadU(d, f.scale + c), rest), d, dz[r] + c);
    }
  }
}

void accumulate(std::span<const float> x, float* y) {
  int n = 0;
  for (; n + kLanes <= count(x); n += kLanes) add_to(y + n, hn::LoadU(Floats(), x.data() + n));
  for (; n < count(x); ++n) y[n] += x[n];
}

float softmax(std::span<float> x, float total) {
  const Floats d;
  float* values = x.data();
  auto largest = hn::LoadU(d, values);
  for (int n = kLanes; n < count(x); n += kLanes)
    largest = hn::Max(largest, hn::LoadU(d, values + n));
  largest = hn::MaxOfLanes(d, largest);
  auto sum = hn::Zero(d);
  for (int n = 0; n < count(x); n += kLanes) {
    // The clamp keeps slow subnormal numbers out of the products that follow.
    const auto e = hn::Exp(d, hn::Max(hn::LoadU(d, values + n) - largest, hn::Set(d, -30)));
    hn::StoreU(e, d, values + n);
    sum += e;
  }
  sum = hn::SumOfLanes(d, sum);
  const auto scale = hn::Set(d, total) / sum;
  for (int n = 0; n < count(x); n += kLanes)
    hn::StoreU(hn::LoadU(d, values + n) * scale, d, values + n);
  return hn::GetLane(largest + hn::Log(d, sum));
}

void adam(const AdamStep& step, std::span<float> weights, float* gradient, float* first_moment,
          float* second_moment) {
  const Floats d;
  const AdamStep s = step;
  const auto tiny = hn::Set(d, 1e-16F);  // keeps the moments of idle weights from going subnormal
  for (int n = 0; n < count(weights); n += kLanes) {
    const auto g = hn::LoadU(d, gradient + n) + tiny;
    const auto m = hn::MulAdd(hn::LoadU(d, first_moment + n) - g, hn::Set(d, s.first_decay), g);
    const auto v =
        hn::MulAdd(hn::LoadU(d, second_moment + n) - g * g, hn::Set(d, s.second_decay), g * g);
    const auto change = hn::Set(d, s.rate) * m / hn::Sqrt(v + tiny);
    hn::StoreU(hn::MulSub(hn::LoadU(d, weights.data() + n), hn::Set(d, s.keep), change), d,
               weights.data() + n);
    hn::StoreU(m, d, first_moment + n);
    hn::StoreU(v, d, second_moment + n);
    hn::StoreU(hn::Zero(d), d, gradient + n);
  }
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

void add_column_sums(MatrixView<const float> z, float* sums, float* squares) {
  BAKIS_DISPATCH(add_column_sums)(z, sums, squares);
}

void activate(const Activation& f, MatrixView<float> y) { BAKIS_DISPATCH(activate)(f, y); }

void gate_gradient(const Activation& f, MatrixView<const float> y, MatrixView<float> dy,
                   float* sum_g, float* sum_gz) {
  BAKIS_DISPATCH(gate_gradient)(f, y, dy, sum_g, sum_gz);
}

void spread_gradient(const Activation& f, MatrixView<const float> dy, const float* slope,
                     const float* offset, MatrixView<float> dz) {
  BAKIS_DISPATCH(spread_gradient)(f, dy, slope, offset, dz);
}

void accumulate(std::span<const float> x, float* y) { BAKIS_DISPATCH(accumulate)(x, y); }

float softmax(std::span<float> x, float total) { return BAKIS_DISPATCH(softmax)(x, total); }

void adam(const AdamStep& step, std::span<float> weights, float* gradient, float* first_moment,
          float* second_moment) {
  BAKIS_DISPATCH(adam)(step, weights, gradient, first_moment, second_moment);
}

}  // namespace bakis::kernels
#endif
