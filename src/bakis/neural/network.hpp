#pragma once

#include <vector>

#include "bakis/support/matrix.hpp"
#include "bakis/support/random.hpp"

namespace bakis::neural {

/// Inputs and hidden units stay between 0 and this, so that they round to integers on a fixed
/// scale.
inline constexpr float kCeiling = 8;

/// What a layer reads. A row of its input is one time step, laid out as positions (such as
/// frequency bands) of several channels each. The layer is a convolution over both time and
/// position; whatever lies outside the input is zero.
struct LayerShape {
  int in_positions = 1;
  int in_channels = 0;
  int channels = 0;  ///< of the output; a multiple of kVectorFloats

  /// Output t reads the rows t * time_stride + first_tap + k * tap_spacing, for k below `taps`.
  int taps = 1;
  int first_tap = 0;
  int tap_spacing = 1;
  int time_stride = 1;

  /// Output position p reads `width` positions, centred on its own `position_stride`.
  int width = 1;
  int position_stride = 1;

  bool residual = false;  ///< adds the input to the output
  bool linear = false;    ///< leaves the output unclamped

  int positions() const { return in_positions / position_stride; }
  int position_padding() const { return (width - position_stride) / 2; }
  int last_tap() const { return first_tap + (taps - 1) * tap_spacing; }
  int inputs() const { return taps * width * in_channels; }
  int in_columns() const { return in_positions * in_channels; }
  int columns() const { return positions() * channels; }
  int output_length(int rows) const { return (rows + time_stride - 1) / time_stride; }
};

/// What is learned in a layer, or anything of the same shape, such as its gradient.
struct Parameters {
  Matrix<float> weights;  ///< [tap][position][input channel] by output channel
  Matrix<float> affine;   ///< a row of gains and a row of shifts, for after normalisation

  explicit Parameters(const LayerShape& shape)
      : weights(shape.inputs(), shape.channels), affine(2, shape.channels) {}
};

/// y = clamp(gain normalize(x weights) + shift + skip)
struct Layer {
  LayerShape shape;
  Parameters parameters;
  /// Whether sums are scaled to zero mean and unit variance (batch normalisation).
  bool normalized = true;
  Matrix<float> moments;  ///< running means and variances of the sums, a row each

  /// With random weights.
  Layer(const LayerShape& layer_shape, Random& random);
};

using Network = std::vector<Layer>;

/// Added to a variance before dividing by its root.
inline constexpr float kVarianceFloor = 1e-5F;

}  // namespace bakis::neural
