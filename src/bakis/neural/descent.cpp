#include "bakis/neural/descent.hpp"

#include "bakis/neural/backprop.hpp"
#include "bakis/support/flush_to_zero.hpp"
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
