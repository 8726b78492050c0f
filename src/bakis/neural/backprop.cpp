#include "bakis/neural/backprop.hpp"

#include <cstring>
#include <limits>

#include "bakis/support/kernels/product.hpp"

namespace bakis::neural {
namespace {

/// The same values with a row for each time and position.
template <class T>
MatrixView<T> by_position(MatrixView<T> rows, int channels) {
  return {rows.data, rows.rows * (rows.cols / channels), channels, channels};
}

/// Calls visit(patch, input, count) for each run of a patch that lies inside the input, and
/// pad(patch, count) for each that does not.
template <class Input, class Visit, class Pad>
void for_each_run(const LayerShape& shape, std::span<const int> lengths, MatrixView<Input> input,
                  float* patch, Visit visit, Pad pad) {
  const int run = shape.width * shape.in_channels;
  const int positions = shape.positions();
  for (const int length : lengths) {
    for (int t = 0; t < length; t += shape.time_stride) {
      for (int p = 0; p < positions; ++p) {
        const int first =
            (p * shape.position_stride - shape.position_padding()) * shape.in_channels;
        const int begin = std::max(first, 0);
        const int end = std::min(first + run, input.cols);
        for (int tap = 0; tap < shape.taps; ++tap, patch += run) {
          const int row = t + shape.first_tap + tap * shape.tap_spacing;
          const bool inside = row >= 0 && row < length;
          if (!inside || end - begin < run) pad(patch, run);
          if (inside) visit(patch + (begin - first), input[row] + begin, end - begin);
        }
      }
    }
    input = input.slice(length, input.rows - length);
  }
}

void gather_patches(const LayerShape& shape, std::span<const int> lengths,
                    MatrixView<const float> input, Matrix<float>& patches) {
  for_each_run(
      shape, lengths, input, patches[0],
      [](float* patch, const float* x, int n) {
        if (n == 4) {  // a first layer's runs are too short to be worth a call
          std::memcpy(patch, x, 4 * sizeof(float));
        } else {
          std::copy_n(x, n, patch);
        }
      },
      [](float* patch, int n) { std::fill_n(patch, n, 0); });
}

void scatter_patches(const LayerShape& shape, std::span<const int> lengths, Matrix<float>& patches,
                     MatrixView<float> input) {
  for_each_run(
      shape, lengths, input, patches[0],
      [](float* patch, float* x, int n) {
        kernels::accumulate({patch, patch + n}, x);
      },
      [](float*, int) {});
}

}  // namespace

Backprop::Backprop(const Network& network) {
  int widest = 0;
  for (const Layer& layer : network) {
    layers_.push_back({Parameters(layer.shape)});
    widest = std::max(widest, layer.shape.channels);
  }
  constants_ = Matrix<float>(2, widest);
  std::ranges::fill(constants_.row(1), 1);
}

/// Overlapping windows on one long list of factors, which is far quicker than drawing each.
MatrixView<const float> Backprop::random_mask(int rows, int cols, float jitter, Random& random) {
  constexpr int kStarts = 4096;
  constexpr int kStride = 7;
  if (jitter != factors_jitter_) factors_.clear();
  factors_jitter_ = jitter;
  if (count(factors_) < kStarts + rows * kStride + cols) {
    Random fixed(0);
    factors_.resize(2L * (kStarts + rows * kStride + cols));
    for (float& factor : factors_) factor = 1 + jitter * static_cast<float>(fixed.uniform(-1, 1));
  }
  return {factors_.data() + random.below(kStarts), rows, cols, kStride};
}

void Backprop::normalize(const Layer& layer, Work& work) {
  work.affine = layer.parameters.affine;
  if (!layer.normalized) return;
  work.moments = Matrix<float>(2, layer.shape.channels);
  kernels::add_column_sums(work.sums, work.moments[0], work.moments[1]);
  const auto rows = static_cast<float>(work.sums.rows());
  for (int c = 0; c < layer.shape.channels; ++c) {
    const float mean = work.moments[0][c] /= rows;
    work.moments[1][c] = std::max(work.moments[1][c] / rows - mean * mean, 0.0F);
    work.affine[0][c] /= std::sqrt(work.moments[1][c] + kVarianceFloor);
    work.affine[1][c] -= work.affine[0][c] * mean;
  }
}

const Matrix<float>& Backprop::forward(const Network& network, const Matrix<float>& input,
                                       std::span<const int> lengths, float jitter, Random& random) {
  const Matrix<float>* x = &input;
  std::vector<int> sizes(lengths.begin(), lengths.end());
  for (int n = 0; n < count(network); ++n) {
    const LayerShape& shape = network[n].shape;
    Work& work = layers_[n];
    work.in_lengths = sizes;
    int times = 0;
    for (int& size : sizes) times += size = shape.output_length(size);
    const int rows = times * shape.positions();

    work.patches.reshape(rows, shape.inputs());
    gather_patches(shape, work.in_lengths, *x, work.patches);
    work.sums.reshape(rows, shape.channels);
    kernels::multiply(work.patches, network[n].parameters.weights, nullptr, work.sums);
    normalize(network[n], work);

    const MatrixView<const float> zeros{constants_[0], rows, shape.channels, 0};
    const MatrixView<const float> ones{constants_[1], rows, shape.channels, 0};
    const bool masked = jitter > 0 && !shape.linear && shape.positions() == 1;
    constexpr float kUnbounded = std::numeric_limits<float>::max();
    work.activation = {work.sums,
                       work.affine[0],
                       work.affine[1],
                       masked ? random_mask(rows, shape.channels, jitter, random) : ones,
                       shape.residual ? by_position(x->view(), shape.channels) : zeros,
                       shape.linear ? -kUnbounded : 0,
                       shape.linear ? kUnbounded : kCeiling};
    work.output.reshape(times, shape.columns());
    kernels::activate(work.activation, by_position(work.output.view(), shape.channels));
    x = &work.output;
  }
  return *x;
}

/// Leaves the gradient of the sums in place of the sums. With normalized sums u, it is
/// gain / deviation * (g - mean(g) - u mean(g u)), since each sum also moves the moments.
void Backprop::back_through_activation(const Layer& layer, Work& work, MatrixView<float> dy) {
  const int channels = layer.shape.channels;
  Matrix<float> totals(2, channels);
  kernels::gate_gradient(work.activation, by_position(work.output.view(), channels), dy, totals[0],
                         totals[1]);
  Matrix<float> correction(2, channels);
  for (int c = 0; c < channels; ++c) {
    const float sum_g = totals[0][c];
    float sum_gu = totals[1][c];
    if (layer.normalized) {
      const float mean = work.moments[0][c];
      const float deviation = std::sqrt(work.moments[1][c] + kVarianceFloor);
      const float share = work.affine[0][c] / static_cast<float>(dy.rows);
      sum_gu = (sum_gu - mean * sum_g) / deviation;
      correction[0][c] = -share * sum_gu / deviation;
      correction[1][c] = -share * sum_g - correction[0][c] * mean;
    }
    work.gradient.affine[0][c] += sum_gu;
    work.gradient.affine[1][c] += sum_g;
  }
  kernels::spread_gradient(work.activation, dy, correction[0], correction[1], work.sums);
}

void Backprop::backward(const Network& network, Matrix<float>& output_gradient) {
  Matrix<float>* dy = &output_gradient;
  Matrix<float>* dx = &input_gradient_;
  for (int n = count(network) - 1; n >= 0; --n) {
    const LayerShape& shape = network[n].shape;
    Work& work = layers_[n];
    back_through_activation(network[n], work, by_position(dy->view(), shape.channels));
    kernels::add_transposed_product(work.patches, work.sums, work.gradient.weights);
    if (n == 0) break;

    kernels::multiply(work.sums, transposed(network[n].parameters.weights.view()), nullptr,
                      work.patches);
    if (!shape.residual) {  // otherwise the gradient of the output passes straight through too
      std::swap(dx, dy);
      dy->reshape(layers_[n - 1].output.rows(), shape.in_columns());
      dy->fill(0);
    }
    scatter_patches(shape, work.in_lengths, work.patches, *dy);
  }
}

}  // namespace bakis::neural
