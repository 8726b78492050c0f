#pragma once

#include <cstdint>
#include <vector>

#include "bakis/neural/network.hpp"

namespace bakis::neural {

/// A trained layer with 8-bit weights, its normalisation folded into a scale and a shift.
struct QuantizedLayer {
  LayerShape shape;
  Matrix<std::int8_t> weights;  ///< in the order of kernels::IntegerLayer
  Matrix<float> affine;         ///< a row of scales and a row of shifts
};

using QuantizedNetwork = std::vector<QuantizedLayer>;

QuantizedNetwork quantize(const Network& network);
/// A network that computes the same and can be trained further.
Network dequantize(const QuantizedNetwork& network);

/// Throws Error unless the layers fit each other and an input of this many columns.
void validate(const QuantizedNetwork& network, int input_columns);

/// Input rows for each output row.
int time_stride(const QuantizedNetwork& network);
/// How many input rows past its own an output row waits for.
int lookahead(const QuantizedNetwork& network);

/// Runs a network over one sequence as it arrives. The network must outlive it.
class NetworkStream {
 public:
  explicit NetworkStream(const QuantizedNetwork& network);

  /// Appends the output rows that `input`, times `gain`, completes. The last layer's output is
  /// never clamped. After the `last` rows of a sequence, the stream is ready for another.
  void push(MatrixView<const float> input, float gain, bool last, Matrix<float>& output);
  void reset();

 private:
  MatrixView<std::uint8_t> add_rows(int layer, int rows);

  const QuantizedNetwork* network_;
  std::vector<Matrix<std::uint8_t>> inputs_;  // for each layer, from its next output's first tap
};

}  // namespace bakis::neural
