#pragma once

#include "bakis/neural/descent.hpp"
#include "bakis/training/network/objective.hpp"

namespace bakis {

/// Where a network's input comes from.
struct SceneSupply {
  std::function<Scene(Random&)> make;  ///< is called on several threads at once
  float input_gain = 1;
  int batch_frames = 0;
};

/// Gradient descent on the objective, over fresh scenes at every step.
void fit_to_scenes(neural::Network& network, const Objective& objective, const SceneSupply& supply,
                   const neural::DescentOptions& options,
                   const std::function<void(int step)>& after_step);

}  // namespace bakis
