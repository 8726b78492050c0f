#include "bakis/support/kernels/gaussians.hpp"

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/gaussians.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls job(tag, first column) on the widest vectors that fit, then on narrower ones.
template <int kWidth = hn::MaxLanes(hn::ScalableTag<double>()), class Job>
HWY_INLINE void for_columns(int columns, const Job& job, int first = 0) {
  for (; first + kWidth <= columns; first += kWidth) job(hn::CappedTag<double, kWidth>(), first);
  if constexpr (kWidth > 1) for_columns<kWidth / 2>(columns, job, first);
}

void score_gaussians(const DiagonalGaussians& model, MatrixView<const double> frames,
                     MatrixView<double> logs) {
  const MatrixView<const double> means = model.means;
  const MatrixView<const double> precisions = model.precisions;
  const double* constants = model.constants.data();
  for (int t = 0; t < frames.rows; ++t) {
    for_columns(means.cols, [&](auto tag, int g) HWY_ATTR {
      auto distance = hn::Zero(tag);
      for (int d = 0; d < means.rows; ++d) {
        const auto deviation = hn::Set(tag, frames[t][d]) - hn::LoadU(tag, means[d] + g);
        distance = hn::MulAdd(deviation * deviation, hn::LoadU(tag, precisions[d] + g), distance);
      }
      hn::StoreU(hn::MulAdd(distance, hn::Set(tag, -0.5), hn::LoadU(tag, constants + g)), tag,
                 logs[t] + g);
    });
  }
}

void add_gaussian_sums(const DiagonalGaussians& model, MatrixView<const double> frames,
                       MatrixView<const double> weights, GaussianSums& sums) {
  for_columns(weights.cols, [&](auto tag, int g) HWY_ATTR {
    auto counts = hn::LoadU(tag, &sums.counts[g]);
    for (int t = 0; t < frames.rows; ++t) counts += hn::LoadU(tag, weights[t] + g);
    hn::StoreU(counts, tag, &sums.counts[g]);
    for (int d = 0; d < frames.cols; ++d) {
      const auto mean = hn::LoadU(tag, model.means[d] + g);
      auto first = hn::LoadU(tag, sums.first[d] + g);
      auto second = hn::LoadU(tag, sums.second[d] + g);
      for (int t = 0; t < frames.rows; ++t) {
        const auto deviation = hn::Set(tag, frames[t][d]) - mean;
        const auto weighted = hn::LoadU(tag, weights[t] + g) * deviation;
        first += weighted;
        second = hn::MulAdd(weighted, deviation, second);
      }
      hn::StoreU(first, tag, sums.first[d] + g);
      hn::StoreU(second, tag, sums.second[d] + g);
    }
  });
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

void score_gaussians(const DiagonalGaussians& model, MatrixView<const double> frames,
                     MatrixView<double> logs) {
  BAKIS_DISPATCH(score_gaussians)(model, frames, logs);
}

void add_gaussian_sums(const DiagonalGaussians& model, MatrixView<const double> frames,
                       MatrixView<const double> weights, GaussianSums& sums) {
  BAKIS_DISPATCH(add_gaussian_sums)(model, frames, weights, sums);
}

}  // namespace bakis::kernels
#endif
