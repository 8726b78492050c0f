#include "bakis/support/kernels/chains.hpp"

#include <limits>

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/chains.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
constexpr int kLanes = hn::MaxLanes(Floats());

using Ints = hn::RebindToSigned<Floats>;
constexpr float kNever = -std::numeric_limits<float>::infinity();

HWY_INLINE hn::Vec<Floats> emission_scores(const ChainModel& model, const float* frame, int first) {
  const Floats d;
  if (model.layout == ChainModel::Layout::consecutive)
    return hn::LoadU(d, frame + model.emissions[0] + first);
  if (model.layout == ChainModel::Layout::tied) return hn::Set(d, frame[model.emissions[0]]);
  return hn::GatherIndex(d, frame, hn::LoadU(Ints(), model.emissions.data() + first));
}

/// Moves a sequence of vectors up by some lanes, carrying the top lanes of each into the next.
template <int kBy>
class LaneShifter {
 public:
  HWY_INLINE explicit LaneShifter(hn::Vec<Floats> carry) : carry_(carry) {}

  HWY_INLINE hn::Vec<Floats> operator()(hn::Vec<Floats> x) {
    const Floats d;
    const auto sources = hn::Iota(Ints(), kLanes - kBy) & hn::Set(Ints(), kLanes - 1);
    const auto rotated = hn::TableLookupLanes(x, hn::IndicesFromVec(d, sources));
    const auto shifted = hn::IfThenElse(hn::FirstN(d, kBy), carry_, rotated);
    carry_ = rotated;
    return shifted;
  }

 private:
  hn::Vec<Floats> carry_;
};

float advance_chains(std::span<Chain> chains, MatrixView<float> scores, MatrixView<int> traces,
                     const float* frame, float shift, float threshold) {
  const Floats d;
  auto best = hn::Set(d, kNever);
  for (Chain& chain : chains) {
    const ChainModel& model = *chain.model;
    const int states = model.states;
    const MatrixView<const float> arrivals = model.arrivals;
    float* score = scores[chain.slot];
    int* trace = traces[chain.slot];
    auto old_best = hn::Set(d, chain.entry.score);
    const auto entry_trace = hn::BitCast(d, hn::Set(Ints(), chain.entry.trace));
    LaneShifter<1> score_behind(old_best);
    LaneShifter<2> score_two_behind(old_best);
    LaneShifter<1> trace_behind(entry_trace);
    LaneShifter<2> trace_two_behind(entry_trace);

    for (int j = 0; j < states; j += kLanes) {
      const auto old = hn::LoadU(d, score + j);
      const auto old_trace = hn::BitCast(d, hn::LoadU(Ints(), trace + j));
      const auto stay = old + hn::LoadU(d, arrivals[0] + j);
      const auto step = score_behind(old) + hn::LoadU(d, arrivals[1] + j);
      const auto skip = score_two_behind(old) + hn::LoadU(d, arrivals[2] + j);
      const auto near = hn::Max(stay, step);
      const auto near_trace = hn::IfThenElse(step > stay, trace_behind(old_trace), old_trace);
      const auto new_trace = hn::IfThenElse(skip > near, trace_two_behind(old_trace), near_trace);
      const auto delta = hn::Max(near, skip) + emission_scores(model, frame, j) + hn::Set(d, shift);
      hn::StoreU(delta, d, score + j);
      hn::StoreU(hn::BitCast(Ints(), new_trace), Ints(), trace + j);
      old_best = hn::Max(old_best, old);
      best = hn::Max(best, delta);
    }
    chain.alive = !hn::AllFalse(d, old_best >= hn::Set(d, threshold));
    chain.entry.score = kNever;
  }
  return hn::GetLane(hn::MaxOfLanes(d, best));
}

void fill_with_best(MatrixView<float> rows, int used, int column, float cost) {
  const Floats d;
  const auto least = hn::Set(d, -1e30F);
  for (int t = 0; t < rows.rows; ++t) {
    auto best = least;
    auto index = hn::Iota(d, 0);
    for (int c = 0; c < rows.cols; c += kLanes, index += hn::Set(d, kLanes)) {
      const auto real = hn::AndNot(index == hn::Set(d, static_cast<float>(column)),
                                   index < hn::Set(d, static_cast<float>(used)));
      const auto x = hn::IfThenElse(real, hn::LoadU(d, rows[t] + c), least);
      hn::StoreU(x, d, rows[t] + c);
      best = hn::Max(best, x);
    }
    rows[t][column] = hn::GetLane(hn::MaxOfLanes(d, best)) - cost;
  }
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

float advance_chains(std::span<Chain> chains, MatrixView<float> scores, MatrixView<int> traces,
                     const float* frame, float shift, float threshold) {
  return BAKIS_DISPATCH(advance_chains)(chains, scores, traces, frame, shift, threshold);
}

void fill_with_best(MatrixView<float> rows, int used, int column, float cost) {
  BAKIS_DISPATCH(fill_with_best)(rows, used, column, cost);
}

}  // namespace bakis::kernels
#endif
