#include "bakis/support/kernels/codewords.hpp"

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/codewords.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
constexpr int kLanes = hn::MaxLanes(Floats());

template <int kRows>
void nearest_for_rows(MatrixView<const float> vectors, MatrixView<const float> codewords,
                      const float* offsets, MatrixView<int> nearest, int row) {
  constexpr int kVectors = kLanes == 16 ? 4 : 2;
  const Floats d;
  hn::Vec<Floats> best[kRows];
  hn::Vec<Floats> best_column[kRows];
#pragma GCC unroll 4
  for (int r = 0; r < kRows; ++r) {
    best[r] = hn::Set(d, hwy::LowestValue<float>());
    best_column[r] = hn::Zero(d);
  }
  auto columns = hn::Iota(d, 0);
  for (int col = 0; col < codewords.cols; col += kVectors * kLanes) {
    hn::Vec<Floats> sums[kRows][kVectors];
#pragma GCC unroll 4
    for (int r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
      for (int v = 0; v < kVectors; ++v) sums[r][v] = hn::LoadU(d, offsets + col + v * kLanes);
    }
    for (int k = 0; k < codewords.rows; ++k) {
#pragma GCC unroll 4
      for (int r = 0; r < kRows; ++r) {
        const auto x = hn::Set(d, vectors[row + r][k]);
#pragma GCC unroll 4
        for (int v = 0; v < kVectors; ++v) {
          sums[r][v] = hn::MulAdd(x, hn::LoadU(d, codewords[k] + col + v * kLanes), sums[r][v]);
        }
      }
    }
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v, columns += hn::Set(d, kLanes)) {
#pragma GCC unroll 4
      for (int r = 0; r < kRows; ++r) {
        best_column[r] = hn::IfThenElse(sums[r][v] > best[r], columns, best_column[r]);
        best[r] = hn::Max(best[r], sums[r][v]);
      }
    }
  }
#pragma GCC unroll 4
  for (int r = 0; r < kRows; ++r) {
    const auto winners =
        hn::IfThenElse(best[r] == hn::MaxOfLanes(d, best[r]), best_column[r], columns);
    nearest[row + r][0] = static_cast<int>(hn::GetLane(hn::MinOfLanes(d, winners)));
  }
}

void nearest_codewords(MatrixView<const float> vectors, MatrixView<const float> codewords,
                       const float* offsets, MatrixView<int> nearest) {
  int row = 0;
  for (; row + 4 <= vectors.rows; row += 4)
    nearest_for_rows<4>(vectors, codewords, offsets, nearest, row);
  for (; row < vectors.rows; ++row) nearest_for_rows<1>(vectors, codewords, offsets, nearest, row);
}

/// Sums this many tables in one sweep, onto the sums so far unless they are the first.
template <int kTables>
void add_tables(std::span<const Matrix<float>> tables, int first, MatrixView<const int> symbols,
                MatrixView<float> sums) {
  const Floats d;
  for (int t = 0; t < sums.rows; ++t) {
    const float* rows[kTables];
    for (int k = 0; k < kTables; ++k) rows[k] = tables[first + k][symbols[t][first + k]];
    float* out = sums[t];
    for (int c = 0; c < sums.cols; c += kLanes) {
      auto sum = first == 0 ? hn::Zero(d) : hn::LoadU(d, out + c);
      for (const float* row : rows) sum += hn::LoadU(d, row + c);
      hn::StoreU(sum, d, out + c);
    }
  }
}

void sum_table_rows(std::span<const Matrix<float>> tables, MatrixView<const int> symbols,
                    MatrixView<float> sums) {
  int k = 0;
  for (; k + 4 <= count(tables); k += 4) add_tables<4>(tables, k, symbols, sums);
  for (; k < count(tables); ++k) add_tables<1>(tables, k, symbols, sums);
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

void nearest_codewords(MatrixView<const float> vectors, MatrixView<const float> codewords,
                       const float* offsets, MatrixView<int> nearest) {
  BAKIS_DISPATCH(nearest_codewords)(vectors, codewords, offsets, nearest);
}

void sum_table_rows(std::span<const Matrix<float>> tables, MatrixView<const int> symbols,
                    MatrixView<float> sums) {
  BAKIS_DISPATCH(sum_table_rows)(tables, symbols, sums);
}

}  // namespace bakis::kernels
#endif
