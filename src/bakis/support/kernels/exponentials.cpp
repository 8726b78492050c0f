#include "bakis/support/kernels/exponentials.hpp"

#include <limits>

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/exponentials.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Doubles = hn::ScalableTag<double>;
constexpr int kFloatLanes = hn::MaxLanes(Floats());
constexpr int kDoubleLanes = hn::MaxLanes(Doubles());

/// exp(x) for x <= 0, cut to zero under `lowest` so that later products are not denormal.
template <class Tag>
HWY_INLINE hn::Vec<Tag> exp_or_zero(Tag d, hn::Vec<Tag> x, hn::TFromD<Tag> lowest) {
  const auto limit = hn::Set(d, lowest);
  return hn::IfThenElseZero(hn::Gt(x, limit), hn::Exp(d, hn::Max(x, limit)));
}

constexpr float kLowestFloatExponent = -40;
constexpr double kLowestDoubleExponent = -660;
constexpr double kNoMaximum = std::numeric_limits<double>::lowest();

double exp_below_row_maxima(double* values, std::size_t size, int columns) {
  const Doubles d;
  const int whole = columns - columns % kDoubleLanes;
  long double total = 0;
  for (double* row = values; row < values + size; row += columns) {
    auto tops = hn::Set(d, kNoMaximum);
    for (int c = 0; c < whole; c += kDoubleLanes) tops = hn::Max(tops, hn::LoadU(d, row + c));
    double top = hn::GetLane(hn::MaxOfLanes(d, tops));
    for (int c = whole; c < columns; ++c) top = std::max(top, row[c]);
    if (top == kNoMaximum) continue;
    for (int c = 0; c < columns; ++c) row[c] -= top;
    total += top;
  }
  std::size_t k = 0;
  for (; k + kDoubleLanes <= size; k += kDoubleLanes) {
    hn::StoreU(exp_or_zero(d, hn::LoadU(d, values + k), kLowestDoubleExponent), d, values + k);
  }
  double rest[kDoubleLanes] = {};
  std::copy(values + k, values + size, rest);
  hn::StoreU(exp_or_zero(d, hn::LoadU(d, rest), kLowestDoubleExponent), d, rest);
  std::copy_n(rest, size - k, values + k);
  return static_cast<double>(total);
}

void log_sum_exp(MatrixView<const float> terms, MatrixView<float> out) {
  const Floats d;
  for (int r = 0; r < terms.rows; ++r) {
    for (int c = 0; c < kVectorFloats; c += kFloatLanes) {
      auto top = hn::LoadU(d, terms[r] + c);
      if (terms.cols > kVectorFloats) {
        for (int k = c + kVectorFloats; k < terms.cols; k += kVectorFloats) {
          top = hn::Max(top, hn::LoadU(d, terms[r] + k));
        }
        auto sum = hn::Zero(d);
        for (int k = c; k < terms.cols; k += kVectorFloats) {
          sum += exp_or_zero(d, hn::LoadU(d, terms[r] + k) - top, kLowestFloatExponent);
        }
        top += hn::Log(d, sum);
      }
      hn::StoreU(top, d, out[r] + c);
    }
  }
}

void share_out(MatrixView<float> logs, const float* totals) {
  const Floats d;
  for (int r = 0; r < logs.rows; ++r) {
    float* row = logs[r];
    auto top = hn::LoadU(d, row);
    for (int c = kFloatLanes; c < logs.cols; c += kFloatLanes)
      top = hn::Max(top, hn::LoadU(d, row + c));
    top = hn::MaxOfLanes(d, top);
    auto sum = hn::Zero(d);
    for (int c = 0; c < logs.cols; c += kFloatLanes) {
      const auto share = exp_or_zero(d, hn::LoadU(d, row + c) - top, kLowestFloatExponent);
      hn::StoreU(share, d, row + c);
      sum += share;
    }
    const auto scale = hn::Set(d, totals[r]) / hn::SumOfLanes(d, sum);
    for (int c = 0; c < logs.cols; c += kFloatLanes) {
      hn::StoreU(hn::LoadU(d, row + c) * scale, d, row + c);
    }
  }
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

double exp_below_row_maxima(std::span<double> values, int columns) {
  return BAKIS_DISPATCH(exp_below_row_maxima)(values.data(), values.size(), columns);
}

void log_sum_exp(MatrixView<const float> terms, MatrixView<float> out) {
  BAKIS_DISPATCH(log_sum_exp)(terms, out);
}

void share_out(MatrixView<float> logs, std::span<const float> totals) {
  BAKIS_DISPATCH(share_out)(logs, totals.data());
}

}  // namespace bakis::kernels
#endif
