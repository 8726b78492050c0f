#include "bakis/support/kernels/dense_trellis.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/dense_trellis.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;
using DoubleVector = hn::Vec<Doubles>;
constexpr int kStep = hn::MaxLanes(Doubles());

struct SumOfProducts {
  static constexpr double kNothing = 0;
  static HWY_INLINE DoubleVector add(DoubleVector x, DoubleVector y) { return x + y; }
  static HWY_INLINE DoubleVector extend(DoubleVector x, DoubleVector a, DoubleVector sum) {
    return hn::MulAdd(x, a, sum);
  }
};

struct MaxOfSums {
  static constexpr double kNothing = -std::numeric_limits<double>::infinity();
  static HWY_INLINE DoubleVector add(DoubleVector x, DoubleVector y) { return hn::Max(x, y); }
  static HWY_INLINE DoubleVector extend(DoubleVector x, DoubleVector a, DoubleVector best) {
    return hn::Max(x + a, best);
  }
};

/// Calls use(j, sum_i x[i * x_step] a_ij) for each vector of columns from `j` on. Rows are dealt
/// among several partial sums, which shortens the chain of dependent additions.
template <class Ring, int kVectors = 4, class Use>
HWY_INLINE void row_times(const double* x, std::ptrdiff_t x_step, MatrixView<const double> a,
                          const Use& use, int j = 0) {
  constexpr int kParts = kVectors == 4 ? 2 : 4;
  const Doubles d;
  for (; j + kVectors * kStep <= a.cols; j += kVectors * kStep) {
    DoubleVector sums[kParts][kVectors];
    const auto add_row = [&](int i, int part) HWY_ATTR {
      const DoubleVector factor = hn::Set(d, x[i * x_step]);
#pragma GCC unroll 4
      for (int v = 0; v < kVectors; ++v) {
        sums[part][v] = Ring::extend(factor, hn::LoadU(d, a[i] + j + v * kStep), sums[part][v]);
      }
    };
#pragma GCC unroll 8
    for (int k = 0; k < kParts * kVectors; ++k)
      sums[k / kVectors][k % kVectors] = hn::Set(d, Ring::kNothing);
    int i = 0;
    for (; i + kParts <= a.rows; i += kParts) {
#pragma GCC unroll 4
      for (int part = 0; part < kParts; ++part) add_row(i + part, part);
    }
    for (; i < a.rows; ++i) add_row(i, 0);
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) {
      DoubleVector sum = Ring::add(sums[0][v], sums[1][v]);
      if constexpr (kParts == 4) sum = Ring::add(sum, Ring::add(sums[2][v], sums[3][v]));
      use(j + v * kStep, sum);
    }
  }
  if constexpr (kVectors > 1) row_times<Ring, kVectors / 2>(x, x_step, a, use, j);
}

/// The same matrix. If it is of the smallest size, the compiler is told so and unrolls the loops.
template <bool kSmall>
HWY_INLINE MatrixView<const double> sized(MatrixView<const double> a) {
  if (kSmall) return {a.data, kVectorDoubles, kVectorDoubles, kVectorDoubles};
  return a;
}

/// alpha_t(j) = [sum_i alpha_t-1(i) a_ij] b_j(O_t)
/// Scaling waits until the alphas have all grown small, which keeps it off most frames.
template <bool kSmall>
double forward_pass(const DenseChain& chain, MatrixView<const double> b, MatrixView<double> alpha,
                    double* c) {
  const MatrixView<const double> a = sized<kSmall>(chain.a);
  constexpr double kRescaleBelow = 1e-30;
  constexpr double kLeastSafe = 1e-100;  // anything that underflows is negligible beside this
  constexpr double kUnsafe = std::numeric_limits<double>::quiet_NaN();
  const Doubles d;
  DoubleVector least = hn::Set(d, 1);
  long double log_likelihood = 0;
  for (int t = 0; t < b.rows; ++t) {
    double* row = alpha[t];
    const double* b_t = b[t];
    DoubleVector sums = hn::Zero(d);
    const auto emit = [&](int j, DoubleVector arrivals) HWY_ATTR {
      const DoubleVector value = arrivals * hn::LoadU(d, b_t + j);
      hn::StoreU(value, d, row + j);
      sums += value;
    };
    if (t == 0) {
      for (int j = 0; j < b.cols; j += kStep) emit(j, hn::LoadU(d, &chain.start[j]));
    } else {
      row_times<SumOfProducts>(alpha[t - 1], 1, a, [&](int j, DoubleVector sum) HWY_ATTR {
        least = hn::Min(least, sum);
        emit(j, sum);
      });
    }
    c[t] = 1;
    if (!hn::AllFalse(d, hn::Gt(sums, hn::Set(d, kRescaleBelow)))) continue;
    const double total = hn::GetLane(hn::SumOfLanes(d, sums));
    if (total < kLeastSafe) return kUnsafe;
    c[t] = 1 / total;
    for (int j = 0; j < b.cols; ++j) row[j] *= c[t];
    log_likelihood += std::log(total);
  }
  const double ending =
      std::inner_product(chain.end.begin(), chain.end.end(), alpha[b.rows - 1], 0.0);
  if (std::min(ending, hn::GetLane(hn::MinOfLanes(d, least))) < kLeastSafe) return kUnsafe;
  return static_cast<double>(log_likelihood) + std::log(ending);
}

double dense_forward(const DenseChain& chain, MatrixView<const double> b, MatrixView<double> alpha,
                     double* c) {
  return (b.cols == kVectorDoubles ? forward_pass<true> : forward_pass<false>)(chain, b, alpha, c);
}

/// beta_t(i) = sum_j a_ij onward_t+1(j), where onward_t(j) = b_j(O_t) beta_t(j) replaces b
/// xi_t(i, j) / a_ij = alpha_t(i) onward_t+1(j)
void dense_backward(const DenseChain& chain, MatrixView<double> b, MatrixView<const double> alpha,
                    const double* c, MatrixView<double> gamma, MatrixView<double> xi) {
  const Doubles d;
  int t = b.rows - 1;
  const auto take_beta = [&](int i, DoubleVector beta) HWY_ATTR {
    hn::StoreU(hn::LoadU(d, alpha[t] + i) * beta, d, gamma[t] + i);
    hn::StoreU(hn::LoadU(d, b[t] + i) * hn::Set(d, c[t]) * beta, d, b[t] + i);
  };
  const double ending = std::inner_product(chain.end.begin(), chain.end.end(), alpha[t], 0.0);
  for (int i = 0; i < b.cols; i += kStep)
    take_beta(i, hn::LoadU(d, &chain.end[i]) / hn::Set(d, ending));
  for (--t; t >= 0; --t) row_times<SumOfProducts>(b[t + 1], 1, chain.a_transposed, take_beta);

  constexpr int kBlock = 32;  // frames that stay in the first cache while every state uses them
  for (int i = 0; i < xi.rows; ++i) std::fill_n(xi[i], xi.cols, 0.0);
  for (int first = 1; first < b.rows; first += kBlock) {
    const MatrixView<const double> onward = b.slice(first, std::min(kBlock, b.rows - first));
    for (int i = 0; i < xi.rows; ++i) {
      row_times<SumOfProducts>(alpha[first - 1] + i, alpha.stride, onward,
                               [&](int j, DoubleVector sum) HWY_ATTR {
                                 hn::StoreU(hn::LoadU(d, xi[i] + j) + sum, d, xi[i] + j);
                               });
    }
  }
}

/// The first i with the largest x[i] + y[i].
HWY_INLINE int best_sum(const double* x, const double* y, int size) {
  const Doubles d;
  DoubleVector best = hn::LoadU(d, x) + hn::LoadU(d, y);
  for (int i = kStep; i < size; i += kStep)
    best = hn::Max(best, hn::LoadU(d, x + i) + hn::LoadU(d, y + i));
  best = hn::MaxOfLanes(d, best);
  int found = 0;
  for (int i = size - kStep; i >= 0; i -= kStep) {
    const auto lane = hn::FindFirstTrue(d, hn::Eq(hn::LoadU(d, x + i) + hn::LoadU(d, y + i), best));
    found = lane < 0 ? found : i + static_cast<int>(lane);
  }
  return found;
}

/// delta_t(j) = max_i [delta_t-1(i) + log a_ij] + log b_j(O_t)
/// psi_t(j)   = the i that gives the maximum
/// A small model has time to find every psi while it waits for delta. A large one finds just the
/// one a frame that the way back needs.
template <bool kSmall>
double viterbi_pass(const DenseChain& chain, MatrixView<double> delta, int* path) {
  const Doubles d;
  const hn::RebindToSigned<Doubles> indices;
  const MatrixView<const double> a = sized<kSmall>(chain.a);
  Matrix<std::int64_t> psi;
  psi.reshape(kSmall ? delta.rows : 0, kVectorDoubles);
  for (int j = 0; j < delta.cols; ++j) delta[0][j] += chain.start[j];
  for (int t = 1; t < delta.rows; ++t) {
    const double* before = delta[t - 1];
    double* row = delta[t];
    row_times<MaxOfSums>(before, 1, a, [&](int j, DoubleVector best) HWY_ATTR {
      if constexpr (kSmall) {
        auto from = hn::Set(indices, kVectorDoubles - 1);
#pragma GCC unroll 8
        for (int i = kVectorDoubles - 2; i >= 0; --i) {
          const auto wins = hn::Eq(hn::Set(d, before[i]) + hn::LoadU(d, a[i] + j), best);
          from = hn::IfThenElse(hn::RebindMask(indices, wins), hn::Set(indices, i), from);
        }
        hn::StoreU(from, indices, psi[t] + j);
      }
      hn::StoreU(best + hn::LoadU(d, row + j), d, row + j);
    });
  }
  const int last = delta.rows - 1;
  int state = path[last] = best_sum(delta[last], chain.end.data(), delta.cols);
  for (int t = last; t > 0; --t) {
    state = path[t - 1] = kSmall ? static_cast<int>(psi[t][state])
                                 : best_sum(delta[t - 1], chain.a_transposed[state], delta.cols);
  }
  return delta[last][path[last]] + chain.end[path[last]];
}

double dense_viterbi(const DenseChain& chain, MatrixView<double> delta, int* path) {
  return (delta.cols == kVectorDoubles ? viterbi_pass<true> : viterbi_pass<false>)(chain, delta,
                                                                                   path);
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

std::optional<double> dense_forward(const DenseChain& chain, MatrixView<const double> b,
                                    MatrixView<double> alpha, std::span<double> c) {
  const double result = BAKIS_DISPATCH(dense_forward)(chain, b, alpha, c.data());
  return std::isnan(result) ? std::nullopt : std::optional(result);
}

void dense_backward(const DenseChain& chain, MatrixView<double> b, MatrixView<const double> alpha,
                    std::span<const double> c, MatrixView<double> gamma, MatrixView<double> xi) {
  BAKIS_DISPATCH(dense_backward)(chain, b, alpha, c.data(), gamma, xi);
}

double dense_viterbi(const DenseChain& chain, MatrixView<double> log_b, std::span<int> path) {
  return BAKIS_DISPATCH(dense_viterbi)(chain, log_b, path.data());
}

}  // namespace bakis::kernels
#endif
