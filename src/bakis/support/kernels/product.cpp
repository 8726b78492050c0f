#include "bakis/support/kernels/product.hpp"

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
constexpr int kLanes = hn::MaxLanes(Floats());

/// c = start + a b. Steps through `a` are free to choose, which transposes it at no cost.
struct Product {
  const float* a;
  std::ptrdiff_t a_row_step;
  std::ptrdiff_t a_inner_step;
  MatrixView<const float> b;
  MatrixView<const float> start;  // no data stands for zeros
  MatrixView<float> c;
};

/// One tile of the result, summed in registers.
template <int kRows, int kVectors>
void tile(const Product& p, int row, int col) {
  const Floats d;
  hn::Vec<Floats> sums[kRows][kVectors];
#pragma GCC unroll 8
  for (int r = 0; r < kRows; ++r) {
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      sums[r][v] = p.start.data ? hn::LoadU(d, p.start[row + r] + col + v * kLanes) : hn::Zero(d);
    }
  }
  const float* a = p.a + row * p.a_row_step;
  const float* b = p.b.data + col;
  for (int k = 0; k < p.b.rows; ++k, a += p.a_inner_step, b += p.b.stride) {
#pragma GCC unroll 8
    for (int r = 0; r < kRows; ++r) {
      const auto factor = hn::Set(d, a[r * p.a_row_step]);
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) {
        sums[r][v] = hn::MulAdd(factor, hn::LoadU(d, b + v * kLanes), sums[r][v]);
      }
    }
  }
#pragma GCC unroll 8
  for (int r = 0; r < kRows; ++r) {
    float* c = p.c[row + r] + col;
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) hn::StoreU(sums[r][v], d, c + v * kLanes);
  }
}

/// Covers as many columns from `col` on as tiles of this width can, then narrows the tiles.
template <int kVectors>
void strips(const Product& p, int col) {
  constexpr int kRows = kVectors == 1 ? 8 : 6;
  for (; col + kVectors * kLanes <= p.b.cols; col += kVectors * kLanes) {
    int row = 0;
    for (; row + kRows <= p.c.rows; row += kRows) tile<kRows, kVectors>(p, row, col);
    for (; row + 2 <= p.c.rows; row += 2) tile<2, kVectors>(p, row, col);
    if (row < p.c.rows) tile<1, kVectors>(p, row, col);
  }
  if constexpr (kVectors > 1) strips<kVectors / 2>(p, col);
}

constexpr int kWidestTile = kLanes == 16 ? 4 : 2;  // AVX-512 has twice the registers

void multiply(MatrixView<const float> a, MatrixView<const float> b, const float* bias,
              MatrixView<float> c) {
  strips<kWidestTile>({a.data, a.stride, 1, b, {bias, 1, b.cols, 0}, c}, 0);
}

void add_transposed_product(MatrixView<const float> a, MatrixView<const float> b,
                            MatrixView<float> c) {
  constexpr int kBlock = 96;  // a strip of this many rows of `b` stays in the first cache
  for (int first = 0; first < a.rows; first += kBlock) {
    const int rows = std::min(kBlock, a.rows - first);
    strips<kWidestTile>({a[first], 1, a.stride, b.slice(first, rows), c, c}, 0);
  }
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

void multiply(MatrixView<const float> a, MatrixView<const float> b, const float* bias,
              MatrixView<float> c) {
  BAKIS_DISPATCH(multiply)(a, b, bias, c);
}

void add_transposed_product(MatrixView<const float> a, MatrixView<const float> b,
                            MatrixView<float> c) {
  BAKIS_DISPATCH(add_transposed_product)(a, b, c);
}

}  // namespace bakis::kernels
#endif
