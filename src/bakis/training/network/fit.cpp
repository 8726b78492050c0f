#include "bakis/training/network/fit.hpp"

namespace bakis {

void fit_to_scenes(neural::Network& network, const Objective& objective, const SceneSupply& supply,
                   const neural::DescentOptions& options,
                   const std::function<void(int step)>& after_step) {
  int stride = 1;
  for (const neural::Layer& layer : network) stride *= layer.shape.time_stride;
  std::vector<std::vector<Scene>> scenes(neural::kBatchesPerStep);
  std::vector<Objective::Workspace> work(neural::kBatchesPerStep);
  const auto fill_batch = [&](int /*step*/, int slot, Random& random, neural::Batch& batch) {
    scenes[slot].clear();
    batch.lengths.clear();
    batch.input.reshape(0, network.front().shape.in_columns());
    while (batch.input.rows() < supply.batch_frames - kFramesPerSecond / 2) {
      const Scene& scene = scenes[slot].emplace_back(supply.make(random));
      batch.input.append(scene.frames);
      batch.lengths.push_back(scene.frames.rows());
    }
    for (float& value : batch.input.values())
      value = std::min(supply.input_gain * value, neural::kCeiling);
    batch.loss = [&, slot](MatrixView<const float> output, MatrixView<float> gradient) {
      int first = 0;
      for (const Scene& scene : scenes[slot]) {
        const int rows = (scene.frames.rows() + stride - 1) / stride;
        objective.differentiate(scene, output.slice(first, rows), gradient.slice(first, rows),
                                work[slot]);
        first += rows;
      }
    };
  };
  neural::descend(network, options, fill_batch, after_step);
}

}  // namespace bakis
