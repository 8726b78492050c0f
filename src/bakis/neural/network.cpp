#include "bakis/neural/network.hpp"

namespace bakis::neural {

Layer::Layer(const LayerShape& layer_shape, Random& random)
    : shape(layer_shape), parameters(shape), normalized(!shape.linear), moments(2, shape.channels) {
  const double spread = (shape.linear ? 0.3 : 1) / std::sqrt(shape.inputs());
  for (float& weight : parameters.weights.values())
    weight = static_cast<float>(spread * random.normal());
  std::ranges::fill(parameters.affine.row(0), shape.residual ? 0.5F : 1);
  std::ranges::fill(moments.row(1), 1);
}

}  // namespace bakis::neural
