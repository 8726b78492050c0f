#pragma once

#include <functional>

#include "bakis/neural/network.hpp"

namespace bakis::neural {

/// Sequences, one after another, and the loss that judges the network's output for them.
struct Batch {
  Matrix<float> input;
  std::vector<int> lengths;
  /// Fills `gradient` with the gradient of the loss at `output`.
  std::function<void(MatrixView<const float> output, MatrixView<float> gradient)> loss;
};

struct DescentOptions {
  int steps = 1000;
  float learning_rate = 0.009F;  ///< at its peak: it rises briefly, then falls to zero
  float weight_decay = 0.12F;
  float jitter = 0.4F;  ///< see Backprop::forward
  int threads = 0;
  std::uint64_t seed = 1;
};

/// Every step sums the gradients of this many batches, in order, so that the result does not
/// depend on the number of threads.
inline constexpr int kBatchesPerStep = 2;

/// Trains hidden weights by Muon and the rest by Adam. `next_batch` is called on several threads at
/// once, with `slot` below kBatchesPerStep and never the same for two of them. `after_step` runs on
/// the calling thread.
void descend(
    Network& network, const DescentOptions& options,
    const std::function<void(int step, int slot, Random& random, Batch& batch)>& next_batch,
    const std::function<void(int step)>& after_step);

}  // namespace bakis::neural
