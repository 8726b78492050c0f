// The neural recipe: the word HMMs stay, and a small network over log mel bands scores their
// states.

#include "bakis/neural/descent.hpp"
#include "bakis/training/network/objective.hpp"
#include "bakis/training/recipes/learner.hpp"
#include "bakis/training/tune.hpp"

namespace bakis {
namespace {

const int kStep = static_cast<int>(tune("STEP", 3));

constexpr float kFloorDb = 55;
/// Brings the loudest band of the loudest frame to about the network's ceiling.
constexpr float kInputGain = 0.5F;
const int kBatchFrames = static_cast<int>(tune("BATCH", 1500));

/// Convolutions over frequency, which treat a higher voice like a lower one, and then over time.
/// It looks about 110 ms ahead, which a live result can afford.
neural::Network initial_network(int kBands, int outputs, Random& random) {
  const int width = static_cast<int>(tune("WIDTH", 128));
  std::vector<neural::LayerShape> shapes = {{.in_positions = kBands,
                                             .in_channels = 1,
                                             .channels = 32,
                                             .taps = kStep + 4,
                                             .first_tap = -2,
                                             .time_stride = kStep,
                                             .width = 4,
                                             .position_stride = 2},
                                            {.in_positions = kBands / 2,
                                             .in_channels = 32,
                                             .channels = 32,
                                             .width = 4,
                                             .position_stride = 2}};
  const int arch = static_cast<int>(tune("ARCH", 0));
  if (arch >= 1)
    shapes.push_back({.in_positions = kBands / 4,
                      .in_channels = 32,
                      .channels = 32,
                      .taps = 3,
                      .first_tap = -1,
                      .width = 3,
                      .residual = true});
  if (arch >= 2)
    shapes.push_back({.in_positions = kBands / 4,
                      .in_channels = 32,
                      .channels = 32,
                      .taps = 3,
                      .first_tap = -4,
                      .tap_spacing = 2,
                      .width = 3,
                      .residual = true});
  shapes.push_back({.in_channels = kBands / 4 * 32, .channels = width});
  for (const auto& [first, spacing] : {std::pair{-1, 1}, {-1, 1}, {-3, 2}, {-6, 3}}) {
    if (arch >= 1 && count(shapes) == 3 + arch && first == -1 && !shapes.back().residual &&
        shapes.back().taps == 1 && shapes.back().time_stride == 1) {
      shapes.back().time_stride = 2;
      continue;
    }
    shapes.push_back({.in_channels = width,
                      .channels = width,
                      .taps = 3,
                      .first_tap = first,
                      .tap_spacing = spacing,
                      .residual = true});
  }
  if (arch >= 1) shapes[2 + arch].time_stride = 1;
  if (tune("DEEP", 0) > 0)
    shapes.push_back({.in_channels = width,
                      .channels = width,
                      .taps = 3,
                      .first_tap = -10,
                      .tap_spacing = 5,
                      .residual = true});
  shapes.push_back({.in_channels = width, .channels = outputs, .linear = true});
  neural::Network network;
  for (const neural::LayerShape& shape : shapes) network.emplace_back(shape, random);
  return network;
}

/// The network without the outputs from `columns` on.
neural::Network keep_outputs(neural::Network network, int columns) {
  neural::Layer& last = network.back();
  last.shape.channels = columns;
  for (Matrix<float>* part : {&last.parameters.weights, &last.parameters.affine}) {
    *part = Matrix<float>(part->view().columns(0, columns));
  }
  return network;
}

class NeuralLearner final : public Learner {
 public:
  NeuralLearner(const TrainingSet& set, const TrainingOptions& options)
      : options_(options),
        features_{.kind = FeatureKind::log_mel,
                  .sample_rate = set.sample_rate,
                  .mel_bands = set.sample_rate > 8000 ? 48 : 32,
                  .floor_db = kFloorDb},
        labels_(label_by_gaussians(set, kStep, options)),
        surroundings_(set, 400, options.seed),
        objective_(labels_.inventory, search_, labels_.details, kStep, sample_scenes()) {
    Random random(options.seed);
    network_ = initial_network(features_.mel_bands, objective_.columns(), random);
    const double steps_per_epoch =
        set.seconds() * kFramesPerSecond / (kBatchFrames * neural::kBatchesPerStep);
    steps_ = static_cast<int>(options.epochs ? *options.epochs * steps_per_epoch
                                             : std::clamp(300 * steps_per_epoch, 2e3, 1.4e4)) +
             2;
  }

  ModelData begin() override {
    return learn(0, static_cast<int>(steps_ * TUNE(FIRST, 0.5)), false);
  }
  ModelData complete() override {
    return learn(static_cast<int>(steps_ * TUNE(FIRST, 0.5)), steps_, true);
  }

 private:
  struct Slot {
    std::vector<Scene> scenes;
    Objective::Workspace work;
  };

  std::vector<Scene> sample_scenes() const {
    const SceneMaker maker(labels_, surroundings_, features_, true);
    std::vector<Scene> scenes(1000);
    Random random(options_.seed);
    for (Scene& scene : scenes) scene = maker.make(random);
    return scenes;
  }

  void fill_batch(const SceneMaker& maker, Slot& slot, Random& random, neural::Batch& batch) const {
    slot.scenes.clear();
    batch.lengths.clear();
    batch.input.reshape(0, features_.mel_bands);
    while (batch.input.rows() < kBatchFrames - kFramesPerSecond / 2) {
      const Scene& scene = slot.scenes.emplace_back(maker.make(random));
      batch.input.append(scene.frames);
      batch.lengths.push_back(scene.frames.rows());
    }
    for (float& value : batch.input.values())
      value = std::min(kInputGain * value, neural::kCeiling);
    batch.loss = [this, &slot](MatrixView<const float> output, MatrixView<float> gradient) {
      int first = 0;
      for (const Scene& scene : slot.scenes) {
        const int rows = (scene.frames.rows() + kStep - 1) / kStep;
        objective_.differentiate(scene, output.slice(first, rows), gradient.slice(first, rows),
                                 slot.work);
        first += rows;
      }
    };
  }

  ModelData learn(int first_step, int last_step, bool held_out) {
    const SceneMaker maker(labels_, surroundings_, features_, held_out);
    std::vector<Slot> slots(neural::kBatchesPerStep);
    neural::descend(
        network_,
        {.steps = last_step - first_step,
         .learning_rate = static_cast<float>(TUNE(LR, 0.01)),
         .weight_decay = static_cast<float>(TUNE(WD, 0.12)),
         .jitter = static_cast<float>(TUNE(JITTER, 0.4)),
         .threads = options_.threads,
         .seed = options_.seed + first_step},
        [&](int, int slot, Random& random, neural::Batch& batch) {
          fill_batch(maker, slots[slot], random, batch);
        },
        [&](int step) { options_.log.progress("network", first_step + step + 1, steps_); });
    return {"neural",
            "",
            features_,
            NeuralAcoustics{neural::quantize(keep_outputs(network_, objective_.score_columns())),
                            kInputGain},
            labels_.inventory,
            search_,
            {}};
  }

  const TrainingOptions& options_;
  FeatureOptions features_;
  SearchSettings search_{
      .beam = 40, .insertion_penalty = 2.5F, .garbage_penalty = 2.5F, .language_weight = 1.5F};
  Labels labels_;
  Surroundings surroundings_;
  Objective objective_;
  neural::Network network_;
  int steps_ = 0;
};

}  // namespace

std::unique_ptr<Learner> neural_learner(const TrainingSet& set, const TrainingOptions& options) {
  return std::make_unique<NeuralLearner>(set, options);
}

}  // namespace bakis
