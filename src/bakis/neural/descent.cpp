#include "bakis/neural/descent.hpp"

#include <numeric>

#include "bakis/neural/backprop.hpp"
#include "bakis/support/flush_to_zero.hpp"
#include "bakis/support/kernels/product.hpp"
#include "bakis/support/parallel.hpp"

namespace bakis::neural {
namespace {

struct Slot {
  Backprop pass;
  Batch batch = {};
  Matrix<float> output_gradient = {};
};

struct AdamMoments {
  Parameters first;
  Parameters second;
};

float scheduled_rate(const DescentOptions& options, int step) {
  const double done = (step + 0.5) / options.steps;
  return options.learning_rate * static_cast<float>(std::min({done / 0.03, 1.0, (1 - done) / 0.7}));
}

/// Brings all singular values of `x` near 1 by a Newton-Schulz iteration.
void orthogonalize(Matrix<float>& x) {
  constexpr int kIterations = 4;
  const float norm = std::sqrt(
      std::transform_reduce(x.values().begin(), x.values().end(), x.values().begin(), 1e-20F));
  for (float& value : x.values()) value *= 1 / norm;
  Matrix<float> gram(x.cols(), x.cols());
  Matrix<float> factor = gram;
  Matrix<float> next = x;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    gram.fill(0);
    kernels::add_transposed_product(x, x, gram);
    kernels::multiply(gram, gram, nullptr, factor);
    std::ranges::transform(gram.values(), factor.values(), factor.values().begin(),
                           [](float g, float gg) { return 2.0315F * gg - 4.775F * g; });
    for (int n = 0; n < x.cols(); ++n) factor[n][n] += 3.4445F;
    kernels::multiply(x, factor, nullptr, next);
    std::swap(x, next);
  }
}

/// Keller Jordan's Muon: momentum, made orthogonal so that rare directions are learned as fast as
/// common ones. Zeroes the gradient.
void muon(const kernels::AdamStep& step, Matrix<float>& weights, Matrix<float>& gradient,
          Matrix<float>& momentum) {
  constexpr float kMemory = 0.95F;
  const std::span<float> g = gradient.values();
  const std::span<float> m = momentum.values();
  for (std::size_t n = 0; n < g.size(); ++n) {
    m[n] = kMemory * m[n] + g[n];
    g[n] += kMemory * m[n];
  }
  orthogonalize(gradient);
  // This gives each weight about the change that Adam would.
  const float rate =
      0.2F * step.rate * std::sqrt(static_cast<float>(std::max(weights.rows(), weights.cols())));
  std::ranges::transform(weights.values(), gradient.values(), weights.values().begin(),
                         [&](float w, float change) { return step.keep * w - rate * change; });
  gradient.fill(0);
}

void update(Layer& layer, int index, std::vector<Slot>& slots, AdamMoments& moments,
            const DescentOptions& options, int step) {
  const float rate = scheduled_rate(options, step);
  kernels::AdamStep adam;
  adam.rate = rate * static_cast<float>(std::sqrt(1 - std::pow(adam.second_decay, step + 1)) /
                                        (1 - std::pow(adam.first_decay, step + 1)));
  for (const auto part : {&Parameters::weights, &Parameters::affine}) {
    float* total = (slots[0].pass.gradient(index).*part)[0];
    for (int slot = 1; slot < count(slots); ++slot) {
      Matrix<float>& gradient = slots[slot].pass.gradient(index).*part;
      kernels::accumulate(gradient.values(), total);
      gradient.fill(0);
    }
    adam.keep = part == &Parameters::weights ? 1 - rate * options.weight_decay : 1;

    if (part == &Parameters::weights && !layer.shape.linear) {
      muon({rate, adam.keep}, layer.parameters.weights, slots[0].pass.gradient(index).weights,
           moments.first.weights);
      continue;
    }
    kernels::adam(adam, (layer.parameters.*part).values(), total, (moments.first.*part)[0],
                  (moments.second.*part)[0]);
  }
  if (!layer.normalized) return;
  const float share = std::max(1.0F / static_cast<float>(step + 1), 0.01F);
  for (const Slot& slot : slots) {
    const float* seen = slot.pass.moments(index)[0];
    for (float& running : layer.moments.values()) running += share * (*seen++ - running);
  }
}

}  // namespace

void descend(Network& network, const DescentOptions& options,
             const std::function<void(int, int, Random&, Batch&)>& next_batch,
             const std::function<void(int)>& after_step) {
  std::vector<Slot> slots(kBatchesPerStep, {Backprop(network)});
  std::vector<AdamMoments> moments;
  for (const Layer& layer : network)
    moments.push_back({Parameters(layer.shape), Parameters(layer.shape)});

  for (int step = 0; step < options.steps; ++step) {
    parallel_for(kBatchesPerStep, options.threads, [&](int index, int) {
      const FlushToZero flush;
      Slot& slot = slots[index];
      Random random(options.seed, step * kBatchesPerStep + index);
      next_batch(step, index, random, slot.batch);
      const Matrix<float>& output =
          slot.pass.forward(network, slot.batch.input, slot.batch.lengths, options.jitter, random);
      slot.output_gradient.reshape(output.rows(), output.cols());
      slot.batch.loss(output, slot.output_gradient);
      slot.pass.backward(network, slot.output_gradient);
    });
    parallel_for(count(network), options.threads, [&](int index, int) {
      update(network[index], index, slots, moments[index], options, step);
    });
    after_step(step);
  }
}

}  // namespace bakis::neural
