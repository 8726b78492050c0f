#pragma once

#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

// The element-wise steps of training a network. Columns come in multiples of kVectorFloats, and
// a bare pointer stands for one value a column.

/// y = clamp((z scale + shift) mask + skip, low, high)
struct Activation {
  MatrixView<const float> z;
  const float* scale = nullptr;
  const float* shift = nullptr;
  MatrixView<const float> mask;
  MatrixView<const float> skip;
  float low = 0;
  float high = 0;
};

/// Adds each column's sum to `sums` and its sum of squares to `squares`.
void add_column_sums(MatrixView<const float> z, float* sums, float* squares);

void activate(const Activation& f, MatrixView<float> y);

/// Zeroes `dy` where y was clamped. With g = dy mask, adds the column sums of g and of g z.
void gate_gradient(const Activation& f, MatrixView<const float> y, MatrixView<float> dy,
                   float* sum_g, float* sum_gz);

/// dz = dy mask scale + z slope + offset. `dz` may be the same matrix as z.
void spread_gradient(const Activation& f, MatrixView<const float> dy, const float* slope,
                     const float* offset, MatrixView<float> dz);

/// y += x. Any length.
void accumulate(std::span<const float> x, float* y);

/// Replaces x by its softmax times `total`, and returns the log of the sum of exponentials.
float softmax(std::span<float> x, float total);

struct AdamStep {
  float rate = 0;  ///< with the bias of the moments already corrected
  float keep = 1;  ///< the share of each weight that decay leaves
  float first_decay = 0.9F;
  float second_decay = 0.99F;
};

/// One step of Adam with decoupled weight decay. Zeroes the gradient.
void adam(const AdamStep& step, std::span<float> weights, float* gradient, float* first_moment,
          float* second_moment);

}  // namespace bakis::kernels
