#pragma once

#include <array>

#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/support/random.hpp"

namespace bakis::test {

inline constexpr int kToyModels = 3;

/// A sound model of a kilobyte or two with random numbers in it: of codebooks (0), of Gaussians
/// with a phone (1), or of a network (2).
inline ModelData toy_model(int kind) {
  Random random(kind);
  const auto noise = [&]<class T>(Matrix<T> matrix) {
    for (T& value : matrix.values()) value = static_cast<T>(random.uniform(-2, -0.1));
    return matrix;
  };
  ModelData data;
  data.recipe = "toy";
  data.inventory = Inventory::without_words(2);
  Inventory& inventory = data.inventory;
  for (const char* word : {"one", "two"})
    inventory.words.push_back({word, {{inventory.add_unit(2, std::array{0.6, 0.3, 0.1})}}});
  data.calibration.word_biases = {{0, 0}, {1, -1}};
  data.features = {.mel_bands = kVectorFloats, .cepstra = 2, .delta_order = kind};
  data.features.kind = static_cast<FeatureKind>(kind);

  const int columns = data.features.columns();
  if (kind == 0) {
    data.acoustics = CodebookAcoustics{inventory.emissions(),
                                       2,
                                       std::vector<float>(columns, 1),
                                       {noise(Matrix<float>(2, columns))},
                                       {noise(Matrix<float>(2, kVectorFloats))},
                                       1};
  } else if (kind == 1) {
    GaussianAcoustics gaussians;
    for (int id = 0; id < inventory.emissions(); ++id) {
      gaussians.mixtures.push_back(
          {{1}, noise(Matrix<double>(1, columns)), Matrix<double>(1, columns, 2)});
    }
    data.acoustics = gaussians;
    inventory.phones = {{"AH"},
                        {inventory.units.back().first_transition},
                        2,
                        {{-1, {0}, 2}, {0, {}, 3}, {0, {}, 4}, {0, {}, 5}}};
  } else {
    const neural::LayerShape shape{
        .in_channels = columns, .channels = kVectorFloats, .taps = 2, .time_stride = 2};
    const neural::LayerShape last{.in_channels = kVectorFloats, .channels = kVectorFloats};
    data.acoustics = NeuralAcoustics{neural::quantize({{shape, random}, {last, random}})};
  }
  return data;
}

}  // namespace bakis::test
