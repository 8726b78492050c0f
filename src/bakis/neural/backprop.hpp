#pragma once

#include <span>
#include <vector>

#include "bakis/neural/network.hpp"
#include "bakis/support/kernels/activation.hpp"

namespace bakis::neural {

/// One forward and backward pass over a batch of sequences, with the space that they need.
class Backprop {
 public:
  explicit Backprop(const Network& network);

  /// `input` holds sequences of the given lengths one after another, and so does the result.
  /// Hidden units are multiplied by random factors within `jitter` of 1, a smooth form of dropout.
  const Matrix<float>& forward(const Network& network, const Matrix<float>& input,
                               std::span<const int> lengths, float jitter, Random& random);

  /// Given the loss's gradient at the last result, which is used up, adds to gradient().
  void backward(const Network& network, Matrix<float>& output_gradient);

  Parameters& gradient(int layer) { return layers_[layer].gradient; }
  /// The means and variances of a normalized layer's sums in the last batch.
  const Matrix<float>& moments(int layer) const { return layers_[layer].moments; }

 private:
  struct Work {
    Parameters gradient;
    std::vector<int> in_lengths = {};
    Matrix<float> patches = {};  // a row of inputs for each time and position
    Matrix<float> sums = {};
    Matrix<float> output = {};
    Matrix<float> moments = {};
    Matrix<float> affine = {};  // with the normalisation folded in
    kernels::Activation activation = {};
  };

  static void normalize(const Layer& layer, Work& work);
  static void back_through_activation(const Layer& layer, Work& work, MatrixView<float> dy);
  MatrixView<const float> random_mask(int rows, int cols, float jitter, Random& random);

  std::vector<Work> layers_;
  Matrix<float> constants_;  // a row of zeros and a row of ones
  std::vector<float> factors_;
  float factors_jitter_ = 0;
  Matrix<float> input_gradient_;
};

}  // namespace bakis::neural
