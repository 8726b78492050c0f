#include "bakis/support/kernels/integer_layer.hpp"

#include "bakis/support/kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bakis/support/kernels/integer_layer.cpp"
#include <hwy/foreach_target.h>

#include "bakis/support/kernels/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace bakis::kernels::HWY_NAMESPACE {

constexpr int kLanes = hn::MaxLanes(Floats());

/// Where the next result stands.
struct Cursor {
  int time = 0;
  int position = 0;
};

template <int kRows, int kVectors>
void integer_tile(const IntegerLayer& layer, Cursor& cursor, int channel) {
  const Floats d;
  const std::uint8_t* inputs[kRows];
  Cursor places[kRows];
  hn::Vec<Sums> sums[kRows][kVectors];
#pragma GCC unroll 8
  for (int r = 0; r < kRows; ++r) {
    places[r] = cursor;
    inputs[r] = layer.input + cursor.time * layer.time_step + cursor.position * layer.position_step;
    if (++cursor.position == layer.positions) cursor = {cursor.time + 1, 0};
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) sums[r][v] = hn::Zero(Sums());
  }

  const auto* weights = reinterpret_cast<const std::int32_t*>(layer.weights) + channel;
  for (int tap = 0; tap < layer.taps; ++tap) {
    const std::ptrdiff_t end = tap * layer.tap_step + layer.tap_bytes;
    for (auto at = tap * layer.tap_step; at < end; at += kByteGroup, weights += layer.channels) {
#pragma GCC unroll 8
      for (int r = 0; r < kRows; ++r) {
        std::int32_t group = 0;
        hwy::CopyBytes<kByteGroup>(inputs[r] + at, &group);
#pragma GCC unroll 4
        for (int v = 0; v < kVectors; ++v) {
          sums[r][v] = add_products(sums[r][v], hn::Set(Sums(), group),
                                    hn::LoadU(Sums(), weights + v * kLanes));
        }
      }
    }
  }

  const IntegerLayer l = layer;  // a copy, which the stores below cannot change
#pragma GCC unroll 8
  for (int r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) {
      const int c = channel + v * kLanes;
      auto x =
          hn::ConvertTo(d, sums[r][v]) * hn::LoadU(d, l.scales + c) + hn::LoadU(d, l.shifts + c);
      if (l.skip_offset >= 0) {
        x += hn::ConvertTo(
            d, hn::PromoteTo(Sums(), hn::LoadU(Bytes(), inputs[r] + l.skip_offset + c)));
      }
      const int column = places[r].position * l.channels + c;
      if (l.values.data != nullptr) {
        hn::StoreU(x, d, l.values[places[r].time] + column);
      } else {
        store_activations(x, l.activations[places[r].time] + column);
      }
    }
  }
}

/// Covers as many channels from `channel` on as tiles of this width can, then narrows the tiles.
template <int kVectors>
void integer_strips(const IntegerLayer& layer, int channel) {
  constexpr int kRows = kLanes < 16 ? 4 : kVectors == 4 ? 6 : 8;
  for (; channel + kVectors * kLanes <= layer.channels; channel += kVectors * kLanes) {
    Cursor cursor;
    int left = layer.times * layer.positions;
    for (; left >= kRows; left -= kRows) integer_tile<kRows, kVectors>(layer, cursor, channel);
    for (; left >= 2; left -= 2) integer_tile<2, kVectors>(layer, cursor, channel);
    if (left == 1) integer_tile<1, kVectors>(layer, cursor, channel);
  }
  if constexpr (kVectors > 1) integer_strips<kVectors / 2>(layer, channel);
}

void run_layer(const IntegerLayer& layer) { integer_strips<kLanes == 16 ? 4 : 2>(layer, 0); }

void to_activations(std::span<const float> x, float gain, std::uint8_t* out) {
  for (int n = 0; n < count(x); n += kLanes) {
    store_activations(hn::LoadU(Floats(), x.data() + n) * hn::Set(Floats(), gain), out + n);
  }
}

}  // namespace bakis::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bakis::kernels {

void run_layer(const IntegerLayer& layer) { BAKIS_DISPATCH(run_layer)(layer); }

void to_activations(std::span<const float> x, float gain, std::uint8_t* out) {
  BAKIS_DISPATCH(to_activations)(x, gain, out);
}

}  // namespace bakis::kernels
#endif
