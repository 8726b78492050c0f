#include "bakis/neural/quantized.hpp"

#include "bakis/support/error.hpp"
#include "bakis/support/kernels/integer_layer.hpp"

namespace bakis::neural {
namespace {

using kernels::kByteGroup;

constexpr float kStepsPerUnit = kernels::kLargestActivation / kCeiling;
constexpr float kLargestWeight = 127;

/// How many integer steps make one unit of a layer's output.
float output_steps(const LayerShape& shape) { return shape.linear ? 1 : kStepsPerUnit; }

template <class Weights>
auto& packed(Weights& weights, int input, int channel) {
  return weights[input / kByteGroup][channel * kByteGroup + input % kByteGroup];
}

QuantizedLayer quantize_layer(const Layer& layer) {
  const LayerShape& shape = layer.shape;
  const Matrix<float>& weights = layer.parameters.weights;
  QuantizedLayer result{
      shape, {shape.inputs() / kByteGroup, shape.channels * kByteGroup}, layer.parameters.affine};
  for (int c = 0; c < shape.channels; ++c) {
    float& scale = result.affine[0][c];
    float& shift = result.affine[1][c];
    if (layer.normalized) {
      scale /= std::sqrt(layer.moments[1][c] + kVarianceFloor);
      shift -= scale * layer.moments[0][c];
    }
    float largest = 1e-12F;
    for (int k = 0; k < weights.rows(); ++k) largest = std::max(largest, std::abs(weights[k][c]));
    for (int k = 0; k < weights.rows(); ++k) {
      packed(result.weights, k, c) =
          static_cast<std::int8_t>(std::lround(weights[k][c] / largest * kLargestWeight));
    }
    scale *= largest / kLargestWeight / kStepsPerUnit * output_steps(shape);
    shift *= output_steps(shape);
  }
  return result;
}

bool is_sound(const LayerShape& s) {
  constexpr int kMostTaps = 32;
  constexpr int kMostChannels = 1 << 16;
  const auto within = [](int value, int high) { return value >= 1 && value <= high; };
  return within(s.in_positions, 128) && within(s.in_channels, kMostChannels) &&
         within(s.channels, kMostChannels) && s.channels % kVectorFloats == 0 &&
         within(s.taps, kMostTaps) && within(s.tap_spacing, kMostTaps) &&
         within(s.time_stride, 4) && s.first_tap <= 0 && s.first_tap > -kMostTaps * kMostTaps &&
         s.last_tap() >= s.time_stride - 1 && within(s.width, 128) &&
         within(s.position_stride, s.width) && s.in_positions % s.position_stride == 0 &&
         s.width * s.in_channels % kByteGroup == 0 && s.inputs() <= kMostChannels &&
         (!s.residual ||
          (s.in_channels == s.channels && s.time_stride == 1 && s.position_stride == 1));
}

}  // namespace

QuantizedNetwork quantize(const Network& network) {
  QuantizedNetwork result;
  for (const Layer& layer : network) result.push_back(quantize_layer(layer));
  return result;
}

Network dequantize(const QuantizedNetwork& network) {
  Network result;
  Random unused(0);
  for (const QuantizedLayer& source : network) {
    Layer& layer = result.emplace_back(source.shape, unused);
    layer.normalized = false;
    for (int c = 0; c < source.shape.channels; ++c) {
      const float scale = source.affine[0][c] * kStepsPerUnit / output_steps(source.shape);
      for (int k = 0; k < source.shape.inputs(); ++k) {
        layer.parameters.weights[k][c] = scale * static_cast<float>(packed(source.weights, k, c));
      }
      layer.parameters.affine[0][c] = 1;
      layer.parameters.affine[1][c] = source.affine[1][c] / output_steps(source.shape);
    }
  }
  return result;
}

void validate(const QuantizedNetwork& network, int input_columns) {
  constexpr int kMostLayers = 32;
  constexpr int kLongestStride = 8;
  bool sound =
      !network.empty() && count(network) <= kMostLayers && input_columns % kVectorFloats == 0;
  int stride = 1;
  for (const QuantizedLayer& layer : network) {
    const LayerShape& shape = layer.shape;
    sound = sound && is_sound(shape) && shape.in_columns() == input_columns &&
            layer.weights.rows() == shape.inputs() / kByteGroup &&
            layer.weights.cols() == shape.channels * kByteGroup && layer.affine.rows() == 2 &&
            layer.affine.cols() == shape.channels && stride * shape.time_stride <= kLongestStride;
    if (!sound) break;
    input_columns = shape.columns();
    stride *= shape.time_stride;
  }
  if (!sound) throw Error("the network's layers do not fit together");
}

int time_stride(const QuantizedNetwork& network) {
  int stride = 1;
  for (const QuantizedLayer& layer : network) stride *= layer.shape.time_stride;
  return stride;
}

int lookahead(const QuantizedNetwork& network) {
  int stride = 1;
  int last_row = 0;
  for (const QuantizedLayer& layer : network) {
    last_row += stride * layer.shape.last_tap();
    stride *= layer.shape.time_stride;
  }
  return last_row - (stride - 1);
}

NetworkStream::NetworkStream(const QuantizedNetwork& network)
    : network_(&network), inputs_(network.size()) {
  reset();
}

void NetworkStream::reset() {
  for (int n = 0; n < count(inputs_); ++n) {
    const LayerShape& shape = (*network_)[n].shape;
    const int padded_positions = shape.in_positions + shape.width - shape.position_stride;
    inputs_[n].reshape(0, padded_positions * shape.in_channels);
    add_rows(n, -shape.first_tap);
  }
}

/// Appends rows of zeros to a layer's input, and returns the part of them that is not padding.
MatrixView<std::uint8_t> NetworkStream::add_rows(int layer, int rows) {
  const LayerShape& shape = (*network_)[layer].shape;
  if (rows == 0) return {};
  const MatrixView<std::uint8_t> added = inputs_[layer].grow(rows);
  std::fill(added[0], added[rows], 0);
  return added.columns(shape.position_padding() * shape.in_channels, shape.in_columns());
}

void NetworkStream::push(MatrixView<const float> input, float gain, bool last,
                         Matrix<float>& output) {
  const MatrixView<std::uint8_t> first = add_rows(0, input.rows);
  for (int t = 0; t < input.rows; ++t)
    kernels::to_activations(input.row(t), gain * kStepsPerUnit, first[t]);

  for (int n = 0; n < count(inputs_); ++n) {
    const QuantizedLayer& layer = (*network_)[n];
    const LayerShape& shape = layer.shape;
    if (last) add_rows(n, shape.last_tap());
    Matrix<std::uint8_t>& rows = inputs_[n];
    const int times =
        shape.output_length(std::max(rows.rows() - (shape.last_tap() - shape.first_tap), 0));
    if (times == 0) continue;

    const std::ptrdiff_t row_bytes = rows.cols();
    const std::ptrdiff_t own_input =
        -shape.first_tap * row_bytes + std::ptrdiff_t{shape.position_padding()} * shape.in_channels;
    const bool hidden = n + 1 < count(inputs_);
    kernels::run_layer({.input = rows[0],
                        .times = times,
                        .positions = shape.positions(),
                        .taps = shape.taps,
                        .tap_bytes = shape.width * shape.in_channels,
                        .time_step = shape.time_stride * row_bytes,
                        .position_step = std::ptrdiff_t{shape.position_stride} * shape.in_channels,
                        .tap_step = shape.tap_spacing * row_bytes,
                        .channels = shape.channels,
                        .weights = layer.weights[0],
                        .scales = layer.affine[0],
                        .shifts = layer.affine[1],
                        .skip_offset = shape.residual ? own_input : -1,
                        .activations = hidden ? add_rows(n + 1, times) : MatrixView<std::uint8_t>(),
                        .values = hidden ? MatrixView<float>() : output.grow(times)});
    rows.drop_front(times * shape.time_stride);
  }
  if (last) reset();
}

}  // namespace bakis::neural
