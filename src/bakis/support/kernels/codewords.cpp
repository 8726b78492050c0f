#include "bakis/support/kernels/codewords.hpp"

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/codewords.cpp"
#include <hwy/foreach_target.h>

#include "bakis/support/kernels/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

constexpr int kLanes = hn::MaxLanes(Floats());

using Point = std::array<std::int32_t, kMostDimensions / kByteGroup>;

/// `readable` floats may be read at `x`.
HWY_INLINE void round_to_grid(const float* x, std::ptrdiff_t readable, const GridCodewords& grid,
                              Point& point) {
  const Floats d;
  std::array<float, kMostDimensions> padded;
  if (readable < kMostDimensions) {
    std::fill(std::copy_n(x, grid.dimensions, padded.begin()), padded.end(), 0);
    x = padded.data();
  }
  for (int k = 0; k < grid.dimensions; k += kLanes) {
    const auto offset = hn::LoadU(d, x + k) - hn::LoadU(d, grid.origin.data() + k);
    store_activations(offset * hn::Set(d, grid.steps_per_unit),
                      reinterpret_cast<std::uint8_t*>(point.data()) + k);
  }
}

template <int kRows>
void nearest_for_rows(const Point* points, const GridCodewords& grid, MatrixView<int> nearest) {
  constexpr int kVectors = kLanes == 16 ? 4 : 2;
  const Sums d;
  const MatrixView<const std::int32_t> groups = grid.groups;
  hn::Vec<Sums> best[kRows];
  for (auto& key : best) key = hn::Set(d, hwy::LowestValue<std::int32_t>());
  for (int col = 0; col < groups.cols; col += kVectors * kLanes) {
    hn::Vec<Sums> sums[kRows * kVectors];
#pragma GCC unroll 16
    for (auto& sum : sums) sum = hn::Zero(d);
    for (int k = 0; k < groups.rows; ++k) {
#pragma GCC unroll 16
      for (int n = 0; n < kRows * kVectors; ++n) {
        sums[n] = add_products(sums[n], hn::Set(d, points[n / kVectors][k]),
                               hn::LoadU(d, groups[k] + col + n % kVectors * kLanes));
      }
    }
#pragma GCC unroll 16
    for (int n = 0; n < kRows * kVectors; ++n) {
      const auto key = hn::ShiftLeft<kIndexBits + 1>(sums[n]) +
                       hn::LoadU(d, grid.keys.data() + col + n % kVectors * kLanes);
      best[n / kVectors] = hn::Max(best[n / kVectors], key);
    }
  }
#pragma GCC unroll 4
  for (int r = 0; r < kRows; ++r)
    nearest[r][0] = ~hn::GetLane(hn::MaxOfLanes(d, best[r])) & (kMostCodewords - 1);
}

void nearest_codewords(MatrixView<const float> vectors, const GridCodewords& grid,
                       MatrixView<int> nearest) {
  constexpr int kBlock = 32;
  std::array<Point, kBlock> points;
  for (int first = 0; first < vectors.rows; first += kBlock) {
    const int rows = std::min(kBlock, vectors.rows - first);
    const float* end = vectors[vectors.rows - 1] + vectors.cols;
    for (int r = 0; r < rows; ++r)
      round_to_grid(vectors[first + r], end - vectors[first + r], grid, points[r]);
    int r = 0;
    for (; r + 4 <= rows; r += 4)
      nearest_for_rows<4>(&points[r], grid, nearest.slice(first + r, 4));
    for (; r < rows; ++r) nearest_for_rows<1>(&points[r], grid, nearest.slice(first + r, 1));
  }
}

/// Adds a row of each of this many tables in one sweep, or sets `sum` to them if it is `fresh`.
template <int kTables>
HWY_INLINE void add_rows(const Matrix<float>* tables, const int* symbols, bool fresh,
                         std::span<float> sum) {
  const Floats d;
  const float* rows[kTables];
  for (int k = 0; k < kTables; ++k) rows[k] = tables[k][symbols[k]];
  for (int c = 0; c < count(sum); c += kLanes) {
    auto total = fresh ? hn::Zero(d) : hn::LoadU(d, &sum[c]);
    for (const float* row : rows) total += hn::LoadU(d, row + c);
    hn::StoreU(total, d, &sum[c]);
  }
}

void sum_table_rows(std::span<const Matrix<float>> tables, MatrixView<const int> symbols, int step,
                    MatrixView<float> sums) {
  for (int row = 0, t = 0; row < sums.rows; ++row) {
    bool fresh = true;
    for (const int end = std::min(t + step, symbols.rows); t < end; ++t) {
      int k = 0;
      for (; k + 4 <= count(tables); k += 4)
        add_rows<4>(&tables[k], symbols[t] + k, std::exchange(fresh, false), sums.row(row));
      for (; k < count(tables); ++k)
        add_rows<1>(&tables[k], symbols[t] + k, std::exchange(fresh, false), sums.row(row));
    }
  }
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

void nearest_codewords(MatrixView<const float> vectors, const GridCodewords& grid,
                       MatrixView<int> nearest) {
  BAKIS_DISPATCH(nearest_codewords)(vectors, grid, nearest);
}

void sum_table_rows(std::span<const Matrix<float>> tables, MatrixView<const int> symbols, int step,
                    MatrixView<float> sums) {
  BAKIS_DISPATCH(sum_table_rows)(tables, symbols, step, sums);
}

}  // namespace bakis::kernels
#endif
