#include <doctest/doctest.h>

#include <numeric>

#include "bakis/neural/backprop.hpp"
#include "bakis/neural/descent.hpp"
#include "bakis/neural/quantized.hpp"
#include "bakis/support/error.hpp"

namespace bakis::neural {
namespace {

/// Has every kind of layer: strided in time and frequency, residual, dilated and linear.
Network small_network(Random& random) {
  Network network;
  for (const LayerShape& shape :
       std::initializer_list<LayerShape>{{.in_positions = 16,
       .in_channels = 1,
       .channels = 16,
       .taps = 5,
       .first_tap = -1,
       .time_stride = 3,
       .width = 4,
       .position_stride = 2},
                                         {.in_positions = 8,
                                         .in_channels = 16,
                                         .channels = 16,
                                         .taps = 2,
                                         .first_tap = -1,
                                         .width = 3,
                                         .residual = true},
                                         {.in_channels = 128, .channels = 80},
                                         {.in_channels = 80,
                                         .channels = 80,
                                         .taps = 3,
                                         .first_tap = -3,
                                         .tap_spacing = 2,
                                         .residual = true},
                                         {.in_channels = 80, .channels = 16, .linear = true}}) {
    network.emplace_back(shape, random);
  }
  return network;
}

Matrix<float> uniform_matrix(int rows, int cols, Random& random) {
  Matrix<float> matrix(rows, cols);
  for (float& value : matrix.values()) value = static_cast<float>(random.uniform(0, 4));
  return matrix;
}

double root_mean_square_gap(const Matrix<float>& a, const Matrix<float>& b) {
  REQUIRE(a.rows() == b.rows());
  const double sum =
      std::transform_reduce(a.values().begin(), a.values().end(), b.values().begin(), 0.0,
                            std::plus(), [](double x, double y) { return (x - y) * (x - y); });
  return std::sqrt(sum / count(a.values()));
}

/// Teaches the network to copy the first frame of each step, less 2.
Network trained_to_copy(int threads) {
  Random random(5);
  Network network = small_network(random);
  descend(
      network, {.steps = 300, .learning_rate = 0.02F, .jitter = 0.1F, .threads = threads},
      [](int, int, Random& draw, Batch& batch) {
        batch.input = uniform_matrix(120, 16, draw);
        batch.lengths = {30, 90};
        batch.loss = [&batch](MatrixView<const float> output, MatrixView<float> gradient) {
          for (int t = 0; t < output.rows; ++t) {
            for (int c = 0; c < 16; ++c)
              gradient[t][c] = output[t][c] - (batch.input[3 * t][c] - 2);
          }
        };
      },
      [](int) {});
  return network;
}

Matrix<float> run_in_chunks(const QuantizedNetwork& network, const Matrix<float>& input,
                            int chunk) {
  NetworkStream stream(network);
  Matrix<float> output(0, 16);
  for (int t = 0; t < input.rows(); t += chunk)
    stream.push(input.view().slice(t, std::min(chunk, input.rows() - t)), 1, false, output);
  stream.push({}, 1, true, output);
  return output;
}

TEST_CASE("gradients agree with finite differences") {
  for (const bool normalized : {true, false}) {
    Random random(1);
    Network network = small_network(random);
    for (Layer& layer : network) layer.normalized = layer.normalized && normalized;
    const std::vector lengths = {31, 2, 20};
    const Matrix<float> input = uniform_matrix(53, 16, random);
    const Matrix<float> direction = uniform_matrix(19, 16, random);
    Backprop pass(network);
    const auto loss = [&] {
      Random same(2);
      const auto output = pass.forward(network, input, lengths, 0.3F, same).values();
      return std::inner_product(output.begin(), output.end(), direction.values().begin(), 0.0);
    };
    loss();
    Matrix<float> output_gradient = direction;
    pass.backward(network, output_gradient);

    for (int n = 0; n < count(network); ++n) {
      for (const auto part : {&Parameters::weights, &Parameters::affine}) {
        const std::span<float> values = (network[n].parameters.*part).values();
        double error = 0;
        double size = 0;
        for (int trial = 0; trial < 25; ++trial) {
          constexpr float kNudge = 3e-4F;
          const int k = random.below(count(values));
          const float original = std::exchange(values[k], values[k] + kNudge);
          const double above = loss();
          values[k] = original - kNudge;
          const double slope = (above - loss()) / (2 * kNudge);
          values[k] = original;
          error += std::abs(slope - (pass.gradient(n).*part).values()[k]);
          size += std::abs(slope);
        }
        CAPTURE(n);
        CHECK(error < 0.03 * size);
      }
    }
  }
}

TEST_CASE("a trained network, in integers and in any chunks") {
  const Network network = trained_to_copy(1);
  const QuantizedNetwork quantized = quantize(network);
  CHECK_NOTHROW(validate(quantized, 16));
  CHECK_THROWS_AS(validate(quantized, 32), Error);
  Random random(3);
  const Matrix<float> input = uniform_matrix(100, 16, random);
  const Matrix<float> output = run_in_chunks(quantized, input, 100);

  Matrix<float> wanted(0, 16);
  for (int t = 0; t < input.rows(); t += 3) wanted.append(input.view().slice(t, 1));
  for (float& value : wanted.values()) value -= 2;
  CHECK(root_mean_square_gap(output, wanted) < 0.4);  // an output of zeros would be 1.15 away

  const Network floats = dequantize(quantized);
  CHECK(root_mean_square_gap(
            output, Backprop(floats).forward(floats, input, std::vector{100}, 0, random)) < 0.06);
  for (const int chunk : {1, 2, 7}) CHECK(run_in_chunks(quantized, input, chunk) == output);
  CHECK(trained_to_copy(2).back().parameters.weights == network.back().parameters.weights);

  NetworkStream stream(quantized);
  Matrix<float> early(0, 16);
  stream.push(input.view().slice(0, time_stride(quantized) + lookahead(quantized) - 1), 1, false,
              early);
  CHECK(early.rows() == 0);
  stream.push(input.view().slice(0, 1), 1, false, early);
  CHECK(early.rows() == 1);
}

}  // namespace
}  // namespace bakis::neural
